// The natives of StrictMath, Float and Double.

#include <jni.h>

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

// libjava's fdlibm defines StrictMath's results. These functions of its use no JNIEnv and never block, so they are
// called with no change of state. `Instance` gives each one its own cache.
template <int Instance, typename... Operands>
double fdlibm(Thread& self, Operands... operands) {
  using Function = double (*)(JNIEnv*, jclass, Operands...);
  static const auto function = [&] {
    const std::string name = std::string("Java_java_lang_StrictMath_") + self.top_frame->method->name->c_str();
    void* entry = find_java_library_entry(name.c_str());
    HEXART_CHECK(entry != nullptr);
    return reinterpret_cast<Function>(entry);
  }();
  return function(nullptr, nullptr, operands...);
}

#define HEXART_FDLIBM(name, ...) \
  { #name, "", builtin < fdlibm < __LINE__, __VA_ARGS__>> }

constexpr Builtin kMathBuiltins[] = {
    {"sqrt", "", builtin<square_root>},   HEXART_FDLIBM(sin, double),
    HEXART_FDLIBM(cos, double),           HEXART_FDLIBM(tan, double),
    HEXART_FDLIBM(asin, double),          HEXART_FDLIBM(acos, double),
    HEXART_FDLIBM(atan, double),          HEXART_FDLIBM(sinh, double),
    HEXART_FDLIBM(cosh, double),          HEXART_FDLIBM(tanh, double),
    HEXART_FDLIBM(log, double),           HEXART_FDLIBM(log10, double),
    HEXART_FDLIBM(log1p, double),         HEXART_FDLIBM(expm1, double),
    HEXART_FDLIBM(atan2, double, double), HEXART_FDLIBM(IEEEremainder, double, double),
};
constexpr Builtin kFloatBuiltins[] = {
    {"floatToRawIntBits", "", builtin<same_bits<uint32_t>>},
    {"intBitsToFloat", "", builtin<same_bits<uint32_t>>},
};
constexpr Builtin kDoubleBuiltins[] = {
    {"doubleToRawLongBits", "", builtin<same_bits<uint64_t>>},
    {"longBitsToDouble", "", builtin<same_bits<uint64_t>>},
};
const BuiltinTable kMathTable{"java/lang/StrictMath", kMathBuiltins};
const BuiltinTable kFloatTable{"java/lang/Float", kFloatBuiltins};
const BuiltinTable kDoubleTable{"java/lang/Double", kDoubleBuiltins};

}  // namespace
}  // namespace hexart
