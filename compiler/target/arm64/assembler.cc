#include "compiler/target/arm64/assembler.h"

#include <bit>
#include <cstdlib>

#include "libdexfile/base/check.h"

namespace hexart::compiler::arm64 {
namespace {

constexpr int32_t kInstructionSize = 4;
constexpr uint32_t kNop = 0xd503201f;
constexpr uint32_t kMovn = 0x12800000;
constexpr uint32_t kMovz = 0x52800000;
constexpr uint32_t kMovk = 0x72800000;
constexpr uint32_t kBranch = 0x14000000;
constexpr uint32_t kBranchWithLink = 0x94000000;
constexpr uint32_t kBranchOnFlags = 0x54000000;
constexpr uint32_t kBranchOnZero = 0x34000000;
constexpr uint32_t kBranchOnBit = 0x36000000;
constexpr uint32_t kWhenNotZero = 1 << 24;

template <typename T>
constexpr uint32_t field(T value, unsigned lowest = 0) {
  return static_cast<uint32_t>(value) << lowest;
}

constexpr uint32_t signed_field(int64_t value, unsigned width, unsigned lowest) {
  return field(value & ((1 << width) - 1), lowest);
}

constexpr bool fits_signed(int64_t value, unsigned width) { return value >> (width - 1) == value >> 63; }

// The register fields, where all instructions have them.
constexpr uint32_t rd(auto reg) { return field(reg) & 31; }
constexpr uint32_t rn(auto reg) { return rd(reg) << 5; }
constexpr uint32_t ra(auto reg) { return rd(reg) << 10; }
constexpr uint32_t rm(auto reg) { return rd(reg) << 16; }

constexpr uint32_t core_size(Size size) { return field(size == Size::x, 31); }
constexpr uint32_t float_size(Size size) { return field(size == Size::x, 22); }
constexpr uint32_t bitfield_size(Size size) { return core_size(size) | float_size(size); }

int64_t value_in(Size size, int64_t value) { return size == Size::x ? value : static_cast<int32_t>(value); }
bool is_logical(Alu op) { return (field(op) & 1 << 24) == 0; }

// A logical immediate repeats an element of 2 to 64 bits, which is a rotated run of ones. The result is N:immr:imms.
std::optional<uint32_t> encode_logical(int64_t value, Size size) {
  const uint64_t bits = size == Size::x ? value : static_cast<uint32_t>(value) * uint64_t{0x1'0000'0001};
  if (bits == 0 || bits == UINT64_MAX) return std::nullopt;
  const int run_start = std::countr_zero(bits & ~std::rotl(bits, 1));
  const uint64_t aligned = std::rotr(bits, run_start);
  const int ones = std::countr_one(aligned);
  const int period = ones + std::countl_zero(aligned);
  if (std::rotr(bits, period) != bits) return std::nullopt;
  return field(period == 64, 12) | field(-run_start & (period - 1), 6) | signed_field(-2 * period | (ones - 1), 6, 0);
}

bool is_scaled_offset(int64_t offset, Size size) {
  return offset >= 0 && offset % bytes_in(size) == 0 && offset / bytes_in(size) < 4096;
}

// --- Branches, whose kind is the instruction without its offset ---

bool is_unconditional(uint32_t branch) { return (branch & 0x7c000000) == kBranch; }

unsigned offset_width(uint32_t branch) {
  if (is_unconditional(branch)) return 26;
  return (branch & 0x7e000000) == kBranchOnBit ? 14 : 19;
}

void write_word(uint32_t word, std::span<uint8_t> out) {
  for (int i = 0; i < kInstructionSize; ++i) out[i] = static_cast<uint8_t>(word >> (8 * i));
}

uint32_t branch_size(uint32_t branch, int32_t distance) {
  return fits_signed(distance / kInstructionSize, offset_width(branch)) ? kInstructionSize : 2 * kInstructionSize;
}

void write_branch(uint32_t branch, int32_t distance, std::span<uint8_t> out) {
  if (out.size() == kInstructionSize) {
    const unsigned lowest = is_unconditional(branch) ? 0 : 5;
    return write_word(branch | signed_field(distance / kInstructionSize, offset_width(branch), lowest), out);
  }
  HEXART_CHECK(!is_unconditional(branch));
  const uint32_t opposite = branch ^ ((branch & 0xff000000) == kBranchOnFlags ? 1 : kWhenNotZero);
  write_branch(opposite, 2 * kInstructionSize, out.first(kInstructionSize));
  write_branch(kBranch, distance - kInstructionSize, out.last(kInstructionSize));
}

void pad(std::span<uint8_t> out) {
  for (size_t at = 0; at < out.size(); at += kInstructionSize) write_word(kNop, out.subspan(at));
}

}  // namespace

const BranchFormat kBranchFormat = {branch_size, write_branch, pad};

bool is_add_immediate(int64_t value, Size size) {
  value = value_in(size, value);
  if (value == INT64_MIN) return false;
  const int64_t magnitude = std::abs(value);
  return (magnitude & ~0xfff) == 0 || (magnitude & ~0xfff000) == 0;
}

bool is_logical_immediate(int64_t value, Size size) { return encode_logical(value, size).has_value(); }
bool is_float_immediate(int64_t bits, Size size) { return encode_float_immediate(bits, size == Size::x).has_value(); }
bool is_access_offset(int64_t offset, Size size) { return is_scaled_offset(offset, size) || fits_signed(offset, 9); }

void Assembler::emit(uint32_t word) {
  code_.emit(word, kInstructionSize);
  pairable_.reset();
}

// --- Integers ---

void Assembler::alu(Alu op, Size size, Gpr to, Gpr left, Gpr right, Shift shift, unsigned amount) {
  if (to == sp || left == sp) return alu(op, size, to, left, right, Extend::uxtx, amount);
  emit(field(op) | core_size(size) | field(shift, 22) | rm(right) | field(amount, 10) | rn(left) | rd(to));
}

void Assembler::alu(Alu op, Size size, Gpr to, Gpr left, Gpr right, Extend extend, unsigned amount) {
  emit(field(op) | core_size(size) | 1 << 21 | rm(right) | field(extend, 13) | field(amount, 10) | rn(left) | rd(to));
}

void Assembler::alu_imm(Alu op, Size size, Gpr to, Gpr left, int64_t value) {
  const uint32_t common = (field(op) & 0x60000000) | core_size(size) | rn(left) | rd(to);
  if (is_logical(op)) return emit(0x12000000 | common | field(encode_logical(value, size).value(), 10));
  HEXART_CHECK(is_add_immediate(value, size));
  value = value_in(size, value);
  const int64_t magnitude = std::abs(value);
  const uint32_t operand = magnitude < 4096 ? field(magnitude, 10) : 1 << 22 | field(magnitude >> 12, 10);
  emit(0x11000000 | (common ^ field(value < 0, 30)) | operand);
}

void Assembler::binary(Binary op, Size size, Gpr to, Gpr left, Gpr right) {
  emit(field(op) | core_size(size) | rm(right) | rn(left) | rd(to));
}

void Assembler::unary(Unary op, Size size, Gpr to, Gpr from) {
  emit(field(op) | core_size(size) | field(op == Unary::rev && size == Size::x, 10) | rn(from) | rd(to));
}

void Assembler::accumulate(Accumulate op, Size size, Gpr to, Gpr left, Gpr right, Gpr start) {
  emit(field(op) | core_size(size) | rm(right) | ra(start) | rn(left) | rd(to));
}

void Assembler::shift(Shift shift, Size size, Gpr to, Gpr from, Gpr amount) {
  emit(0x1ac02000 | core_size(size) | rm(amount) | field(shift, 10) | rn(from) | rd(to));
}

void Assembler::shift_imm(Shift shift, Size size, Gpr to, Gpr from, unsigned amount) {
  const unsigned top = bits_in(size) - 1;
  const uint32_t common = bitfield_size(size) | rn(from) | rd(to);
  switch (shift) {
    case Shift::lsl: return emit(field(Bitfield::ubfx) | common | field(-amount & top, 16) | field(top - amount, 10));
    case Shift::lsr: return extract(Bitfield::ubfx, size, to, from, amount, top + 1 - amount);
    case Shift::asr: return extract(Bitfield::sbfx, size, to, from, amount, top + 1 - amount);
    case Shift::ror: return emit(0x13800000 | common | rm(from) | field(amount, 10));
  }
}

void Assembler::extract(Bitfield op, Size size, Gpr to, Gpr from, unsigned lowest, unsigned width) {
  emit(field(op) | bitfield_size(size) | field(lowest, 16) | field(lowest + width - 1, 10) | rn(from) | rd(to));
}

void Assembler::choose(Choice op, Size size, Gpr to, Gpr if_true, Gpr if_false, Cc cc) {
  emit(field(op) | core_size(size) | rm(if_false) | field(cc, 12) | rn(if_true) | rd(to));
}

void Assembler::mov(Size size, Gpr to, Gpr from) {
  to == sp || from == sp ? alu_imm(Alu::add, size, to, from, 0) : alu(Alu::orr, size, to, zr, from);
}

void Assembler::move_wide(uint32_t opcode, Size size, Gpr to, uint16_t value, unsigned part) {
  emit(opcode | core_size(size) | field(part, 21) | field(value, 5) | rd(to));
}

// The first instruction fills the other 16-bit parts with zeros or with ones, whichever leaves fewer to write.
void Assembler::mov_imm(Size size, Gpr to, int64_t value) {
  const unsigned parts = bits_in(size) / 16;
  const auto part = [value](unsigned index) { return static_cast<uint16_t>(value >> (16 * index)); };
  const auto parts_unlike = [&](uint16_t filler) {
    unsigned set = 0;
    for (unsigned i = 0; i < parts; ++i) set |= field(part(i) != filler, i);
    return set;
  };
  const uint16_t filler = std::popcount(parts_unlike(UINT16_MAX)) < std::popcount(parts_unlike(0)) ? UINT16_MAX : 0;
  const unsigned needed = parts_unlike(filler);
  if (std::popcount(needed) > 1 && is_logical_immediate(value, size)) return alu_imm(Alu::orr, size, to, zr, value);

  const unsigned first = needed == 0 ? 0 : std::countr_zero(needed);
  move_wide(filler == 0 ? kMovz : kMovn, size, to, part(first) ^ filler, first);
  for (unsigned i = first + 1; i < parts; ++i) {
    if (part(i) != filler) move_wide(kMovk, size, to, part(i), i);
  }
}

void Assembler::add_offset(Gpr to, Gpr from, int64_t offset) {
  const int64_t low = offset % 4096;
  if (is_add_immediate(offset, Size::x)) {
    alu_imm(Alu::add, Size::x, to, from, offset);
  } else if (is_add_immediate(offset - low, Size::x)) {
    alu_imm(Alu::add, Size::x, to, from, offset - low);
    alu_imm(Alu::add, Size::x, to, to, low);
  } else {
    HEXART_CHECK(to != from && to != sp);
    mov_imm(Size::x, to, offset);
    alu(Alu::add, Size::x, to, from, to);
  }
}

void Assembler::adr(Gpr to, int32_t distance) {
  emit(0x10000000 | signed_field(distance, 2, 29) | signed_field(distance >> 2, 19, 5) | rd(to));
}

// --- Memory ---

void Assembler::access(Direction direction, Datum datum, const Mem& at) {
  const Size size = datum.size;
  const bool has_high_opcode = direction == Direction::load_signed || size == Size::q;
  const bool has_low_opcode = direction == Direction::load || (direction == Direction::load_signed && size != Size::w);
  const uint32_t common = 0x38000000 | field(size, 30) | field(datum.is_float, 26) | field(has_high_opcode, 23) |
                          field(has_low_opcode, 22) | rn(at.base) | rd(datum.number);
  if (at.index != zr) return emit(common | 0x00206800 | rm(at.index) | field(at.scales_index, 12));
  if (is_scaled_offset(at.offset, size)) return emit(common | 1 << 24 | field(at.offset / bytes_in(size), 10));
  HEXART_CHECK(is_access_offset(at.offset, size));
  emit(common | signed_field(at.offset, 9, 12));
}

void Assembler::access_or_pair(Direction direction, Datum datum, const Mem& at) {
  const bool may_pair = direction != Direction::load_signed && datum.size >= Size::w && at.index == zr;
  const LoneAccess next{direction, datum, at};
  if (may_pair && pairable_ && code_.open_size() != 0 && try_to_pair(*pairable_, next)) return;
  access(direction, datum, at);
  if (may_pair) pairable_ = next;
}

bool Assembler::try_to_pair(const LoneAccess& first, const LoneAccess& second) {
  const int32_t step = bytes_in(first.datum.size);
  if (first.direction != second.direction || first.datum.size != second.datum.size ||
      first.datum.is_float != second.datum.is_float || first.at.base != second.at.base ||
      std::abs(first.at.offset - second.at.offset) != step) {
    return false;
  }
  const bool changes_base = !first.datum.is_float && first.datum.number == first.at.base;
  if (first.direction == Direction::load && (changes_base || first.datum.number == second.datum.number)) return false;
  const LoneAccess low = first.at.offset < second.at.offset ? first : second;
  const LoneAccess high = first.at.offset < second.at.offset ? second : first;
  if (low.at.offset % step != 0 || !fits_signed(low.at.offset / step, 7)) return false;
  code_.take_back(kInstructionSize);
  pair(low.direction, low.datum, high.datum, low.at.base, low.at.offset);
  return true;
}

void Assembler::pair(Direction direction, Datum low, Datum high, Gpr base, int32_t offset, Indexing indexing) {
  const uint32_t size = low.is_float ? field(field(low.size) - field(Size::w), 30) | 1 << 26 : core_size(low.size);
  emit(0x28000000 | size | field(indexing, 23) | field(direction == Direction::load, 22) |
       signed_field(offset / bytes_in(low.size), 7, 15) | ra(high.number) | rn(base) | rd(low.number));
}

void Assembler::ordered(Ordered op, Size size, Gpr value, Gpr address) {
  emit(field(op) | field(size, 30) | rn(address) | rd(value));
}

void Assembler::atomic(Atomic op, Size size, Gpr first, Gpr second, Gpr address) {
  emit(field(op) | field(size, 30) | rm(first) | rn(address) | rd(second));
}

void Assembler::dmb(Barrier barrier) { emit(0xd50330bf | field(barrier, 8)); }

// --- Floating point ---

void Assembler::float_binary(FloatBinary op, Size size, Vr to, Vr left, Vr right) {
  emit(field(op) | float_size(size) | rm(right) | rn(left) | rd(to));
}

void Assembler::float_unary(FloatUnary op, Size size, Vr to, Vr from) {
  emit(field(op) | float_size(size) | rn(from) | rd(to));
}

void Assembler::fmadd(Size size, Vr to, Vr left, Vr right, Vr start) {
  emit(0x1f000000 | float_size(size) | rm(right) | ra(start) | rn(left) | rd(to));
}

void Assembler::fcmp(Size size, Vr left, std::optional<Vr> right) {
  emit(0x1e202000 | float_size(size) | (right ? rm(*right) : 1 << 3) | rn(left));
}

void Assembler::fcsel(Size size, Vr to, Vr if_true, Vr if_false, Cc cc) {
  emit(0x1e200c00 | float_size(size) | rm(if_false) | field(cc, 12) | rn(if_true) | rd(to));
}

void Assembler::fmov_imm(Size size, Vr to, int64_t bits) {
  emit(0x1e201000 | float_size(size) | field(encode_float_immediate(bits, size == Size::x).value(), 13) | rd(to));
}

void Assembler::fmov(Size size, Vr to, Gpr from) { emit(0x1e270000 | bitfield_size(size) | rn(from) | rd(to)); }
void Assembler::fmov(Size size, Gpr to, Vr from) { emit(0x1e260000 | bitfield_size(size) | rn(from) | rd(to)); }

void Assembler::fcvt(Vr to, Size from_size, Vr from) {
  emit(0x1e224000 | float_size(from_size) | field(from_size == Size::w, 15) | rn(from) | rd(to));
}

void Assembler::scvtf(Size to_size, Vr to, Size from_size, Gpr from) {
  emit(0x1e220000 | float_size(to_size) | core_size(from_size) | rn(from) | rd(to));
}

void Assembler::fcvtzs(Size to_size, Gpr to, Size from_size, Vr from) {
  emit(0x1e380000 | core_size(to_size) | float_size(from_size) | rn(from) | rd(to));
}

// --- Vectors ---

void Assembler::vector(VectorOpcode op, Size lane, Vr to, Vr left, Vr right) {
  emit(op.bits | field(field(lane) & op.lane_bits, 22) | rm(right) | rn(left) | rd(to));
}

void Assembler::vector_shift(Shift shift, Size lane, Vr to, Vr from, unsigned amount) {
  if (shift == Shift::lsl) return emit(0x4f005400 | field(bits_in(lane) + amount, 16) | rn(from) | rd(to));
  emit(0x4f000400 | field(shift == Shift::lsr, 29) | field(2 * bits_in(lane) - amount, 16) | rn(from) | rd(to));
}

void Assembler::uxtl(Size from_lane, Vr to, Vr from) {
  emit(0x2f00a400 | field(bits_in(from_lane), 16) | rn(from) | rd(to));
}

void Assembler::dup(Size lane, Vr to, Gpr from) { emit(0x4e000c00 | field(bytes_in(lane), 16) | rn(from) | rd(to)); }

void Assembler::dup(Size lane, Vr to, Vr from, unsigned from_lane) {
  emit(0x4e000400 | field((2 * from_lane + 1) * bytes_in(lane), 16) | rn(from) | rd(to));
}

// --- Control ---

void Assembler::b(CodeLabel target) { code_.emit_branch(kBranch, target); }
void Assembler::bl(CodeLabel target) { code_.emit_branch(kBranchWithLink, target); }
void Assembler::b(Cc cc, CodeLabel target) { code_.emit_branch(kBranchOnFlags | field(cc), target); }

void Assembler::branch_on_zero(bool when_zero, Size size, Gpr reg, CodeLabel target) {
  code_.emit_branch(kBranchOnZero | (when_zero ? 0 : kWhenNotZero) | core_size(size) | rd(reg), target);
}

void Assembler::branch_on_bit(bool when_zero, Gpr reg, unsigned bit, CodeLabel target) {
  const uint32_t bit_number = field(bit / 32, 31) | field(bit % 32, 19);
  code_.emit_branch(kBranchOnBit | (when_zero ? 0 : kWhenNotZero) | bit_number | rd(reg), target);
}

void Assembler::indirect(Indirect op, Gpr target) { emit(field(op) | rn(target)); }

}  // namespace hexart::compiler::arm64
