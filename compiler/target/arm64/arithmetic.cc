// The ARM64 emitter's arithmetic. The processor agrees with Java on MIN / -1, on shift distances, on the minimum and
// maximum of NaNs and zeros, and on conversions to integers, so nothing here has a slow path.
#include <bit>

#include "compiler/target/arm64/emitter.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler::arm64 {
namespace {

Extend extend_of(MemoryType from) {
  switch (from) {
    case MemoryType::I8: return Extend::sxtb;
    case MemoryType::U8: return Extend::uxtb;
    case MemoryType::I16: return Extend::sxth;
    case MemoryType::U16: return Extend::uxth;
    default: return Extend::sxtw;
  }
}

FloatUnary rounding_opcode(Rounding rounding) {
  constexpr std::array kOpcodes = {FloatUnary::frintn, FloatUnary::frintm, FloatUnary::frintp, FloatUnary::frintz};
  return kOpcodes[static_cast<size_t>(rounding)];
}

}  // namespace

// --- Integers ---

void Arm64Emitter::emit_integer() {
  using enum MachineOp;
  const Gpr to = gpr(result());
  const Gpr first = gpr(input(0));
  const auto accumulate = [&](Accumulate op) { a_.accumulate(op, size(), to, first, gpr(input(1)), gpr(input(2))); };
  switch (inst_->op) {
    case Copy:
      // Cutting a value must clear the upper half of its register, even in place.
      if (inst_->detail == 0 || to != first) a_.mov(Size::w, to, first);
      return;
    case Add: return emit_alu(Alu::add);
    case Sub: return emit_alu(Alu::sub);
    case And: return emit_alu(Alu::and_);
    case Or: return emit_alu(Alu::orr);
    case Xor: return emit_alu(Alu::eor);
    case AndNot: return a_.alu(Alu::bic, size(), to, gpr(input(1)), first);
    case Neg: return a_.alu(Alu::sub, size(), to, zr, first);
    case Not: return a_.alu(Alu::orn, size(), to, zr, first);
    case Mul: return emit_multiply();
    case MultiplyAdd: return accumulate(Accumulate::madd);
    case MultiplySub: return accumulate(Accumulate::msub);
    case MulHigh:
    case UMulHigh: return emit_multiply_high(inst_->op == MulHigh);
    case Div: return a_.binary(Binary::sdiv, size(), to, first, gpr(input(1)));
    case UDiv: return a_.binary(Binary::udiv, size(), to, first, gpr(input(1)));
    case Rem: return emit_remainder(Binary::sdiv);
    case URem: return emit_remainder(Binary::udiv);
    case Abs:
      flags_ = nullptr;
      a_.alu_imm(Alu::subs, size(), zr, first, 0);
      return a_.cneg(size(), to, first, Cc::lt);
    case Min:
    case Max:
      set_flags();
      return a_.choose(Choice::csel, size(), to, first, gpr(input(1)), inst_->op == Min ? Cc::lt : Cc::gt);
    case Shl:
    case Shr:
    case UShr:
    case RotateLeft:
    case RotateRight: return emit_shift();
    case ExtractBits: return a_.extract(Bitfield::ubfx, size(), to, first, inst_->shifter.amount, inst_->detail);
    case PopCount: return emit_pop_count();
    case LeadingZeros: return a_.unary(Unary::clz, size(), to, first);
    case TrailingZeros: a_.unary(Unary::rbit, size(), to, first); return a_.unary(Unary::clz, size(), to, to);
    case ByteSwap: return a_.unary(Unary::rev, size(), to, first);
    case Narrow: return extend(inst_->memory, to, first);
    case SignExtend: return a_.extract(Bitfield::sbfx, Size::x, to, first, 0, bits_in(Size::w));
    case Bitcast: return a_.fmov(size(), vr(result()), first);
    case IntToFloat: return a_.scvtf(size_of(type_of(result())), vr(result()), size(), first);
    default: HEXART_UNREACHABLE();
  }
}

void Arm64Emitter::extend(MemoryType memory, Gpr to, Gpr from) {
  a_.extract(is_signed_narrow(memory) ? Bitfield::sbfx : Bitfield::ubfx, Size::w, to, from, 0,
             bits_in(size_of(memory)));
}

