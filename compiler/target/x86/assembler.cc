#include "compiler/target/x86/assembler.h"

#include <algorithm>
#include <array>
#include <utility>

#include "libdexfile/base/check.h"

namespace hexart::compiler::x86 {
namespace {

constexpr uint8_t kAlways = 16;  // The branch kind of `jmp`; the others are condition codes.
constexpr unsigned kRex = 0x40;
constexpr unsigned kRexW = 8;
constexpr unsigned kRexR = 4;
constexpr unsigned kRexX = 2;
constexpr unsigned kRexB = 1;

constexpr Opcode plain(unsigned byte) { return {Prefix::none, OpcodeMap::plain, static_cast<uint8_t>(byte)}; }

template <typename Enum>
constexpr uint8_t field_of(Enum value) {
  return static_cast<uint8_t>(value);
}

bool fits_byte(int64_t value) { return std::in_range<int8_t>(value); }

int immediate_size_of(Size size) { return std::min<int>(field_of(size), 4); }

// The fourth bits of the register numbers, as REX has them.
unsigned extension_bits(uint8_t reg, const Rm& rm) {
  const auto high = [](uint8_t number, unsigned bit) { return (number & 8) != 0 ? bit : 0; };
  if (!rm.is_memory()) return high(reg, kRexR) | high(rm.number(), kRexB);
  return high(reg, kRexR) | high(rm.memory().index, kRexX) | high(rm.memory().base, kRexB);
}

uint32_t branch_size(uint32_t kind, int32_t distance) {
  if (fits_byte(distance - 2)) return 2;
  return kind == kAlways ? 5 : 6;
}

void write_branch(uint32_t kind, int32_t distance, std::span<uint8_t> out) {
  size_t at = 0;
  if (out.size() == 2) {
    out[at++] = kind == kAlways ? 0xeb : 0x70 + kind;
  } else if (kind == kAlways) {
    out[at++] = 0xe9;
  } else {
    out[at++] = 0x0f;
    out[at++] = 0x80 + kind;
  }
  for (auto rest = static_cast<uint32_t>(distance - out.size()); at < out.size(); rest >>= 8) out[at++] = rest;
}

void write_nops(std::span<uint8_t> out) {
  static constexpr std::array<std::array<uint8_t, 9>, 9> kNops = {{
      {0x90},
      {0x66, 0x90},
      {0x0f, 0x1f, 0x00},
      {0x0f, 0x1f, 0x40},
      {0x0f, 0x1f, 0x44},
      {0x66, 0x0f, 0x1f, 0x44},
      {0x0f, 0x1f, 0x80},
      {0x0f, 0x1f, 0x84},
      {0x66, 0x0f, 0x1f, 0x84},
  }};
  while (!out.empty()) {
    const size_t size = std::min(out.size(), kNops.size());
    std::copy_n(kNops[size - 1].begin(), size, out.begin());
    out = out.subspan(size);
  }
}

}  // namespace

const BranchFormat kBranchFormat = {branch_size, write_branch, write_nops};

void Assembler::prefixes_and_opcode(Opcode op, Size size, unsigned rex) {
  static constexpr std::array<uint8_t, 4> kPrefixBytes = {0, 0x66, 0xf3, 0xf2};
  if (size == Size::word) code_.emit8(0x66);
  if (op.prefix != Prefix::none) code_.emit8(kPrefixBytes[field_of(op.prefix)]);
  if (size == Size::qword) rex |= kRexW;
  if (rex != 0) {
    HEXART_CHECK(mode_ == Mode::bits64);
    code_.emit8(kRex | rex);
  }
  if (op.map != OpcodeMap::plain) code_.emit8(0x0f);
  if (op.map == OpcodeMap::x0f38) code_.emit8(0x38);
  if (op.map == OpcodeMap::x0f3a) code_.emit8(0x3a);
  code_.emit8(op.byte);
}

void Assembler::begin_access(const Rm& rm) {
  if (rm.memory().marker.is_valid()) code_.bind(rm.memory().marker);
  if (rm.memory().in_fs) code_.emit8(0x64);
}

void Assembler::modrm(uint8_t reg, const Rm& rm, int immediate_size, bool has_byte_offsets) {
  const auto triple = [this](unsigned top, unsigned middle, unsigned low) {
    code_.emit8(top << 6 | (middle & 7) << 3 | (low & 7));
  };
  if (!rm.is_memory()) return triple(3, reg, rm.number());

  // In ModRM, rsp announces a SIB byte; in SIB, it means no index. Without a displacement, rbp means no base.
  const Mem& mem = rm.memory();
  HEXART_CHECK(mem.index != rsp);
  const Gpr index = mem.index == no_gpr ? rsp : mem.index;
  if (mem.label.is_valid()) {
    HEXART_CHECK(mode_ == Mode::bits64);
    triple(0, reg, rbp);
    return code_.emit_difference(mem.label, code_.here(), mem.offset - 4 - immediate_size);
  }
  if (mem.base == no_gpr) {
    const bool needs_sib = mode_ == Mode::bits64 || mem.index != no_gpr;
    triple(0, reg, needs_sib ? rsp : rbp);
    if (needs_sib) triple(mem.shift, index, rbp);
    return code_.emit(mem.offset, 4);
  }
  const bool has_offset = mem.offset != 0 || (mem.base & 7) == rbp;
  const unsigned mod = !has_offset ? 0 : fits_byte(mem.offset) && (has_byte_offsets || mem.offset == 0) ? 1 : 2;
  const bool needs_sib = mem.index != no_gpr || (mem.base & 7) == rsp;
  triple(mod, reg, needs_sib ? rsp : mem.base);
  if (needs_sib) triple(mem.shift, index, mem.base);
  code_.emit(mem.offset, mod * mod);
}

void Assembler::legacy(Opcode op, Size size, uint8_t reg, const Rm& rm, unsigned bytes, int immediate_size) {
  const bool new_byte_register =
      ((bytes & byte_reg) != 0 && reg >= rsp) || ((bytes & byte_rm) != 0 && !rm.is_memory() && rm.number() >= rsp);
  begin_access(rm);
  prefixes_and_opcode(op, size, extension_bits(reg, rm) | (new_byte_register ? kRex : 0));
  modrm(reg, rm, immediate_size);
}

void Assembler::sized(Opcode byte_op, Size size, Gpr reg, const Rm& rm) {
  if (size == Size::byte) return legacy(byte_op, size, reg, rm, byte_reg | byte_rm);
  byte_op.byte |= 1;
  legacy(byte_op, size, reg, rm);
}

void Assembler::group(uint8_t byte_op, Size size, uint8_t field, const Rm& rm, int32_t immediate, int immediate_size) {
  const bool is_byte = size == Size::byte;
  legacy(plain(is_byte ? byte_op : byte_op | 1), size, field, rm, is_byte ? byte_rm : no_bytes, immediate_size);
  code_.emit(immediate, immediate_size);
}

void Assembler::register_in_opcode(Opcode op, Size size, Gpr reg) {
  op.byte |= reg & 7;
  prefixes_and_opcode(op, size, extension_bits(0, reg));
}

void Assembler::vex(Opcode op, Size size, uint8_t reg, uint8_t extra, const Rm& rm, int immediate_size, bool is_256) {
  begin_access(rm);
  const unsigned extensions = extension_bits(reg, rm);
  const unsigned tail = (~extra & 15U) << 3 | (is_256 ? 4 : 0) | field_of(op.prefix);
  if (op.map == OpcodeMap::x0f && size != Size::qword && (extensions & (kRexX | kRexB)) == 0) {
    code_.emit8(0xc5);
    code_.emit8((~extensions & kRexR) << 5 | tail);
  } else {
    code_.emit8(0xc4);
    code_.emit8((~extensions & 7) << 5 | field_of(op.map));
    code_.emit8((size == Size::qword ? 0x80 : 0) | tail);
  }
  code_.emit8(op.byte);
  modrm(reg, rm, immediate_size);
}

// Unmasked, and with the first 16 registers. A one-byte offset would be scaled by a size that depends on the
// instruction.
void Assembler::evex(VectorOpcode op, uint8_t reg, uint8_t extra, const Rm& rm, int immediate_size) {
  begin_access(rm);
  code_.emit8(0x62);
  code_.emit8((~extension_bits(reg, rm) & 7) << 5 | 0x10 | field_of(op.opcode.map));
  code_.emit8((op.w ? 0x80 : 0) | (~extra & 15U) << 3 | 4 | field_of(op.opcode.prefix));
  code_.emit8((field_of(op.type) - field_of(Type::V128)) << 5 | 8 | (op.masked ? 1 : 0));
  code_.emit8(op.opcode.byte);
  modrm(reg, rm, immediate_size, false);
}

void Assembler::vector(VectorOpcode op, Xmm reg, Xmm extra, const Rm& rm, std::optional<uint8_t> immediate) {
  const int immediate_size = immediate ? 1 : 0;
  if (op.evex) {
    evex(op, field_of(reg), field_of(extra), rm, immediate_size);
  } else {
    vex(op.opcode, op.w ? Size::qword : Size::dword, field_of(reg), field_of(extra), rm, immediate_size,
        op.type == Type::V256);
  }
  if (immediate) code_.emit8(*immediate);
}

void Assembler::mov(Size size, const Rm& dst, const Rm& src) {
  if (src.is_memory()) return sized(plain(0x8a), size, dst.gpr(), src);
  sized(plain(0x88), size, src.gpr(), dst);
}

void Assembler::mov_imm(Size size, const Rm& dst, int64_t value) {
  if (!dst.is_memory() && (size == Size::dword || (size == Size::qword && std::in_range<uint32_t>(value)))) {
    register_in_opcode(plain(0xb8), Size::dword, dst.gpr());
    code_.emit(value, 4);
  } else if (size != Size::qword || std::in_range<int32_t>(value)) {
    group(0xc6, size, 0, dst, static_cast<int32_t>(value), immediate_size_of(size));
  } else {
    HEXART_CHECK(!dst.is_memory());
    register_in_opcode(plain(0xb8), size, dst.gpr());
    code_.emit(value, 8);
  }
}

void Assembler::movzx(Size from, Gpr dst, const Rm& src) {
  const bool is_byte = from == Size::byte;
  legacy(op::escaped(is_byte ? 0xb6 : 0xb7), Size::dword, dst, src, is_byte ? byte_rm : no_bytes);
}

void Assembler::movsx(Size to, Size from, Gpr dst, const Rm& src) {
  if (from == Size::dword) return legacy(plain(0x63), to, dst, src);
  const bool is_byte = from == Size::byte;
  legacy(op::escaped(is_byte ? 0xbe : 0xbf), to, dst, src, is_byte ? byte_rm : no_bytes);
}

void Assembler::lea(Size size, Gpr dst, const Mem& src) { legacy(plain(0x8d), size, dst, src); }

void Assembler::cmov(Cc cc, Size size, Gpr dst, const Rm& src) {
  legacy(op::escaped(0x40 + field_of(cc)), size, dst, src);
}

void Assembler::setcc(Cc cc, const Rm& dst) { legacy(op::escaped(0x90 + field_of(cc)), Size::byte, 0, dst, byte_rm); }

void Assembler::push(Gpr reg) { register_in_opcode(plain(0x50), Size::dword, reg); }

void Assembler::pop(Gpr reg) { register_in_opcode(plain(0x58), Size::dword, reg); }

void Assembler::alu(Alu op, Size size, const Rm& dst, const Rm& src) {
  if (src.is_memory()) return sized(plain(field_of(op) * 8 + 2), size, dst.gpr(), src);
  sized(plain(field_of(op) * 8), size, src.gpr(), dst);
}

void Assembler::alu_imm(Alu op, Size size, const Rm& dst, int32_t value) {
  if (size != Size::byte && fits_byte(value)) return group(0x82, size, field_of(op), dst, value, 1);
  group(0x80, size, field_of(op), dst, value, immediate_size_of(size));
}

void Assembler::test(Size size, const Rm& left, Gpr right) { sized(plain(0x84), size, right, left); }

void Assembler::test_imm(Size size, const Rm& left, int32_t value) {
  group(0xf6, size, 0, left, value, immediate_size_of(size));
}

void Assembler::unary(Unary op, Size size, const Rm& operand) { group(0xf6, size, field_of(op), operand); }

void Assembler::binary(Opcode op, Size size, Gpr dst, const Rm& src) { legacy(op, size, dst, src); }

void Assembler::imul_imm(Size size, Gpr dst, const Rm& src, int32_t value) {
  const int immediate_size = fits_byte(value) ? 1 : 4;
  legacy(plain(fits_byte(value) ? 0x6b : 0x69), size, dst, src, no_bytes, immediate_size);
  code_.emit(value, immediate_size);
}

void Assembler::shift_by_cl(Shift op, Size size, const Rm& operand) { group(0xd2, size, field_of(op), operand); }

void Assembler::shift_imm(Shift op, Size size, const Rm& operand, uint8_t count) {
  if (count == 1) return group(0xd0, size, field_of(op), operand);
  group(0xc0, size, field_of(op), operand, count, 1);
}

void Assembler::bswap(Size size, Gpr reg) { register_in_opcode(op::escaped(0xc8), size, reg); }

void Assembler::extend_accumulator(Size size) { prefixes_and_opcode(plain(0x99), size, 0); }

void Assembler::andn(Size size, Gpr dst, Gpr inverted, const Rm& src) {
  vex({Prefix::none, OpcodeMap::x0f38, 0xf2}, size, dst, inverted, src);
}

void Assembler::blsr(Size size, Gpr dst, const Rm& src) {
  vex({Prefix::none, OpcodeMap::x0f38, 0xf3}, size, 1, dst, src);
}

void Assembler::shiftx(Shift op, Size size, Gpr dst, const Rm& src, Gpr count) {
  HEXART_CHECK(op != Shift::rol && op != Shift::ror);
  const Prefix prefix = op == Shift::shl ? Prefix::x66 : op == Shift::shr ? Prefix::xf2 : Prefix::xf3;
  vex({prefix, OpcodeMap::x0f38, 0xf7}, size, dst, count, src);
}

void Assembler::rorx(Size size, Gpr dst, const Rm& src, uint8_t count) {
  vex({Prefix::xf2, OpcodeMap::x0f3a, 0xf0}, size, dst, 0, src, 1);
  code_.emit8(count);
}

void Assembler::xchg(Size size, const Rm& left, Gpr right) { sized(plain(0x86), size, right, left); }

void Assembler::xadd(Size size, const Mem& dst, Gpr src) { sized(op::escaped(0xc0), size, src, dst); }

void Assembler::cmpxchg(Size size, const Mem& dst, Gpr src) { sized(op::escaped(0xb0), size, src, dst); }

void Assembler::sse(Opcode op, const Rm& reg, const Rm& rm, Size integer) {
  if (avx_) return vex(op, integer, reg.number(), 0, rm);
  legacy(op, integer, reg.number(), rm);
}

void Assembler::sse(Opcode op, Xmm dst, Xmm left, const Rm& right, Size integer) {
  if (avx_) return vex(op, integer, field_of(dst), field_of(left), right);
  HEXART_CHECK(dst == left);
  legacy(op, integer, field_of(dst), right);
}

void Assembler::shift_lanes(Shift op, Size lane, Xmm reg, uint8_t count) {
  const Opcode group = op::escaped(lane == Size::qword ? 0x73 : 0x72, Prefix::x66);
  const uint8_t field = op == Shift::shl ? 6 : 2;
  avx_ ? vex(group, Size::dword, field, field_of(reg), reg) : legacy(group, Size::dword, field, reg);
  code_.emit8(count);
}

void Assembler::fstp(Size size, const Mem& dst) {
  legacy(plain(size == Size::qword ? 0xdd : 0xd9), Size::dword, 3, dst);
}

void Assembler::round(Size size, Xmm dst, Xmm src, Rounding rounding) {
  const Opcode op = {Prefix::x66, OpcodeMap::x0f3a, static_cast<uint8_t>(size == Size::qword ? 0x0b : 0x0a)};
  sse(op, dst, avx_ ? src : dst, src);
  constexpr uint8_t kNoInexactException = 8;
  code_.emit8(field_of(rounding) | kNoInexactException);
}

void Assembler::fmadd231(Size size, Xmm sum, Xmm left, const Rm& right) {
  vex({Prefix::x66, OpcodeMap::x0f38, 0xb9}, size, field_of(sum), field_of(left), right);
}

void Assembler::jmp(CodeLabel target) { code_.emit_branch(kAlways, target); }

void Assembler::jcc(Cc cc, CodeLabel target) { code_.emit_branch(field_of(cc), target); }

void Assembler::jmp(const Rm& target) { legacy(plain(0xff), Size::dword, 4, target); }

void Assembler::call(CodeLabel target) {
  code_.emit8(0xe8);
  code_.emit_difference(target, code_.here(), -4);
}

// Processors do not count a call of the next instruction among those that will return.
void Assembler::load_address(Gpr dst, CodeLabel label) {
  if (mode_ == Mode::bits64) return lea(Size::qword, dst, Mem{.label = label});
  const CodeLabel next = code_.new_label();
  call(next);
  code_.bind(next);
  pop(dst);
  legacy(plain(0x81), Size::dword, field_of(Alu::add), dst);
  code_.emit_difference(label, next);
}

void Assembler::call(const Rm& target) { legacy(plain(0xff), Size::dword, 2, target); }

}  // namespace hexart::compiler::x86
