// The operands that each instruction accepts on MIPS. The emitter must handle every form that is offered here.
#include <bit>

#include "compiler/target/mips/assembler.h"
#include "compiler/target/mips/mips.h"

namespace hexart::compiler::mips {
namespace {

constexpr Overlap kNeither = 0;

bool is_low_mask(int64_t value) { return value > 0 && std::has_single_bit(static_cast<uint64_t>(value) + 1); }

// A branch compares two registers for equality, so a constant is better kept in one. `slti` does the rest, and
// takes one more than the constant for the conditions that include it.
bool can_compare_with(const Inst& inst, int64_t value) {
  if (inst.tests_bits) return is_uint16(value) || is_low_mask(value);
  if (inst.cond == Cond::eq || inst.cond == Cond::ne)
    return (inst.op == MachineOp::Compare || inst.op == MachineOp::Select) && is_uint16(value);
  return is_int16(value) && is_int16(value + 1) && (value != -1 || !is_unsigned(inst.cond));
}

bool can_be_second_operand(const Inst& inst, int64_t value) {
  using enum MachineOp;
  switch (inst.op) {
    case Add: return is_int16(value);
    case And: return is_uint16(value) || is_low_mask(value);
    case Or:
    case Xor: return is_uint16(value);
    case Shl:
    case Shr:
    case UShr:
    case RotateLeft:
    case RotateRight: return true;
    default: return has_condition(inst.op) && can_compare_with(inst, value);
  }
}

}  // namespace

Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants) {
  using enum MachineOp;
  Form form;
  const bool stores = inst.op == Store || inst.op == StoreArgument;
  // The register `zero` serves for any integer input, and a selection can make a zero of any type.
  for (size_t i = 0; i < std::min<size_t>(constants.size(), 2); ++i) {
    if (!constants[i] || is_float(inst.type)) continue;
    if (*constants[i] == 0 || (i == 1 && can_be_second_operand(inst, *constants[i])))
      form.inputs[i] = Policy::immediate;
  }
  for (size_t i = 2; i < constants.size(); ++i) {
    if (constants[i] == 0) form.inputs[i] = Policy::immediate;
  }
  form.ignores_upper_halves = stores;
  if (inst.op == KeepAlive) form.inputs[0] = Policy::any;
  if (is_atomic(inst.op)) form.overlap = kNeither;
  return form;
}

}  // namespace hexart::compiler::mips
