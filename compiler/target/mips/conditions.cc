// The MIPS emitter's comparisons, and the branches and selections that use them.
#include <array>
#include <cstddef>
#include <utility>

#include "compiler/target/mips/emitter.h"

namespace hexart::compiler::mips {

Test MipsEmitter::compare_floats(Cond cond, Reg left, Reg right) {
  using enum Cond;
  if (cond == gt || cond == ge || cond == ugt || cond == uge) return compare_floats(commute(cond), right, left);
  a_(cond == lt    ? op::c_olt
     : cond == le  ? op::c_ole
     : cond == ult ? op::c_ult
     : cond == ule ? op::c_ule
                   : op::c_eq,
     format(), left, right);
  return Test::of_fp(cond != ne);
}

// Only a branch can compare two registers, or test a sign: otherwise the test is whether one register is zero. What
// has to be computed goes to `flag`, and is 0 or 1 unless `cond` is an equality.
Test MipsEmitter::compare_integers(Cond cond, Reg left, Comparand right, Reg flag, bool for_branch) {
  using enum Cond;
  if (right.reg == kNoReg && right.constant == 0 && (cond <= ne || (for_branch && !is_unsigned(cond)))) {
    constexpr std::array kKinds = {Test::eq, Test::ne, Test::ltz, Test::lez, Test::gtz, Test::gez};
    return {kKinds[static_cast<size_t>(cond)], left};
  }
  const bool includes_right = cond == le || cond == gt || cond == ule || cond == ugt;
  const int64_t limit = right.constant + (includes_right ? 1 : 0);
  if (right.reg == kNoReg && (cond <= ne ? for_branch : !is_int16(limit))) {
    a_.load_immediate(t9, right.constant);
    right.reg = t9;
  }

  if (cond <= ne) {
    const Test::Kind kind = cond == eq ? Test::eq : Test::ne;
    if (for_branch) return {kind, left, right.reg};
    right.reg == kNoReg ? a_(op::xori, flag, left, static_cast<int32_t>(right.constant))
                        : a_(op::xor_, flag, left, right.reg);
    return {kind, flag};
  }
  bool holds_if_less = cond == lt || cond == le || cond == ult || cond == ule;
  if (right.reg == kNoReg) {
    a_(is_unsigned(cond) ? op::sltiu : op::slti, flag, left, static_cast<int32_t>(limit));
  } else {
    if (includes_right) std::swap(left, right.reg);
    holds_if_less = holds_if_less != includes_right;
    a_(is_unsigned(cond) ? op::sltu : op::slt, flag, left, right.reg);
  }
  return {holds_if_less ? Test::ne : Test::eq, flag};
}

Test MipsEmitter::compare(bool for_branch) {
  if (is_float(inst_->type)) return compare_floats(inst_->cond, input(0), input(1));
  const Reg flag = inst_->op == MachineOp::Compare ? result() : Reg{at};
  if (!inst_->tests_bits) {
    return compare_integers(inst_->cond, input(0),
                            is_immediate(1) ? Comparand{kNoReg, immediate(1)} : Comparand{input(1)}, flag, for_branch);
  }
  is_immediate(1) ? mask(flag, input(0), immediate(1)) : a_(op::and_, flag, input(0), input(1));
  return {inst_->cond == Cond::eq ? Test::eq : Test::ne, flag};
}

void MipsEmitter::branch(const Inst& inst, bool when, CodeLabel target, CodeLabel /*access*/) {
  inst_ = &inst;
  if (has_condition(inst.op)) {
    const Test test = compare(true);
    return a_.branch(when ? test : test.negated(), target);
  }
  if (inst.op == MachineOp::Poll) {
    a_(op::lw, at, {kThread, offsetof(ThreadContext, poll)});
  } else {
    a_(a_.load_word(), at, {kThread, offsetof(ThreadContext, stack_limit)});
    a_(op::sltu, at, sp, at);
  }
  a_.branch({Test::ne, at}, target);
}

void MipsEmitter::emit_compare() {
  const Test test = compare(false);
  if (test.is_fp()) {
    a_.load_immediate(result(), 1);
    a_.move_if(test.negated(), result(), zero);
  } else if (test.kind == Test::eq) {
    a_(op::sltiu, result(), test.left, 1);
  } else if (inst_->cond == Cond::ne) {
    a_(op::sltu, result(), zero, test.left);
  }
}

// Either value may be `zero`, even for a floating-point result.
void MipsEmitter::select(Test test, Reg if_true, Reg if_false) {
  const Type type = result_type();
  if (if_true == result() || (if_true == zero && is_float(type) && if_false != result())) {
    std::swap(if_true, if_false);
    test = test.negated();
  }
  if (test.left == result() && if_false != result()) {
    a_.move(at, test.left);
    test.left = at;
  }
  if (if_true == zero && is_float(type)) copy(if_true = kFloatScratch, zero, type);
  copy(result(), if_false, type);
  a_.move_if(test, result(), if_true, format_of(type));
}

void MipsEmitter::emit_select() { select(compare(false), input(2), input(3)); }

void MipsEmitter::emit_three_way() {
  if (!is_float(inst_->type)) {
    a_(op::slt, at, input(0), input(1));
    a_(op::slt, result(), input(1), input(0));
    return a_(op::subu, result(), result(), at);
  }
  const int32_t for_nan = inst_->detail;
  a_.load_immediate(result(), for_nan);
  a_.load_immediate(at, -for_nan);
  a_.move_if(compare_floats(for_nan > 0 ? Cond::lt : Cond::gt, input(0), input(1)), result(), at);
  a_.move_if(compare_floats(Cond::eq, input(0), input(1)), result(), zero);
}

}  // namespace hexart::compiler::mips
