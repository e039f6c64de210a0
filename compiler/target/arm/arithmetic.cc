// The ARM32 emitter's arithmetic. The processor agrees with Java on MIN / -1 and on conversions to integers, so nothing
// here has a slow path.
#include <bit>

#include "compiler/target/arm/emitter.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler::arm {
namespace {

constexpr unsigned kTopBit = 31;

}  // namespace

Extend extend_of(MemoryType narrow) {
  switch (narrow) {
    case MemoryType::I8: return Extend::sxtb;
    case MemoryType::U8: return Extend::uxtb;
    case MemoryType::I16: return Extend::sxth;
    default: return Extend::uxth;
  }
}

// --- Integers ---

void ArmEmitter::emit_integer() {
  using enum MachineOp;
  const Gpr to = gpr(result());
  const Gpr first = gpr(input(0));
  const auto accumulate = [&](Accumulate op) { a_.accumulate(op, to, first, gpr(input(1)), gpr(input(2))); };
  switch (inst_->op) {
    case Copy: return copy_register(to, first, Type::I32);
    case Add:
      if (inst_->shifter.extends == MemoryType::None) return alu(Alu::add, to, 0, 1);
      return a_.extend(extend_of(inst_->shifter.extends), to, gpr(input(1)), first);
    case Sub: return is_immediate(0) ? alu(Alu::rsb, to, 1, 0) : alu(Alu::sub, to, 0, 1);
    case And: return emit_and();
    case Or: return alu(Alu::orr, to, 0, 1);
    case Xor: return alu(Alu::eor, to, 0, 1);
    case AndNot: return alu(Alu::bic, to, 1, 0);
    case Neg: return a_.alu_imm(Alu::rsb, to, first, 0);
    case Not: return a_.mvn(to, first);
    case Mul: return emit_multiply();
    case MultiplyAdd: return accumulate(Accumulate::mla);
    case MultiplySub: return accumulate(Accumulate::mls);
    case MulHigh: return a_.multiply_long(MultiplyLong::smull, ip, to, first, gpr(input(1)));
    case UMulHigh: return a_.multiply_long(MultiplyLong::umull, ip, to, first, gpr(input(1)));
    case UMulWide: return a_.multiply_long(MultiplyLong::umull, to, gpr(high_result()), first, gpr(input(1)));
    case Div:
    case Rem: return emit_division(true, inst_->op == Rem);
    case UDiv:
    case URem: return emit_division(false, inst_->op == URem);
    case Abs:
      a_.alu(Alu::eor, ip, first, {first, Shift::asr, kTopBit});
      return a_.alu(Alu::sub, to, ip, {first, Shift::asr, kTopBit});
    case Min:
    case Max: set_flags(); return choose(inst_->op == Min ? Cc::lt : Cc::gt, 0, 1);
    case Shl:
    case Shr:
    case UShr:
    case RotateLeft:
    case RotateRight: return emit_shift();
    case ExtractBits: return a_.ubfx(to, first, inst_->shifter.amount, inst_->detail);
    case LeadingZeros: return a_.unary(Unary::clz, to, first);
    case TrailingZeros: a_.unary(Unary::rbit, to, first); return a_.unary(Unary::clz, to, to);
    case ByteSwap: return a_.unary(Unary::rev, to, first);
    case Narrow: return a_.extend(extend_of(inst_->memory), to, first);
    case Bitcast: return a_.vmov(fpr(result()), first);
    case IntToFloat:
      a_.vmov(fpr(result()).low(), first);
      return a_.float_unary(FloatUnary::from_signed, fpr(result()), fpr(result()).low());
    default: HEXART_UNREACHABLE();
  }
}

// `left` and `right` are the indices of inputs.
void ArmEmitter::alu(Alu op, Gpr to, size_t left, size_t right, SetFlags flags) {
  if (is_immediate(right)) return a_.alu_imm(op, to, gpr(input(left)), immediate(right), flags);
  a_.alu(op, to, gpr(input(left)), {gpr(input(right)), shift_of(inst_->shifter.op), inst_->shifter.amount}, flags);
}

void ArmEmitter::emit_and() {
  const Gpr to = gpr(result());
  if (!is_immediate(1) || !is_low_mask(immediate(1))) return alu(Alu::and_, to, 0, 1);
  const int width = std::popcount(static_cast<uint32_t>(immediate(1)));
  if (width == 8 || width == 16) return a_.extend(width == 8 ? Extend::uxtb : Extend::uxth, to, gpr(input(0)));
  is_alu_immediate(Alu::and_, immediate(1)) ? alu(Alu::and_, to, 0, 1) : a_.ubfx(to, gpr(input(0)), 0, width);
}

void ArmEmitter::emit_multiply() {
  const Gpr factor = gpr(input(0));
  if (!is_immediate(1)) return a_.mul(gpr(result()), factor, gpr(input(1)));
  const bool subtracts = is_low_mask(immediate(1));
  const unsigned amount = std::countr_zero(static_cast<uint32_t>(immediate(1)) + (subtracts ? 1 : -1));
  a_.alu(subtracts ? Alu::rsb : Alu::add, gpr(result()), factor, {factor, Shift::lsl, amount});
}

