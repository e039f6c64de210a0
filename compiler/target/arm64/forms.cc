// The operands that each instruction accepts on ARM64. The emitter must handle every form that is offered here.
#include <bit>

#include "compiler/target/arm64/arm64.h"
#include "compiler/target/arm64/emitter.h"

namespace hexart::compiler::arm64 {
namespace {

constexpr Overlap kThird = 0b100;
constexpr Overlap kNeither = 0;

bool is_zero(int64_t value, Size /*size*/) { return value == 0; }
bool is_anything(int64_t /*value*/, Size /*size*/) { return true; }
// What a conditional selection can make of the zero register.
bool is_near_zero(int64_t value, Size /*size*/) { return value >= -1 && value <= 1; }
// A multiplication by one more than a power of two is an addition with a shifted operand.
bool is_shift_and_add(int64_t value, Size /*size*/) { return value > 1 && std::has_single_bit(uint64_t(value - 1)); }

class FormBuilder {
 public:
  FormBuilder(const Inst& inst, std::span<const std::optional<int64_t>> constants, Features features)
      : inst_(inst), constants_(constants), features_(features) {}

  Form build() {
    using enum MachineOp;
    // A Copy may emit nothing, and a table is indexed by a whole register.
    form_.ignores_upper_halves = inst_.op != Copy && inst_.op != Switch;
    switch (inst_.op) {
      case Add:
      case Sub: try_integer(1, is_add_immediate); break;
      case And:
      case Or:
      case Xor: try_integer(1, is_logical_immediate); break;
      case Mul: try_integer(1, is_shift_and_add); break;
      case Shl:
      case Shr:
      case UShr:
      case RotateLeft:
      case RotateRight: try_immediate(1, is_anything); break;
      case Fma: form_.overlap = is_vector(inst_.type) ? kThird : kOverlapAll; break;
      case Reduce: add_temp(Type::V128); break;
      case Select: select(); break;
      case Compare:
      case CompareThreeWay:
      case Guard:
      case Branch: compare(); break;
      case Store:
      case StoreArgument: try_immediate(0, is_zero); break;
      case CompareAndSwap:
      case CompareExchange:
      case Exchange:
      case FetchAdd: atomic(); break;
      case KeepAlive: form_.inputs[0] = Policy::any; break;
      default: break;
    }
    return form_;
  }

 private:
  using Fits = bool (*)(int64_t value, Size size);

  bool try_immediate(uint8_t input, Fits fits) {
    if (!constants_[input] || !fits(*constants_[input], size_of(inst_.type))) return false;
    form_.inputs[input] = Policy::immediate;
    return true;
  }

  void try_integer(uint8_t input, Fits fits) {
    if (is_integer(inst_.type) && !inst_.shifter.is_used()) try_immediate(input, fits);
  }

  void add_temp(Type type) {
    form_.temps = 1;
    form_.temp_type = type;
  }

  void compare() {
    if (inst_.tests_bits) {
      try_immediate(1, is_logical_immediate);
    } else {
      try_immediate(1, is_float(inst_.type) ? is_zero : is_add_immediate);
    }
  }

  // The selected values' type is not known here, so the emitter is ready for those of floating-point constants too.
  void select() {
    compare();
    if (try_immediate(3, is_near_zero)) {
      try_immediate(2, constants_[3] == 0 ? is_near_zero : is_zero);
    } else {
      try_immediate(2, is_near_zero);
    }
  }

  // A loop or a comparison reads the inputs again after the old value has arrived.
  void atomic() {
    const bool compares = inst_.op == MachineOp::CompareAndSwap || inst_.op == MachineOp::CompareExchange;
    if (compares || !features_.lse) form_.overlap = kNeither;
    if (inst_.op == MachineOp::FetchAdd && !features_.lse) add_temp(Type::I64);
    try_immediate(0, is_zero);
    if (compares) try_immediate(1, is_zero);
  }

  const Inst& inst_;
  std::span<const std::optional<int64_t>> constants_;
  Features features_;
  Form form_;
};

}  // namespace

Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants, Features features) {
  return FormBuilder(inst, constants, features).build();
}

}  // namespace hexart::compiler::arm64
