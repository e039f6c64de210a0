// The ARM32 emitter's comparisons, and the IT blocks that choose by them.
#include <algorithm>
#include <utility>

#include "compiler/target/arm/emitter.h"

namespace hexart::compiler::arm {
namespace {

bool is_same_comparison(const Inst& a, const Inst& b) {
  const auto operands = a.inputs().first(a.type == Type::I64 ? 4 : 2);
  return a.type == b.type && a.tests_bits == b.tests_bits &&
         std::equal(operands.begin(), operands.end(), b.inputs().begin(),
                    [](const Operand& left, const Operand& right) { return left.vreg == right.vreg; });
}

}  // namespace

// A subtraction of longs leaves every flag right but Z, which their four conditions do not read.
void ArmEmitter::set_flags() {
  if (!a_.take_flags_changed() && flags_ != nullptr && is_same_comparison(*flags_, *inst_)) return;
  if (is_float(inst_->type)) {
    is_immediate(1) ? a_.vcmp_zero(fpr(input(0))) : a_.float_unary(FloatUnary::vcmp, fpr(input(0)), fpr(input(1)));
    a_.vmrs();
  } else if (inst_->tests_bits) {
    is_immediate(1) ? a_.tst_imm(gpr(input(0)), immediate(1)) : a_.tst(gpr(input(0)), gpr(input(1)));
  } else {
    const size_t right = inst_->type == Type::I64 ? 2 : 1;
    is_immediate(right) ? a_.cmp_imm(gpr(input(0)), immediate(right)) : a_.cmp(gpr(input(0)), gpr(input(right)));
    if (inst_->type == Type::I64) alu(Alu::sbc, ip, 1, 3, SetFlags::yes);
  }
  flags_ = inst_;
  a_.take_flags_changed();
}

Cc ArmEmitter::compare() {
  set_flags();
  return cc_of(inst_->cond, inst_->type);
}

void ArmEmitter::emit_boolean(Cc cc) {
  a_.it(cc, 1, 1);
  a_.mov_imm(gpr(result()), 1);
  a_.mov_imm(gpr(result()), 0);
}

// Gives the result one of two inputs. A floating-point constant may take several instructions, so it is loaded first;
// if both choices are constants, nothing else is in the result's register.
void ArmEmitter::choose(Cc cc, size_t if_true, size_t if_false) {
  const Type type = type_of(result());
  const Reg to = result().location.reg();
  const auto prepare = [&](size_t index, Reg spare) {
    if (!is_immediate(index)) return input(index).location.reg();
    if (!is_float(type)) return kNoReg;
    load_float_constant(fpr_of(spare, type), immediate(index));
    return spare;
  };
  std::pair first{if_true, prepare(if_true, kFloatScratch)};
  std::pair second{if_false, prepare(if_false, is_immediate(if_true) ? to : kFloatScratch)};
  if (first.second == to) {
    std::swap(first, second);
    cc = negate(cc);
  }
  if (first.second == to) return;
  a_.it(cc, 1, second.second == to ? 0 : 1);
  for (const auto& [index, reg] : {first, second}) {
    reg == kNoReg ? a_.mov_imm(gpr(result()), immediate(index)) : copy_register(to, reg, type);
  }
}

// `lt` holds for a NaN and `mi` does not.
void ArmEmitter::emit_three_way() {
  set_flags();
  emit_boolean(Cc::ne);
  a_.it(is_float(inst_->type) && inst_->detail > 0 ? Cc::mi : Cc::lt);
  a_.mov_imm(gpr(result()), -1);
}

// Equal values differ at most in the sign of a zero, which an operation on their upper words settles. A sum passes a
// NaN on.
void ArmEmitter::emit_float_min_max() {
  const bool is_min = inst_->op == MachineOp::Min;
  const Fpr to = fpr(result());
  const Fpr left = fpr(input(0));
  const Fpr right = fpr(input(1));
  set_flags();
  a_.it(Cc::eq, 3);
  a_.vmov(ip, left.high());
  a_.vmov(take_link(), right.high());
  a_.alu(is_min ? Alu::orr : Alu::and_, ip, ip, lr);
  for (const auto& [cc, from] :
       {std::pair(is_min ? Cc::ls : Cc::ge, left), std::pair(is_min ? Cc::gt : Cc::mi, right)}) {
    if (from == to) continue;
    a_.it(cc);
    a_.float_unary(FloatUnary::vmov, to, from);
  }
  a_.it(Cc::vs);
  a_.float_binary(FloatBinary::vadd, to, left, right);
  a_.it(Cc::eq);
  a_.vmov(to.high(), ip);
}

}  // namespace hexart::compiler::arm
