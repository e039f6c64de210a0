// The operands that each instruction accepts on ARM32. The emitter must handle every form that is offered here.
#include <bit>
#include <utility>

#include "compiler/target/arm/arm.h"
#include "compiler/target/arm/emitter.h"

namespace hexart::compiler::arm {
namespace {

constexpr Overlap kNeither = 0;
constexpr Overlap kThird = 0b100;
constexpr Overlap kLowHalves = 0b101;

bool is_zero(int32_t value) { return value == 0; }
bool is_anything(int32_t /*value*/) { return true; }
bool is_mask(int32_t value) { return is_alu_immediate(Alu::and_, value) || is_low_mask(value); }
// Such a multiplication is an addition or a subtraction with a shifted operand.
bool is_beside_power_of_two(int32_t value) {
  return value > 1 && (std::has_single_bit(static_cast<uint32_t>(value) - 1) || is_low_mask(value));
}

template <Alu kOp, SetFlags kFlags = SetFlags::any>
bool suits(int32_t value) {
  return is_alu_immediate(kOp, value, kFlags);
}

class FormBuilder {
 public:
  FormBuilder(const Inst& inst, std::span<const std::optional<int64_t>> constants, Features features)
      : inst_(inst), constants_(constants), features_(features) {}

  Form build() {
    using enum MachineOp;
    if (has_condition(inst_.op) || inst_.op == CompareThreeWay) {
      compare();
    } else if (is_atomic(inst_.op) || inst_.memory == MemoryType::I64) {
      exclusive();
    } else if (inst_.op == KeepAlive) {
      form_.inputs[0] = Policy::any;
    } else if (inst_.op == Fma) {
      form_.overlap = kThird;
    } else if (inst_.type == Type::I64 && inst_.op != Bitcast) {
      carry_chain();
      form_.overlap = kLowHalves;
    } else if (inst_.type == Type::I32 && !inst_.shifter.is_used()) {
      integer();
    }
    return form_;
  }

 private:
  bool try_immediate(uint8_t input, bool (*fits)(int32_t value)) {
    const std::optional<int64_t> constant = constants_[input];
    if (!constant || !std::in_range<int32_t>(*constant) || !fits(static_cast<int32_t>(*constant))) return false;
    form_.inputs[input] = Policy::immediate;
    return true;
  }

  void integer() {
    using enum MachineOp;
    switch (inst_.op) {
      case Add: try_immediate(1, suits<Alu::add>); break;
      case Sub:
        if (!try_immediate(1, suits<Alu::sub>)) try_immediate(0, suits<Alu::rsb>);
        break;
      case And: try_immediate(1, is_mask); break;
      case Or: try_immediate(1, suits<Alu::orr>); break;
      case Xor: try_immediate(1, suits<Alu::eor>); break;
      case Mul: try_immediate(1, is_beside_power_of_two); break;
      case Min:
      case Max: try_immediate(1, suits<Alu::eor>); break;
      case Shl:
      case Shr:
      case UShr:
      case RotateLeft:
      case RotateRight: try_immediate(1, is_anything); break;
      case Div:
      case Rem:
      case UDiv:
      case URem:
        form_.temps = features_.divide ? 0 : 1;
        form_.temp_type = Type::F64;
        break;
      default: break;
    }
  }

  // Adding and subtracting take the same immediates.
  void carry_chain() {
    try_immediate(2, suits<Alu::add, SetFlags::yes>);
    try_immediate(3, suits<Alu::adc>);
  }

  // The selected values' type is not known here, so the emitter is ready for the bits of floating-point constants too.
  void compare() {
    if (inst_.type == Type::I64) return carry_chain();
    try_immediate(1, inst_.tests_bits       ? is_test_immediate
                     : is_float(inst_.type) ? is_zero
                                            : suits<Alu::sub, SetFlags::yes>);
    if (inst_.op != MachineOp::Select) return;
    try_immediate(2, is_move_immediate);
    try_immediate(3, is_move_immediate);
  }

  // A loop reads the inputs again after the old value has arrived. The temporaries hold a sum, or half of the old
  // value that a store discards.
  void exclusive() {
    const bool is_wide = inst_.type == Type::I64;
    form_.overlap = form_.high_overlap = kNeither;
    if (inst_.op == MachineOp::FetchAdd) form_.temps = is_wide ? 2 : 1;
    if (inst_.op == MachineOp::Store) form_.temps = 1;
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

}  // namespace hexart::compiler::arm
