// The natives of Math, StrictMath, Float and Double.
#include "runtime/jdk/math.h"

#include <jni.h>

#include <array>
#include <atomic>
#include <cmath>

#include "libdexfile/base/check.h"
#include "runtime/execution/frame.h"
#include "runtime/jdk/libraries.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

template <typename Bits>
Bits same_bits(Thread& /*self*/, Bits bits) {
  return bits;
}

double square_root(Thread& /*self*/, double value) { return std::sqrt(value); }

double power(double base, double exponent) {
  if (exponent == 2) return base * base;                    // As the compiler has it.
  if (exponent == 0.5 && base > 0) return std::sqrt(base);  // Exact, as in StrictMath and on HotSpot.
  if (exponent == 0) return 1;  // Even for Java's NaN, which MIPS takes for a signalling one.
  // Java differs from C where the base is 1 or -1.
  return std::isnan(exponent) || (std::isinf(exponent) && std::fabs(base) == 1) ? NAN : std::pow(base, exponent);
}

struct Function {
  std::string_view name;
  // Math allows an error of one ulp. The C library stays well within that, and is several times as fast as fdlibm.
  // Null for a function of StrictMath, whose results libjava's fdlibm defines.
  double (*approximate)(double, double) = nullptr;
  bool is_binary = false;
};

constexpr Function kFunctions[] = {
    {"sin", [](double x, double) { return std::sin(x); }},
    {"cos", [](double x, double) { return std::cos(x); }},
    {"tan", [](double x, double) { return std::tan(x); }},
    {"exp", [](double x, double) { return std::exp(x); }},
    {"log", [](double x, double) { return std::log(x); }},
    {"pow", power, true},
    {"sin"},
    {"cos"},
    {"tan"},
    {"asin"},
    {"acos"},
    {"atan"},
    {"sinh"},
    {"cosh"},
    {"tanh"},
    {"log"},
    {"log10"},
    {"log1p"},
    {"expm1"},
    {"atan2", nullptr, true},
    {"IEEEremainder", nullptr, true},
};

// These functions of libjava use no JNIEnv and never block, so they are called with no change of state.
double call_fdlibm(size_t index, double a, double b) {
  static std::atomic<void*> entries[std::size(kFunctions)];
  void* entry = entries[index].load(std::memory_order_relaxed);
  if (entry == nullptr) {
    entry = find_java_library_entry(("Java_java_lang_StrictMath_" + std::string(kFunctions[index].name)).c_str());
    HEXART_CHECK(entry != nullptr);
    entries[index].store(entry, std::memory_order_relaxed);
  }
  if (kFunctions[index].is_binary)
    return reinterpret_cast<double (*)(JNIEnv*, jclass, double, double)>(entry)(nullptr, nullptr, a, b);
  return reinterpret_cast<double (*)(JNIEnv*, jclass, double)>(entry)(nullptr, nullptr, a);
}

template <size_t kIndex>
Value math_builtin(Thread& /*self*/, uint32_t* arguments) {
  double operands[2] = {};
  std::memcpy(operands, arguments, (kFunctions[kIndex].is_binary ? 2 : 1) * sizeof(double));
  return Value::of(evaluate(static_cast<MathFunction>(kIndex), operands[0], operands[1]));
}

template <size_t kFirst, size_t... kOffsets>
constexpr auto builtins_from(std::index_sequence<kOffsets...> /*offsets*/) {
  return std::array{Builtin{kFunctions[kFirst + kOffsets].name, "", math_builtin<kFirst + kOffsets>}...};
}

// Math's functions come first, and both groups start with those of an angle.
constexpr size_t kApproximateCount = 6, kAngularCount = 3;
constexpr auto kMathBuiltins = builtins_from<0>(std::make_index_sequence<kApproximateCount>());
constexpr auto kStrictBuiltins =
    builtins_from<kApproximateCount>(std::make_index_sequence<std::size(kFunctions) - kApproximateCount>());
constexpr Builtin kExactBuiltins[] = {{"sqrt", "", builtin<square_root>}};
constexpr Builtin kFloatBuiltins[] = {
    {"floatToRawIntBits", "", builtin<same_bits<uint32_t>>},
    {"intBitsToFloat", "", builtin<same_bits<uint32_t>>},
};
constexpr Builtin kDoubleBuiltins[] = {
    {"doubleToRawLongBits", "", builtin<same_bits<uint64_t>>},
    {"longBitsToDouble", "", builtin<same_bits<uint64_t>>},
};
const BuiltinTable kMathTable{"java/lang/Math", kMathBuiltins};
const BuiltinTable kStrictTable{"java/lang/StrictMath", kStrictBuiltins};
const BuiltinTable kExactTable{"java/lang/StrictMath", kExactBuiltins};
const BuiltinTable kFloatTable{"java/lang/Float", kFloatBuiltins};
const BuiltinTable kDoubleTable{"java/lang/Double", kDoubleBuiltins};

}  // namespace

std::optional<MathFunction> math_function_of(const Method& method) {
  const bool is_strict = method.holder->name->view() == "java/lang/StrictMath";
  for (size_t i = 0; i < std::size(kFunctions); ++i) {
    if (kFunctions[i].name == method.name->view() && (i >= kApproximateCount) == is_strict)
      return static_cast<MathFunction>(i);
  }
  return std::nullopt;
}

double evaluate(MathFunction function, double a, double b) {
  const auto index = static_cast<size_t>(function);
  if (index >= kApproximateCount) return call_fdlibm(index, a, b);
  // The C library reduces a larger angle with too few bits of pi, and is far off near the function's zeros.
  constexpr double kLargestAngle = 1e8;
  if (index < kAngularCount && std::fabs(a) > kLargestAngle) return call_fdlibm(kApproximateCount + index, a, b);
  return kFunctions[index].approximate(a, b);
}

}  // namespace hexart
