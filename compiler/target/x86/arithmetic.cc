// The x86 emitter's arithmetic, including the cases where Java and the processor disagree.
#include <bit>
#include <utility>

#include "compiler/target/x86/emitter.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler::x86 {
namespace {

Alu alu_of(Op op) {
  switch (op) {
    case Op::Add: return Alu::add;
    case Op::Sub: return Alu::sub;
    case Op::And: return Alu::and_;
    case Op::Or: return Alu::or_;
    default: return Alu::xor_;
  }
}

}  // namespace

// --- Integers ---

void X86Emitter::emit_integer() {
  using enum MachineOp;
  const Gpr to = gpr(result());
  switch (inst_->op) {
    case Add:
    case Sub:
    case And:
    case Or:
    case Xor: return emit_alu(static_cast<Op>(inst_->op));
    case AndNot: return a_.andn(size(), to, gpr(input(0)), rm(input(1)));
    case ClearLowestBit: return a_.blsr(size(), to, rm(input(0)));
    case Mul: return emit_multiply();
    case MulHigh:
    case UMulWide:
    case UMulHigh: return emit_multiply_high();
    case Div:
    case Rem:
    case UDiv:
    case URem: return emit_divide();
    case Neg:
    case Not: copy_to_result(input(0)); return a_.unary(inst_->op == Neg ? Unary::neg : Unary::not_, size(), to);
    case Abs:
      copy_to_result(input(0));
      a_.unary(Unary::neg, size(), to);
      return a_.cmov(Cc::s, size(), to, gpr(input(0)));
    case Min:
    case Max: {
      const Gpr other = gpr(begin_two_address());
      a_.alu(Alu::cmp, size(), to, other);
      return a_.cmov(inst_->op == Min ? Cc::g : Cc::l, size(), to, other);
    }
    case Shl: return emit_shift(Shift::shl);
    case Shr: return emit_shift(Shift::sar);
    case UShr: return emit_shift(Shift::shr);
    case RotateLeft: return emit_shift(Shift::rol);
    case RotateRight: return emit_shift(Shift::ror);
    case PopCount: return a_.binary(op::popcnt, size(), to, rm(input(0)));
    case LeadingZeros:
    case TrailingZeros: return emit_count_zeros();
    case ByteSwap: copy_to_result(input(0)); return a_.bswap(size(), to);
    case Narrow: return extend(inst_->memory, to, rm(input(0)));
    case SignExtend: return a_.movsx(Size::qword, Size::dword, to, rm(input(0)));
    case Bitcast: return a_.sse(op::movd_load, xmm(result()), gpr(input(0)), size());
    case IntToFloat: {
      // The conversion keeps the register's upper lanes, and would wait for whatever wrote them.
      const Xmm target = xmm(result());
      a_.sse(op::xorps, target, target, target);
      return a_.sse(op::from_integer.of(size_of(type_of(result()))), target, target, rm(input(0)), size());
    }
    default: HEXART_UNREACHABLE();
  }
}

// Puts one input in the result's register and returns the other. Only a commutative op finds its second input there.
const Operand& X86Emitter::begin_two_address() {
  if (input(1).location == result().location) return input(0);
  copy_to_result(input(0));
  return input(1);
}

void X86Emitter::emit_alu(Op op) {
  const Gpr to = gpr(result());
  const bool keeps_left = input(0).location.is_reg() && gpr(input(0)) != to;
  if (is_immediate(1)) {
    const int32_t constant = immediate(1);
    if (op == Op::Add && keeps_left) return a_.lea(size(), to, Mem{gpr(input(0)), constant});
    if (op == Op::And && (constant == UINT8_MAX || constant == UINT16_MAX)) {
      return extend(constant == UINT8_MAX ? MemoryType::U8 : MemoryType::U16, to, rm(input(0)));
    }
    copy_to_result(input(0));
    return a_.alu_imm(alu_of(op), size(), to, constant);
  }
  if (op == Op::Add && keeps_left && input(1).location.is_reg() && gpr(input(1)) != to) {
    return a_.lea(size(), to, Mem{gpr(input(0)), 0, gpr(input(1))});
  }
  const Operand& other = begin_two_address();
  a_.alu(alu_of(op), size(), to, rm(other));
}

