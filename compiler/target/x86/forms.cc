// The operands that each instruction accepts on x86 and x86-64. The emitter must handle every form that is offered
// here.
#include <utility>

#include "compiler/target/x86/abi.h"
#include "compiler/target/x86/x86.h"

namespace hexart::compiler::x86 {
namespace {

constexpr Overlap kFirst = 0b001;
constexpr Overlap kEither = 0b011;
constexpr Overlap kThird = 0b100;
constexpr Overlap kNeither = 0;

constexpr bool moves_lanes(MachineOp op) { return op >= MachineOp::LaneIndex && op <= MachineOp::SelectLanes; }

class FormBuilder {
 public:
  FormBuilder(const Inst& inst, std::span<const std::optional<int64_t>> constants, Features features)
      : inst_(inst), constants_(constants), features_(features), abi_(abi_of(features.mode)) {}

  Form build() {
    using enum MachineOp;
    if (is_vector(inst_.type)) return build_for_vectors();
    if (abi_.is_32_bit() && inst_.type == Type::I64) return pair_form_of(inst_, constants_);
    // The others may hand on an input as their result, with no instruction that clears its upper half.
    form_.ignores_upper_halves = inst_.op != Select && inst_.op != Copy && inst_.op != Switch && !is_atomic(inst_.op);
    switch (inst_.op) {
      case Add:
      case And:
      case Or:
      case Xor: arithmetic(kEither); break;
      case Sub: arithmetic(kFirst); break;
      case Mul: multiply(); break;
      case Div: is_float(inst_.type) ? arithmetic(kFirst) : divide(rax); break;
      case UDiv: divide(rax); break;
      case Rem:
      case URem: divide(rdx); break;
      case MulHigh:
      case UMulHigh: multiply_high(); break;
      case UMulWide: multiply_wide(); break;
      case Min:
      case Max: form_.overlap = kEither; break;
      case Abs: form_.overlap = is_float(inst_.type) ? kOverlapAll : kNeither; break;
      case Fma: fused_multiply_add(); break;
      case Shl:
      case Shr:
      case UShr: shift(features_.bmi); break;
      case RotateLeft:
      case RotateRight: shift(false); break;
      case AndNot: form_.allow_memory(1); break;
      case IntToFloat: form_.overlap = kNeither; [[fallthrough]];
      case ClearLowestBit:
      case PopCount:
      case LeadingZeros:
      case TrailingZeros:
      case Narrow:
      case SignExtend:
      case Copy: form_.allow_memory(0); break;
      case Broadcast:
      case KeepAlive: form_.inputs[0] = Policy::any; break;
      case Select: select(); break;
      case Compare:
      case Guard:
      case Branch: compare(); break;
      case CompareThreeWay: form_.temps = is_float(inst_.type) ? 0 : 1; break;
      case Store:
      case StoreArgument:
      case Modify: try_immediate(0); break;
      case CompareAndSwap:
      case CompareExchange: use_accumulator(1, rax, set_of(rax)); break;
      case Exchange:
      case FetchAdd: form_.overlap = kFirst; break;
      case Switch: form_.temps = 2; break;
      default: break;
    }
    if (abi_.is_32_bit()) restrict_to_byte_registers();
    return form_;
  }

 private:
  Form build_for_vectors() {
    const bool orders_floats =
        (inst_.op == MachineOp::Min || inst_.op == MachineOp::Max) && is_float(value_type(inst_.memory));
    if (inst_.op == MachineOp::Fma) {
      fused_multiply_add();
    } else if (inst_.op == MachineOp::Reduce) {
      form_.temps = 1;
      form_.temp_type = Type::V128;
    } else if (inst_.op >= MachineOp::Shl && inst_.op <= MachineOp::UShr) {
      try_immediate(1);
    } else if (inst_.op != MachineOp::Store && inst_.op != MachineOp::Round && !orders_floats &&
               !moves_lanes(inst_.op) && !constants_.empty()) {
      form_.allow_memory(constants_.size() - 1);
    }
    return form_;
  }

  bool try_immediate(uint8_t input) {
    const std::optional<int64_t> constant = constants_[input];
    if (!constant || (byte_size(inst_.type) == 8 && (abi_.is_32_bit() || !std::in_range<int32_t>(*constant))))
      return false;
    form_.inputs[input] = Policy::immediate;
    return true;
  }

  void two_address(Overlap overlap) {
    form_.inputs[0] = Policy::any;
    form_.allow_memory(1);
    form_.overlap = overlap;
  }

  void arithmetic(Overlap overlap) {
    if (is_float(inst_.type) && features_.avx) return form_.allow_memory(1);
    if (is_float(inst_.type) || !try_immediate(1)) return two_address(overlap);
    form_.inputs[0] = Policy::any;
  }

  void multiply() { !is_float(inst_.type) && try_immediate(1) ? form_.allow_memory(0) : arithmetic(kEither); }

  void use_accumulator(uint8_t input, Gpr result, RegSet clobbers) {
    form_.fix(input, rax);
    form_.fixed_result = result;
    form_.clobbers = clobbers;
  }

  void divide(Gpr result) { use_accumulator(0, result, set_of(rax) | set_of(rdx)); }

  void multiply_high() {
    if (inst_.op == MachineOp::MulHigh && inst_.type == Type::I32 && !abi_.is_32_bit() && try_immediate(1))
      return form_.allow_memory(0);
    use_accumulator(0, rdx, set_of(rax) | set_of(rdx));
    form_.inputs[1] = Policy::any;
  }

  void multiply_wide() {
    multiply_high();
    form_.fixed_result = rax;
    form_.fixed_high_result = rdx;
  }

  void restrict_to_byte_registers() {
    using enum MachineOp;
    const bool writes_byte =
        (inst_.op == Store || inst_.op == Modify || is_atomic(inst_.op)) && byte_size(inst_.memory) == 1;
    const bool exchanges = inst_.op == Exchange || inst_.op == FetchAdd;
    form_.restriction = abi_.byte_registers;
    form_.restricts_result = inst_.op == Compare || inst_.op == CompareThreeWay || (writes_byte && exchanges);
    form_.restricted_inputs = writes_byte && !exchanges && form_.inputs[0] == Policy::reg ? 1 : 0;
  }

  void fused_multiply_add() {
    form_.allow_memory(1);
    form_.inputs[2] = Policy::any;
    form_.overlap = kThird;
  }

  void shift(bool has_three_operands) {
    if (try_immediate(1)) {
      form_.inputs[0] = Policy::any;
    } else if (has_three_operands) {
      form_.allow_memory(0);
    } else {
      form_.inputs[0] = Policy::any;
      form_.fix(1, rcx);
      form_.overlap = kFirst;
    }
  }

  void compare() {
    const bool left_may_be_memory = is_float(inst_.type) ? exchanges_float_operands(inst_.cond) : try_immediate(1);
    form_.allow_memory(left_may_be_memory ? 0 : 1);
  }

  // `cmov` takes no immediate, and a register serves a constant better than a literal does.
  void select() {
    compare();
    form_.inputs[2] = constants_[2] ? Policy::reg : Policy::any;
    form_.inputs[3] = Policy::any;
  }

  const Inst& inst_;
  std::span<const std::optional<int64_t>> constants_;
  Features features_;
  const Abi& abi_;
  Form form_;
};

}  // namespace

Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants, Features features) {
  return FormBuilder(inst, constants, features).build();
}

}  // namespace hexart::compiler::x86
