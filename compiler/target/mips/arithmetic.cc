// The MIPS emitter's arithmetic, including the cases where Java and the processor disagree.
#include <bit>

#include "compiler/target/mips/emitter.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler::mips {

// --- Integers ---

// No division traps, and MIN / -1 wraps as it does in Java.
void MipsEmitter::emit_integer() {
  using enum MachineOp;
  const Reg to = result();
  const Reg left = input(0);
  const Binary subtract = sized(op::subu, op::dsubu);
  switch (inst_->op) {
    case Add:
      return is_immediate(1) ? a_(sized(op::addiu, op::daddiu), to, left, static_cast<int32_t>(immediate(1)))
                             : a_(sized(op::addu, op::daddu), to, left, input(1));
    case Sub: return a_(subtract, to, left, input(1));
    case Neg: return a_(subtract, to, zero, left);
    case Mul: return inst_->type == Type::I64 ? emit_hi_lo(op::dmultu, op::mflo) : a_(op::mul, to, left, input(1));
    case MulHigh: return emit_hi_lo(sized(op::mult, op::dmult), op::mfhi);
    case UMulHigh: return emit_hi_lo(sized(op::multu, op::dmultu), op::mfhi);
    case UMulWide: emit_hi_lo(op::multu, op::mflo); return a_(op::mfhi, high_result());
    case Div: return emit_hi_lo(sized(op::div, op::ddiv), op::mflo);
    case Rem: return emit_hi_lo(sized(op::div, op::ddiv), op::mfhi);
    case UDiv: return emit_hi_lo(sized(op::divu, op::ddivu), op::mflo);
    case URem: return emit_hi_lo(sized(op::divu, op::ddivu), op::mfhi);
    case Abs:
      a_(sized(op::sra, op::dsra), at, left, bit_size(inst_->type) - 1);
      a_(op::xor_, to, left, at);
      return a_(subtract, to, to, at);
    case Min:
    case Max:
      return select(compare_integers(inst_->op == Min ? Cond::lt : Cond::gt, left, {input(1)}, at, false), left,
                    input(1));
    case And: return is_immediate(1) ? mask(to, left, immediate(1)) : a_(op::and_, to, left, input(1));
    case ExtractBits: return a_(sized(op::ext, op::dext), to, left, inst_->shifter.amount, inst_->detail);
    case Or: return emit_logic(op::or_, op::ori);
    case Xor: return emit_logic(op::xor_, op::xori);
    case Not: return a_(op::nor, to, left, zero);
    case Shl: return emit_shift(sized(op::sll, op::dsll), sized(op::sllv, op::dsllv));
    case Shr: return emit_shift(sized(op::sra, op::dsra), sized(op::srav, op::dsrav));
    case UShr: return emit_shift(sized(op::srl, op::dsrl), sized(op::srlv, op::dsrlv));
    case RotateLeft:
    case RotateRight: return emit_shift(sized(op::rotr, op::drotr), sized(op::rotrv, op::drotrv));
    case LeadingZeros: return a_(sized(op::clz, op::dclz), to, left);
    case TrailingZeros: return emit_trailing_zeros();
    case ByteSwap:
      a_(sized(op::wsbh, op::dsbh), to, left);
      return inst_->type == Type::I64 ? a_(op::dshd, to, to) : a_(op::rotr, to, to, 16);
    case Narrow:
      if (inst_->memory == MemoryType::I8 || inst_->memory == MemoryType::I16) {
        return a_(inst_->memory == MemoryType::I8 ? op::seb : op::seh, to, left);
      }
      return mask(to, left, inst_->memory == MemoryType::U8 ? UINT8_MAX : UINT16_MAX);
    case SignExtend: return a_.move(to, left);
    case IntToFloat:
      a_(sized(op::mtc1, op::dmtc1), left, to);
      return a_(result_type() == Type::F32 ? op::cvt_s : op::cvt_d, sized(Format::w, Format::l), to, to);
    default: HEXART_UNREACHABLE();
  }
}

void MipsEmitter::emit_logic(Binary by_register, Immediate by_constant) {
  is_immediate(1) ? a_(by_constant, result(), input(0), static_cast<int32_t>(immediate(1)))
                  : a_(by_register, result(), input(0), input(1));
}

// `bits` fit in 16, or are all the lowest ones.
void MipsEmitter::mask(Reg to, Reg from, int64_t bits) {
  if (is_uint16(bits)) return a_(op::andi, to, from, static_cast<int32_t>(bits));
  a_(sized(op::ext, op::dext), to, from, 0, std::countr_one(static_cast<uint64_t>(bits)));
}