void X86Emitter::emit_modify() {
  const Alu op = alu_of(static_cast<Op>(inst_->detail));
  const Size size = size_of(inst_->memory);
  is_immediate(0) ? a_.alu_imm(op, size, address(), immediate(0)) : a_.alu(op, size, address(), gpr(input(0)));
}

void X86Emitter::emit_multiply() {
  const Gpr to = gpr(result());
  if (!is_immediate(1)) {
    const Operand& other = begin_two_address();
    return a_.binary(op::imul, size(), to, rm(other));
  }
  const int32_t factor = immediate(1);
  if (input(0).location.is_reg() && (factor == 3 || factor == 5 || factor == 9)) {
    const auto shift = static_cast<uint8_t>(std::countr_zero(static_cast<uint32_t>(factor - 1)));
    return a_.lea(size(), to, Mem{gpr(input(0)), 0, gpr(input(0)), shift});
  }
  a_.imul_imm(size(), to, rm(input(0)), factor);
}

void X86Emitter::emit_multiply_high() {
  if (!is_immediate(1))
    return a_.unary(inst_->op == MachineOp::MulHigh ? Unary::imul : Unary::mul, size(), rm(input(1)));
  const Gpr to = gpr(result());
  a_.movsx(Size::qword, Size::dword, to, rm(input(0)));
  a_.imul_imm(Size::qword, to, to, immediate(1));
  a_.shift_imm(Shift::shr, Size::qword, to, 32);
}

// `idiv` traps on MIN / -1, where Java wraps.
void X86Emitter::emit_divide() {
  const Gpr divisor = gpr(input(1));
  if (inst_->op == MachineOp::UDiv || inst_->op == MachineOp::URem) {
    a_.alu(Alu::xor_, Size::dword, rdx, rdx);
    return a_.unary(Unary::div, size(), divisor);
  }
  a_.alu_imm(Alu::cmp, size(), divisor, -1);
  const CodeLabel done = defer(Cc::e);
  a_.extend_accumulator(size());
  a_.unary(Unary::idiv, size(), divisor);
  code_.bind(done);
}

void X86Emitter::emit_shift(Shift shift) {
  const Gpr to = gpr(result());
  const bool rotates = shift == Shift::rol || shift == Shift::ror;
  if (!is_immediate(1)) {
    if (features_.bmi && !rotates) return a_.shiftx(shift, size(), to, rm(input(0)), gpr(input(1)));
    copy_to_result(input(0));
    return a_.shift_by_cl(shift, size(), to);
  }
  const unsigned mask = bit_size(inst_->type) - 1;
  const unsigned count = immediate(1) & mask;
  if (rotates && features_.bmi)
    return a_.rorx(size(), to, rm(input(0)), (shift == Shift::ror ? count : 0 - count) & mask);
  if (shift == Shift::shl && count == 1 && input(0).location.is_reg()) {
    return a_.lea(size(), to, Mem{gpr(input(0)), 0, gpr(input(0))});
  }
  copy_to_result(input(0));
  a_.shift_imm(shift, size(), to, count);
}

void X86Emitter::emit_count_zeros() {
  const Gpr to = gpr(result());
  const bool leading = inst_->op == MachineOp::LeadingZeros;
  if (leading ? features_.lzcnt : features_.bmi)
    return a_.binary(leading ? op::lzcnt : op::tzcnt, size(), to, rm(input(0)));

  // A scan finds the index of a bit, and leaves its result undefined for zero.
  const auto bits = static_cast<int32_t>(bit_size(inst_->type));
  const CodeLabel found = code_.new_label();
  a_.binary(leading ? op::bsr : op::bsf, size(), to, rm(input(0)));
  a_.jcc(Cc::ne, found);
  a_.mov_imm(Size::dword, to, leading ? 2 * bits - 1 : bits);
  code_.bind(found);
  if (leading) a_.alu_imm(Alu::xor_, Size::dword, to, bits - 1);
}

// --- Floating point ---