void Arm64Emitter::emit_alu(Alu op) {
  const Gpr to = gpr(result());
  const Shifter shifter = inst_->shifter;
  if (is_immediate(1)) {
    a_.alu_imm(op, size(), to, gpr(input(0)), immediate(1));
  } else if (shifter.extends != MemoryType::None) {
    a_.alu(op, size(), to, gpr(input(0)), gpr(input(1)), extend_of(shifter.extends), shifter.amount);
  } else {
    a_.alu(op, size(), to, gpr(input(0)), gpr(input(1)), shift_of(shifter.op), shifter.amount);
  }
}

void Arm64Emitter::emit_multiply() {
  const Gpr factor = gpr(input(0));
  if (!is_immediate(1)) return a_.binary(Binary::mul, size(), gpr(result()), factor, gpr(input(1)));
  a_.alu(Alu::add, size(), gpr(result()), factor, factor, Shift::lsl, std::countr_zero(uint64_t(immediate(1) - 1)));
}

void Arm64Emitter::emit_multiply_high(bool is_signed) {
  const Gpr to = gpr(result());
  if (size() == Size::x) {
    return a_.binary(is_signed ? Binary::smulh : Binary::umulh, Size::x, to, gpr(input(0)), gpr(input(1)));
  }
  a_.binary(is_signed ? Binary::smull : Binary::umull, Size::x, to, gpr(input(0)), gpr(input(1)));
  a_.shift_imm(Shift::lsr, Size::x, to, to, bits_in(Size::w));
}

void Arm64Emitter::emit_remainder(Binary division) {
  a_.binary(division, size(), kScratch, gpr(input(0)), gpr(input(1)));
  a_.accumulate(Accumulate::msub, size(), gpr(result()), kScratch, gpr(input(1)), gpr(input(0)));
}

// A rotation to the left is one to the right by the negated distance.
void Arm64Emitter::emit_shift() {
  const Shift shift = shift_of(static_cast<Op>(inst_->op));
  const bool negates = inst_->op == MachineOp::RotateLeft;
  if (is_immediate(1)) {
    const unsigned amount = (negates ? -immediate(1) : immediate(1)) & (bits_in(size()) - 1);
    return a_.shift_imm(shift, size(), gpr(result()), gpr(input(0)), amount);
  }
  if (negates) a_.alu(Alu::sub, Size::w, kScratch, zr, gpr(input(1)));
  a_.shift(shift, size(), gpr(result()), gpr(input(0)), negates ? kScratch : gpr(input(1)));
}

// Only the vector unit counts bits, byte by byte.
void Arm64Emitter::emit_pop_count() {
  a_.fmov(size(), kFloatScratch, gpr(input(0)));
  a_.vector(neon::cnt, Size::b, kFloatScratch, kFloatScratch);
  a_.vector(neon::addv, Size::b, kFloatScratch, kFloatScratch);
  a_.fmov(Size::w, gpr(result()), kFloatScratch);
}

// --- Floating point ---

void Arm64Emitter::emit_float() {
  using enum MachineOp;
  const Vr to = vr(result());
  const Vr first = vr(input(0));
  const auto binary = [&](FloatBinary op) { a_.float_binary(op, size(), to, first, vr(input(1))); };
  const auto unary = [&](FloatUnary op) { a_.float_unary(op, size(), to, first); };
  switch (inst_->op) {
    case Add: return binary(FloatBinary::fadd);
    case Sub: return binary(FloatBinary::fsub);
    case Mul: return binary(FloatBinary::fmul);
    case Div: return binary(FloatBinary::fdiv);
    case Min: return binary(FloatBinary::fmin);
    case Max: return binary(FloatBinary::fmax);
    case Neg: return unary(FloatUnary::fneg);
    case Abs: return unary(FloatUnary::fabs);
    case Sqrt: return unary(FloatUnary::fsqrt);
    case Round: return unary(rounding_opcode(static_cast<Rounding>(inst_->detail)));
    case Fma: return a_.fmadd(size(), to, first, vr(input(1)), vr(input(2)));
    case FloatToFloat: return a_.fcvt(to, size(), first);
    case FloatToInt: return a_.fcvtzs(size_of(type_of(result())), gpr(result()), size(), first);
    case Bitcast: return a_.fmov(size(), gpr(result()), first);
    default: HEXART_UNREACHABLE();
  }
}

}  // namespace hexart::compiler::arm64
