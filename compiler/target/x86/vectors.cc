// Vector instructions, from AVX2 on.
#include <array>

#include "compiler/target/x86/emitter.h"
#include "compiler/target/x86/x86.h"

namespace hexart::compiler::x86 {
namespace {

constexpr Opcode kAbsent = {};

constexpr Opcode packed(uint8_t byte) { return op::escaped(byte, Prefix::x66); }
constexpr Opcode packed38(uint8_t byte) { return {Prefix::x66, OpcodeMap::x0f38, byte}; }

// By the log2 of the size of an integer lane. Neg, Not and the float form of Abs have the op that does their work.
std::array<Opcode, 4> integer_opcodes(Op op) {
  switch (op) {
    case Op::Add: return {packed(0xfc), packed(0xfd), packed(0xfe), packed(0xd4)};
    case Op::Neg:
    case Op::Sub: return {packed(0xf8), packed(0xf9), packed(0xfa), packed(0xfb)};
    case Op::Mul: return {kAbsent, packed(0xd5), packed38(0x40), packed38(0x40)};
    case Op::Min: return {packed38(0x38), packed(0xea), packed38(0x39), packed38(0x39)};
    case Op::Max: return {packed38(0x3c), packed(0xee), packed38(0x3d), packed38(0x3d)};
    case Op::Abs: return {packed38(0x1c), packed38(0x1d), packed38(0x1e), packed38(0x1f)};
    case Op::And: return {packed(0xdb), packed(0xdb), packed(0xdb), packed(0xdb)};
    case Op::Or: return {packed(0xeb), packed(0xeb), packed(0xeb), packed(0xeb)};
    case Op::Not:
    case Op::Xor: return {packed(0xef), packed(0xef), packed(0xef), packed(0xef)};
    case Op::Shl:
    case Op::UShr: return {kAbsent, packed(0x71), packed(0x72), packed(0x73)};
    case Op::Shr: return {kAbsent, packed(0x71), packed(0x72), packed(0x72)};
    case Op::Broadcast: return {packed38(0x78), packed38(0x79), packed38(0x58), packed38(0x59)};
    default: return {};
  }
}

Opcode float_opcode(Op op, MemoryType lane) {
  const Prefix prefix = lane == MemoryType::F64 ? Prefix::x66 : Prefix::none;
  switch (op) {
    case Op::Sqrt: return op::escaped(0x51, prefix);
    case Op::Abs: return op::escaped(0x54, prefix);
    case Op::Xor:
    case Op::Neg: return op::escaped(0x57, prefix);
    case Op::Add: return op::escaped(0x58, prefix);
    case Op::Mul: return op::escaped(0x59, prefix);
    case Op::Sub: return op::escaped(0x5c, prefix);
    case Op::Min: return op::escaped(0x5d, prefix);
    case Op::Div: return op::escaped(0x5e, prefix);
    case Op::Max: return op::escaped(0x5f, prefix);
    case Op::Or: return op::escaped(0x56, prefix);
    case Op::Round: return {Prefix::x66, OpcodeMap::x0f3a, static_cast<uint8_t>(lane == MemoryType::F64 ? 0x09 : 0x08)};
    case Op::Fma: return packed38(0xb8);
    case Op::Broadcast: return integer_opcodes(op)[log2_size(lane)];
    default: return kAbsent;
  }
}

// Its opcode is `kAbsent` if there is no such instruction.
VectorOpcode vector_opcode(Op op, Type type, MemoryType lane) {
  const bool has_floats = is_float(value_type(lane));
  const bool is_new_in_avx512 =
      lane == MemoryType::I64 && (op == Op::Mul || op == Op::Min || op == Op::Max || op == Op::Abs || op == Op::Shr);
  const bool evex = type == Type::V512 || is_new_in_avx512;
  return {has_floats ? float_opcode(op, lane) : integer_opcodes(op)[log2_size(lane)], type,
          byte_size(lane) == 8 && (evex || op == Op::Fma), evex};
}

// The low digit of the opcodes that convert between two sizes of lane.
uint8_t resizing_code(MemoryType narrow, MemoryType wide) {
  constexpr std::array<uint8_t, 3> kFirstCode = {0, 3, 5};
  return kFirstCode[log2_size(narrow)] + log2_size(wide) - log2_size(narrow) - 1;
}

constexpr uint8_t kSignExtendLanes = 0x20;
constexpr uint8_t kZeroExtendLanes = 0x30;
constexpr uint8_t kTruncateLanes = 0x30;
constexpr uint8_t kNoInexactException = 8;

VectorOpcode whole(Opcode opcode, Type type) { return {opcode, type, false, type == Type::V512}; }

}  // namespace

bool supports_vector(Op op, Type type, MemoryType lane, Features features) {
  if (!features.avx2 || (type == Type::V512 && !features.avx512)) return false;
  if (op == Op::Load || op == Op::Store || op == Op::Phi) return true;
  if (op == Op::TruncateLanes) return features.avx512;
  if (op == Op::LaneIndex || op == Op::ExtendLanes || op == Op::SelectLanes) return is_integer(value_type(lane));
  if (op == Op::Reduce) return lane == MemoryType::I32 || lane == MemoryType::I64;
  // The IR has no logic on floats; those opcodes serve the minimum and the maximum.
  if ((op == Op::Or || op == Op::Xor) && is_float(value_type(lane))) return false;
  const VectorOpcode encoding = vector_opcode(op, type, lane);
  return encoding.opcode.byte != kAbsent.byte && (!encoding.evex || features.avx512) && (op != Op::Fma || features.fma);
}

void X86Emitter::move_vector(Type type, const Rm& to, const Rm& from) {
  if (!to.is_memory()) return a_.vector(whole(op::movups_load, type), to.xmm(), kNoXmm, from);
  if (from.is_memory()) move_vector(type, abi_.float_scratch, from);
  a_.vector(whole(op::movups_store, type), from.is_memory() ? abi_.float_scratch : from.xmm(), kNoXmm, to);
}

void X86Emitter::broadcast(Type type, Xmm to, const Rm& from) {
  a_.vector(vector_opcode(Op::Broadcast, type, inst_->memory), to, kNoXmm, from);
}

void X86Emitter::emit_vector() {
  const auto op = static_cast<Op>(inst_->op);
  const Type type = inst_->type;
  if (op == Op::Store) return move_vector(type, address(), xmm(input(0)));
  if (op == Op::Reduce) return emit_reduce();
  const Xmm to = xmm(result());
  const VectorOpcode encoding = vector_opcode(op, type, inst_->memory);
  const bool has_floats = is_float(value_type(inst_->memory));
  const uint64_t sign = uint64_t{1} << (8 * byte_size(inst_->memory) - 1);
  const auto apply_constant = [&](uint64_t bits) {
    broadcast(type, abi_.float_scratch, literal(static_cast<int64_t>(bits)));
    a_.vector(encoding, to, abi_.float_scratch, rm(input(0)));
  };
  // A distance in a register has a row of opcodes for each kind of shift, in the columns of the others.
  const auto shift = [&](uint8_t field, uint8_t row) {
    if (is_immediate(1)) return a_.vector(encoding, Xmm{field}, to, rm(input(0)), immediate(1));
    a_.sse(op::movd_load, abi_.float_scratch, gpr(input(1)), Size::dword);
    VectorOpcode by_register = encoding;
    by_register.opcode.byte = row | (encoding.opcode.byte & 0xf);
    a_.vector(by_register, to, xmm(input(0)), abi_.float_scratch);
  };
  switch (op) {
    case Op::Load: return move_vector(type, to, address());
    case Op::LaneIndex: return emit_lane_index();
    case Op::ExtendLanes:
    case Op::TruncateLanes: return emit_resize_lanes();
    case Op::SelectLanes: return emit_select_lanes();
    case Op::Broadcast:
      if (is_float(type) || !input(0).location.is_reg()) return broadcast(type_of(result()), to, rm(input(0)));
      a_.sse(op::movd_load, to, gpr(input(0)), size());
      return broadcast(type_of(result()), to, to);
    case Op::Neg: return apply_constant(has_floats ? sign : 0);
    case Op::Not: return apply_constant(UINT64_MAX);
    case Op::Abs:
      if (has_floats) return apply_constant(sign - 1);
      [[fallthrough]];
    case Op::Sqrt: return a_.vector(encoding, to, kNoXmm, rm(input(0)));
    case Op::Shl: return shift(6, 0xf0);
    case Op::Shr: return shift(4, 0xe0);
    case Op::UShr: return shift(2, 0xd0);
    case Op::Round: return a_.vector(encoding, to, kNoXmm, xmm(input(0)), inst_->detail | kNoInexactException);
    case Op::Min:
    case Op::Max: return has_floats ? emit_float_lanes_min_max() : a_.vector(encoding, to, xmm(input(0)), rm(input(1)));
    case Op::Fma: copy_to_result(input(2)); [[fallthrough]];
    default: return a_.vector(encoding, to, xmm(input(0)), rm(input(1)));
  }
}

// For zeros or a NaN the instructions give their second operand, so both orders are tried. The union of the bits is a
// NaN or the negative zero; for a maximum, subtracting the bits that differ makes that zero positive.
void X86Emitter::emit_float_lanes_min_max() {
  const auto apply = [&](Op op, Xmm to, Xmm left, Xmm right) {
    a_.vector(vector_opcode(op, inst_->type, inst_->memory), to, left, right);
  };
  const auto op = static_cast<Op>(inst_->op);
  const Xmm to = xmm(result());
  const Xmm other = abi_.float_scratch;
  apply(op, other, xmm(input(0)), xmm(input(1)));
  apply(op, to, xmm(input(1)), xmm(input(0)));
  if (op == Op::Min) return apply(Op::Or, to, to, other);
  apply(Op::Xor, to, to, other);
  apply(Op::Or, other, other, to);
  apply(Op::Sub, to, other, to);
}

void X86Emitter::emit_lane_index() {
  const VectorOpcode load_low_half = whole(op::escaped(0x7e, Prefix::xf3), Type::V128);
  const VectorOpcode load_high_half = whole(op::escaped(0x16, Prefix::none), Type::V128);
  const Xmm to = xmm(result());
  a_.vector(load_low_half, to, kNoXmm, literal(0x0706050403020100));
  a_.vector(load_high_half, to, to, literal(0x0f0e0d0c0b0a0908));
  const Opcode extend = packed38(kZeroExtendLanes + resizing_code(MemoryType::I8, MemoryType::I32));
  a_.vector(whole(extend, inst_->type), to, kNoXmm, to);
}

void X86Emitter::emit_resize_lanes() {
  const auto from = static_cast<MemoryType>(inst_->detail);
  if (inst_->op == MachineOp::TruncateLanes) {
    const auto byte = static_cast<uint8_t>(kTruncateLanes + resizing_code(inst_->memory, from));
    return a_.vector({{Prefix::xf3, OpcodeMap::x0f38, byte}, inst_->type, false, true}, xmm(input(0)), kNoXmm,
                     xmm(result()));
  }
  const uint8_t group = from == MemoryType::U8 || from == MemoryType::U16 ? kZeroExtendLanes : kSignExtendLanes;
  a_.vector(whole(packed38(group + resizing_code(from, inst_->memory)), type_of(result())), xmm(result()), kNoXmm,
            xmm(input(0)));
}

// Only "equal" and "greater" exist. Their outcome is a vector, or with AVX-512 the mask register k1.
void X86Emitter::emit_select_lanes() {
  constexpr std::array kEqual = {packed(0x74), packed(0x75), packed(0x76), packed38(0x29)};
  constexpr std::array kGreater = {packed(0x64), packed(0x65), packed(0x66), packed38(0x37)};
  const bool negated = inst_->cond == Cond::ne || inst_->cond == Cond::le || inst_->cond == Cond::ge;
  const Cond cond = negated ? compiler::negate(inst_->cond, Type::I32) : inst_->cond;
  const Xmm left = xmm(input(cond == Cond::lt ? 1 : 0));
  const Xmm right = xmm(input(cond == Cond::lt ? 0 : 1));
  const Xmm if_set = xmm(input(negated ? 3 : 2));
  const Xmm if_clear = xmm(input(negated ? 2 : 3));
  const unsigned size = log2_size(inst_->memory);
  const Opcode test = (cond == Cond::eq ? kEqual : kGreater)[size];
  if (inst_->type == Type::V512) {
    a_.vector({test, Type::V512, size == 3, true}, Xmm{1}, left, right);
    a_.vector({packed38(size < 2 ? 0x66 : 0x64), Type::V512, size % 2 == 1, true, true}, xmm(result()), if_clear,
              if_set);
  } else {
    a_.vector({test, inst_->type}, abi_.float_scratch, left, right);
    a_.vector({{Prefix::x66, OpcodeMap::x0f3a, 0x4c}, inst_->type}, xmm(result()), if_clear, if_set,
              static_cast<uint8_t>(abi_.float_scratch) << 4);
  }
}

// Combines the upper half with the lower, until one lane is left.
void X86Emitter::emit_reduce() {
  const MemoryType lane = inst_->memory;
  Xmm partial = xmm(input(0));
  const auto combine = [&](Type type) {
    const Xmm sum = xmm(inst_->temps()[0]);
    a_.vector(vector_opcode(static_cast<Op>(inst_->detail), type, lane), sum, partial, abi_.float_scratch);
    partial = sum;
  };
  if (inst_->type == Type::V512) {
    a_.vector(op::extract_256, partial, kNoXmm, abi_.float_scratch, 1);
    combine(Type::V256);
  }
  if (inst_->type != Type::V128) {
    a_.vector(op::extract_128, partial, kNoXmm, abi_.float_scratch, 1);
    combine(Type::V128);
  }
  a_.vector(op::pshufd, abi_.float_scratch, kNoXmm, partial, 0b1110);
  combine(Type::V128);
  if (lane == MemoryType::I32) {
    a_.vector(op::pshufd, abi_.float_scratch, kNoXmm, partial, 0b01);
    combine(Type::V128);
  }
  a_.sse(op::movd_store, partial, gpr(result()), size_of(lane));
}

// C++ uses the legacy SSE encoding, which some processors run slowly while the registers' upper halves are in use.
void X86Emitter::leave_wide_vectors() {
  if (function_.widest_type > Type::V128) a_.vzeroupper();
}

}  // namespace hexart::compiler::x86