void MipsEmitter::emit_shift(Shift by_constant, ShiftBy by_register) {
  const bool is_reversed = inst_->op == MachineOp::RotateLeft;
  if (is_immediate(1)) {
    const auto distance = static_cast<unsigned>(immediate(1));
    return a_(by_constant, result(), input(0), (is_reversed ? 0 - distance : distance) % bit_size(inst_->type));
  }
  if (is_reversed) a_(op::subu, at, zero, input(1));
  a_(by_register, result(), input(0), is_reversed ? Reg{at} : input(1));
}

void MipsEmitter::emit_hi_lo(HiLo operation, Fetch part) {
  a_(operation, input(0), input(1));
  a_(part, result());
}

// ~(x | -x) has a one for each trailing zero of x.
void MipsEmitter::emit_trailing_zeros() {
  a_(sized(op::subu, op::dsubu), at, zero, input(0));
  a_(op::nor, at, at, input(0));
  a_(sized(op::clz, op::dclz), at, at);
  a_.load_immediate(result(), bit_size(inst_->type));
  a_(op::subu, result(), result(), at);
}

// --- Floating point ---

void MipsEmitter::emit_bitcast() {
  const bool is_doubleword = byte_size(inst_->type) == 8 && abi_.is_64_bit;
  if (is_float(inst_->type)) {
    a_(is_doubleword ? op::dmfc1 : op::mfc1, result(), input(0));
    if (inst_->def_count == 2) a_(op::mfhc1, high_result(), input(0));
  } else {
    a_(is_doubleword ? op::dmtc1 : op::mtc1, input(0), result());
    if (inst_->input_count == 2) a_(op::mthc1, input(1), result());
  }
}

void MipsEmitter::emit_float() {
  using enum MachineOp;
  switch (inst_->op) {
    case Add: return a_(op::fadd, format(), result(), input(0), input(1));
    case Sub: return a_(op::fsub, format(), result(), input(0), input(1));
    case Mul: return a_(op::fmul, format(), result(), input(0), input(1));
    case Div: return a_(op::fdiv, format(), result(), input(0), input(1));
    case Min:
    case Max: return emit_float_min_max();
    case Neg: return a_(op::neg, format(), result(), input(0));
    case Abs: return a_(op::abs, format(), result(), input(0));
    case Sqrt: return a_(op::sqrt, format(), result(), input(0));
    case FloatToFloat: return a_(inst_->type == Type::F32 ? op::cvt_d : op::cvt_s, format(), result(), input(0));
    case FloatToInt: return emit_float_to_int();
    default: HEXART_UNREACHABLE();
  }
}

// With legacy NaNs the processor gives MAX for whatever is out of range, and MAX is the one value that adding 1 lowers.
void MipsEmitter::emit_float_to_int() {
  const bool is_long = result_type() == Type::I64;
  a_(is_long ? op::trunc_l : op::trunc_w, format(), kFloatScratch, input(0));
  a_(is_long ? op::dmfc1 : op::mfc1, result(), kFloatScratch);
  a_(is_long ? op::daddiu : op::addiu, at, result(), 1);
  a_(op::slt, at, at, result());
  code_.bind(defer({Test::ne, at}));
}

void MipsEmitter::correct_float_to_int() {
  load_constant(kFloatScratch, 0, inst_->type);
  a_(op::nor, at, result(), zero);
  a_.move_if(compare_floats(Cond::lt, input(0), kFloatScratch), result(), at);
  a_.move_if(compare_floats(Cond::ne, input(0), input(0)), result(), zero);
}

// A plain selection is right unless the operands are zeros or a NaN, all of which `c.ueq` calls equal.
void MipsEmitter::emit_float_min_max() {
  a_(op::c_ueq, format(), input(0), input(1));
  const CodeLabel done = defer(Test::of_fp(true));
  select(compare_floats(inst_->op == MachineOp::Min ? Cond::lt : Cond::gt, input(0), input(1)), input(0), input(1));
  code_.bind(done);
  held_address_.reset();
}

// Equal operands differ at most in the sign of zero, and the sum of unordered ones is a NaN.
void MipsEmitter::correct_float_min_max() {
  a_(op::fadd, format(), kFloatScratch, input(0), input(1));
  a_(op::c_un, format(), input(0), input(1));
  a_(inst_->type == Type::F32 ? op::mfc1 : op::mfhc1, at, input(0));
  a_(op::slt, at, at, zero);
  select({inst_->op == MachineOp::Min ? Test::ne : Test::eq, at}, input(0), input(1));
  a_.move_if(Test::of_fp(true), result(), kFloatScratch, format());
}

}  // namespace hexart::compiler::mips