void X86Emitter::emit_float() {
  using enum MachineOp;
  switch (inst_->op) {
    case Add: return emit_float_binary(op::add);
    case Sub: return emit_float_binary(op::sub);
    case Mul: return emit_float_binary(op::mul);
    case Div: return emit_float_binary(op::div);
    case Min:
    case Max: return emit_float_min_max();
    case Neg: return emit_sign_mask(op::xorps, true);
    case Abs: return emit_sign_mask(op::andps, false);
    case Sqrt: return emit_float_unary(op::sqrt.of(size()));
    case FloatToFloat: return emit_float_unary(op::to_other_precision.of(size()));
    case Round: return a_.round(size(), xmm(result()), xmm(input(0)), static_cast<Rounding>(inst_->detail));
    case Fma: copy_to_result(input(2)); return a_.fmadd231(size(), xmm(result()), xmm(input(0)), rm(input(1)));
    case FloatToInt: return emit_float_to_int();
    case Bitcast: return a_.sse(op::movd_store, xmm(input(0)), gpr(result()), size());
    default: HEXART_UNREACHABLE();
  }
}

void X86Emitter::emit_float_binary(FloatOpcode op) {
  const Xmm to = xmm(result());
  if (features_.avx) return a_.sse(op.of(size()), to, xmm(input(0)), rm(input(1)));
  const Operand& other = begin_two_address();
  a_.sse(op.of(size()), to, to, rm(other));
}

// The upper lanes come from the input, so that the instruction waits for nothing else.
void X86Emitter::emit_float_unary(Opcode op) {
  if (!features_.avx) copy_to_result(input(0));
  const Xmm source = xmm(features_.avx ? input(0) : result());
  a_.sse(op, xmm(result()), source, source);
}

void X86Emitter::emit_sign_mask(Opcode op, bool keeps_sign_bit) {
  const Xmm mask = abi_.float_scratch;
  a_.sse(op::pcmpeqd, mask, mask, mask);
  keeps_sign_bit ? a_.shift_lanes(Shift::shl, size(), mask, bit_size(inst_->type) - 1)
                 : a_.shift_lanes(Shift::shr, size(), mask, 1);
  if (!features_.avx) copy_to_result(input(0));
  a_.sse(op, xmm(result()), xmm(features_.avx ? input(0) : result()), mask);
}

// `minss` and `maxss` are right unless the operands are zeros or a NaN, all of which `ucomis` calls equal.
void X86Emitter::emit_float_min_max() {
  const Xmm to = xmm(result());
  const Xmm other = xmm(begin_two_address());
  a_.sse(op::ucomis.of(size()), to, other);
  const CodeLabel done = defer(Cc::e);
  a_.sse((inst_->op == MachineOp::Min ? op::min : op::max).of(size()), to, to, other);
  code_.bind(done);
}

// The processor gives MIN for whatever is out of range, and MIN is the one value that overflows when 1 is subtracted.
void X86Emitter::emit_float_to_int() {
  const Size integer = size_of(type_of(result()));
  a_.sse(op::truncate_to_integer.of(size()), gpr(result()), xmm(input(0)), integer);
  a_.alu_imm(Alu::cmp, integer, gpr(result()), 1);
  code_.bind(defer(Cc::o));
}

void X86Emitter::emit_slow_path(const SlowPath& path) {
  inst_ = path.inst;
  code_.bind(path.entry);
  const CodeLabel nan = code_.new_label();
  switch (inst_->op) {
    case MachineOp::Div: a_.unary(Unary::neg, size(), rax); break;
    case MachineOp::Rem: a_.alu(Alu::xor_, Size::dword, rdx, rdx); break;
    case MachineOp::FloatToInt:
      a_.sse(op::ucomis.of(size()), xmm(input(0)), literal(0, size()));
      a_.jcc(Cc::p, nan);
      a_.jcc(Cc::b, path.resume);
      a_.unary(Unary::not_, size_of(type_of(result())), gpr(result()));
      a_.jmp(path.resume);
      code_.bind(nan);
      a_.alu(Alu::xor_, Size::dword, gpr(result()), gpr(result()));
      break;
    default: {
      // Equal operands differ at most in the sign of zero.
      const Xmm to = xmm(result());
      const Xmm other = xmm(input(input(1).location == result().location ? 0 : 1));
      a_.jcc(Cc::p, nan);
      a_.sse(inst_->op == MachineOp::Min ? op::orps : op::andps, to, to, other);
      a_.jmp(path.resume);
      code_.bind(nan);
      a_.sse(op::add.of(size()), to, to, other);
    }
  }
  a_.jmp(path.resume);
}

}  // namespace hexart::compiler::x86