void ArmEmitter::emit_division(bool is_signed, bool wants_remainder) {
  const Gpr dividend = gpr(input(0));
  const Gpr divisor = gpr(input(1));
  if (features_.divide) {
    a_.divide(is_signed ? Divide::sdiv : Divide::udiv, wants_remainder ? ip : gpr(result()), dividend, divisor);
  } else {
    divide_as_doubles(is_signed, ip);
    if (!wants_remainder) a_.mov(gpr(result()), ip);
  }
  if (wants_remainder) a_.accumulate(Accumulate::mls, gpr(result()), ip, divisor, dividend);
}

// A quotient of words that is not whole is at least 2^-32 of itself away from the next integer, so 53 bits truncate to
// the right one. This costs no more than the division routine of a C library, and no register is lost to a call.
void ArmEmitter::divide_as_doubles(bool is_signed, Gpr to) {
  const Fpr quotient = fpr_of(kFloatScratch, Type::F64);
  const Fpr divisor = fpr(inst_->temps()[0]);
  const FloatUnary widen = is_signed ? FloatUnary::from_signed : FloatUnary::from_unsigned;
  a_.vmov(divisor, gpr(input(0)), gpr(input(1)));
  a_.float_unary(widen, quotient, divisor.low());
  a_.float_unary(widen, divisor, divisor.high());
  a_.float_binary(FloatBinary::vdiv, quotient, quotient, divisor);
  a_.float_unary(is_signed ? FloatUnary::to_signed : FloatUnary::to_unsigned, quotient.low(), quotient);
  a_.vmov(to, quotient.low());
  if (!is_signed) return;
  // The conversion saturates, whereas MIN / -1 wraps.
  a_.cmp_imm(gpr(input(1)), -1);
  a_.it(Cc::eq);
  a_.alu_imm(Alu::rsb, to, gpr(input(0)), 0);
}

// The processor shifts by the low byte of a register. A rotation to the left is one to the right by the negation.
void ArmEmitter::emit_shift() {
  const Shift shift = shift_of(static_cast<Op>(inst_->op));
  const bool negates = inst_->op == MachineOp::RotateLeft;
  if (is_immediate(1)) {
    const auto amount = static_cast<uint32_t>(immediate(1));
    return a_.shift_imm(shift, gpr(result()), gpr(input(0)), (negates ? 0 - amount : amount) & kTopBit);
  }
  if (inst_->op == MachineOp::RotateRight) return a_.shift(shift, gpr(result()), gpr(input(0)), gpr(input(1)));
  a_.alu_imm(negates ? Alu::rsb : Alu::and_, ip, gpr(input(1)), negates ? 0 : kTopBit);
  a_.shift(shift, gpr(result()), gpr(input(0)), ip);
}

void ArmEmitter::emit_long() {
  if (inst_->op == MachineOp::Bitcast) return a_.vmov(fpr(result()), gpr(input(0)), gpr(input(1)));
  const bool adds = inst_->op == MachineOp::Add;
  alu(adds ? Alu::add : Alu::sub, gpr(result()), 0, 2, SetFlags::yes);
  alu(adds ? Alu::adc : Alu::sbc, gpr(high_result()), 1, 3);
}

// --- Floating point ---

void ArmEmitter::emit_float() {
  using enum MachineOp;
  const Fpr first = fpr(input(0));
  const auto binary = [&](FloatBinary op) { a_.float_binary(op, fpr(result()), first, fpr(input(1))); };
  const auto unary = [&](FloatUnary op) { a_.float_unary(op, fpr(result()), first); };
  switch (inst_->op) {
    case Add: return binary(FloatBinary::vadd);
    case Sub: return binary(FloatBinary::vsub);
    case Mul: return binary(FloatBinary::vmul);
    case Div: return binary(FloatBinary::vdiv);
    case Min:
    case Max: return emit_float_min_max();
    case Neg: return unary(FloatUnary::vneg);
    case Abs: return unary(FloatUnary::vabs);
    case Sqrt: return unary(FloatUnary::vsqrt);
    case Fma:
      copy_register(result().location.reg(), input(2).location.reg(), inst_->type);
      return binary(FloatBinary::vfma);
    case FloatToFloat: return a_.vcvt(fpr(result()), first);
    case FloatToInt:
      a_.float_unary(FloatUnary::to_signed, fpr_of(kFloatScratch, Type::F32), first);
      return a_.vmov(gpr(result()), fpr_of(kFloatScratch, Type::F32));
    case Bitcast:
      return first.is_double ? a_.vmov(gpr(result()), gpr(high_result()), first) : a_.vmov(gpr(result()), first);
    default: HEXART_UNREACHABLE();
  }
}

}  // namespace hexart::compiler::arm
