// A 32-bit instruction is written here as the manual shows it: the halfword that comes first is the upper one.
#include "compiler/target/arm/assembler.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "libdexfile/base/check.h"

namespace hexart::compiler::arm {
namespace {

constexpr uint32_t kMaxPlainImmediate = 0xfff;
constexpr uint16_t kNop = 0xbf00;

template <typename T>
constexpr uint32_t field(T value, unsigned position = 0) {
  return static_cast<uint32_t>(value) << position;
}

template <typename... Registers>
constexpr bool are_low(Registers... registers) {
  return ((registers <= r7) && ...);
}

// The fields of a 16-bit instruction that takes any two registers.
constexpr uint32_t any_two(Gpr first, Gpr second) { return field(first >> 3, 7) | field(second, 3) | (first & 7U); }
constexpr uint32_t rdnm(Gpr to, Gpr left, Gpr right) { return field(left, 16) | field(to, 8) | right; }
constexpr uint32_t split5(uint32_t value) { return field(value >> 2, 12) | field(value & 3, 6); }
constexpr uint32_t split12(uint32_t value) {
  return field(value >> 11, 26) | field(value >> 8 & 7, 12) | (value & 0xff);
}
constexpr uint32_t split16(uint32_t value) { return field(value >> 12, 16) | split12(value & 0xfff); }

constexpr uint32_t vd(Fpr reg) { return field(reg.first_single >> 1, 12) | field(reg.first_single & 1, 22); }
constexpr uint32_t vn(Fpr reg) { return field(reg.first_single >> 1, 16) | field(reg.first_single & 1, 7); }
constexpr uint32_t vm(Fpr reg) { return field(reg.first_single >> 1) | field(reg.first_single & 1, 5); }
constexpr uint32_t precision(Fpr reg) { return field(reg.is_double, 8); }

uint32_t word_offset(int32_t offset) {
  HEXART_CHECK(is_float_offset(offset));
  return field(offset >= 0, 23) | field(std::abs(offset) / 4);
}

// A byte, repeated in one of three patterns or else shifted to anywhere.
std::optional<uint32_t> encode_modified(uint32_t value) {
  const uint32_t low = value & 0xff;
  const uint32_t second = value >> 8 & 0xff;
  if (value == low) return low;
  if (value == low * 0x00010001) return 0x100 | low;
  if (value == second * 0x01000100) return 0x200 | second;
  if (value == low * 0x01010101) return 0x300 | low;
  const int rotation = std::countl_zero(value) + 8;
  const uint32_t byte = std::rotl(value, rotation);
  return byte <= 0xff ? std::optional(field(rotation, 7) | (byte & 0x7f)) : std::nullopt;
}

struct AluImmediate {
  Alu op;
  uint32_t value;
};

// The same result and carry from another instruction. An addition of zero is never changed, and would be the exception.
AluImmediate opposite_of(Alu op, uint32_t value) {
  switch (op) {
    case Alu::add: return {Alu::sub, 0 - value};
    case Alu::sub: return {Alu::add, 0 - value};
    case Alu::adc: return {Alu::sbc, ~value};
    case Alu::sbc: return {Alu::adc, ~value};
    case Alu::and_: return {Alu::bic, ~value};
    case Alu::orr: return {Alu::orn, ~value};
    default: return {op, value};
  }
}

std::optional<AluImmediate> choose_immediate(Alu op, uint32_t value, SetFlags flags) {
  const bool has_plain_form = (op == Alu::add || op == Alu::sub) && flags != SetFlags::yes;
  for (const AluImmediate choice : {AluImmediate{op, value}, opposite_of(op, value)}) {
    if (encode_modified(choice.value) || (has_plain_form && choice.value <= kMaxPlainImmediate)) return choice;
  }
  return std::nullopt;
}

// --- Branches ---

// The low bits of a branch's kind are its condition, and the next ones the register that it compares with zero.
enum BranchKind : uint32_t { kAlways = 0x100, kWithLink = 0x200, kOnZero = 0x400 };

// Offsets count from four bytes after an instruction's start.
constexpr bool reaches(int32_t distance, int bits) {
  return distance - 4 >= -(1 << (bits - 1)) && distance - 4 < 1 << (bits - 1);
}

uint32_t conditional_size(int32_t distance) { return reaches(distance, 9) ? 2 : reaches(distance, 21) ? 4 : 6; }

uint32_t branch_size(uint32_t kind, int32_t distance) {
  if (kind == kWithLink) return 4;
  if (kind == kAlways) return reaches(distance, 12) ? 2 : 4;
  if ((kind & kOnZero) == 0) return conditional_size(distance);
  return distance >= 4 && reaches(distance, 8) ? 2 : 2 + conditional_size(distance - 2);
}

void put16(std::span<uint8_t> out, uint32_t half) {
  out[0] = static_cast<uint8_t>(half);
  out[1] = static_cast<uint8_t>(half >> 8);
}

void put32(std::span<uint8_t> out, uint32_t halves) {
  put16(out, halves >> 16);
  put16(out.subspan(2), halves);
}

// `cbz` goes only a short way forward, and otherwise becomes a comparison and a branch. A conditional branch that is
// too far becomes its opposite, over an unconditional one.
void write_branch(uint32_t kind, int32_t distance, std::span<uint8_t> out) {
  const uint32_t halves = (distance - 4) / 2;
  const auto bit = [&](int index) { return halves >> index & 1; };
  const uint32_t cc = kind & 0xf;
  if ((kind & kOnZero) != 0) {
    const uint32_t reg = kind >> 4 & 7;
    if (out.size() == 2) return put16(out, 0xb100 | field(cc, 11) | field(bit(5), 9) | field(halves & 0x1f, 3) | reg);
    put16(out, 0x2800 | field(reg, 8));
    write_branch(cc, distance - 2, out.subspan(2));
  } else if (out.size() == 2) {
    put16(out, kind == kAlways ? 0xe000 | (halves & 0x7ff) : 0xd000 | field(cc, 8) | (halves & 0xff));
  } else if (out.size() == 6) {
    write_branch(cc ^ 1, 6, out.first(2));
    write_branch(kAlways, distance - 2, out.subspan(2));
  } else if (kind == cc) {
    put32(out, 0xf0008000 | field(bit(19), 26) | field(cc, 22) | field(halves >> 11 & 0x3f, 16) | field(bit(17), 13) |
                   field(bit(18), 11) | (halves & 0x7ff));
  } else {
    HEXART_CHECK(reaches(distance, 25));
    put32(out, 0xf0009000 | field(kind == kWithLink, 14) | field(bit(23), 26) | field(halves >> 11 & 0x3ff, 16) |
                   field(bit(22) == bit(23), 13) | field(bit(21) == bit(23), 11) | (halves & 0x7ff));
  }
}

void pad(std::span<uint8_t> out) {
  for (size_t i = 0; i < out.size(); i += 2) put16(out.subspan(i), kNop);
}

}  // namespace

const BranchFormat kBranchFormat = {branch_size, write_branch, pad};

bool is_alu_immediate(Alu op, int32_t value, SetFlags flags) { return choose_immediate(op, value, flags).has_value(); }
bool is_test_immediate(int32_t value) { return encode_modified(value).has_value(); }
bool is_move_immediate(int32_t value) { return std::in_range<uint16_t>(value) || is_alu_immediate(Alu::orr, value); }
bool is_core_offset(int32_t offset) { return offset >= -0xff && offset <= 0xfff; }
bool is_float_offset(int32_t offset) { return offset % 4 == 0 && offset >= -4 * 0xff && offset <= 4 * 0xff; }

void Assembler::emit16(uint32_t half) {
  code_.emit(half, 2);
  pairable_.reset();
  if (conditional_count_ != 0) --conditional_count_;
}

void Assembler::emit32(uint32_t halves) {
  code_.emit(halves >> 16, 2);
  emit16(halves);
}

bool Assembler::try_narrow(uint32_t half, SetFlags flags) {
  const bool sets_flags = conditional_count_ == 0;
  if (flags == (sets_flags ? SetFlags::no : SetFlags::yes)) return false;
  flags_changed_ |= sets_flags;
  emit16(half);
  return true;
}

void Assembler::it(Cc cc, unsigned then_count, unsigned else_count) {
  const unsigned count = then_count + else_count;
  uint32_t mask = 0x10 >> count;
  for (unsigned i = 1; i < count; ++i) mask |= (field(i < then_count ? cc : negate(cc)) & 1) << (4 - i);
  emit16(0xbf00 | field(cc, 4) | mask);
  conditional_count_ = count;
}

// --- Integers ---

// With `pc` as its result, an instruction only sets the flags. With `pc` on its left, `orr` is `mov` and `orn` is
// `mvn`.
void Assembler::emit_wide_alu(uint32_t form, Alu op, Gpr to, Gpr left, SetFlags flags) {
  flags_changed_ |= flags == SetFlags::yes;
  emit32(form | field(op, 21) | field(flags == SetFlags::yes, 20) | field(left, 16) | field(to, 8));
}

bool Assembler::try_narrow_alu(Alu op, Gpr to, Gpr left, Gpr right, SetFlags flags) {
  if (to == pc) {
    if (op != Alu::sub && !are_low(left, right)) return false;
    flags_changed_ = true;
    emit16(op == Alu::and_ ? 0x4200 | any_two(left, right)
                           : (are_low(left, right) ? 0x4280 : 0x4500) | any_two(left, right));
    return true;
  }
  if (left == pc) return are_low(to, right) && try_narrow(0x43c0 | any_two(to, right), flags);

  const bool commutes = op == Alu::add || op == Alu::adc || op == Alu::and_ || op == Alu::orr || op == Alu::eor;
  if (commutes && to == right) std::swap(left, right);
  if (op == Alu::add && to == left && flags != SetFlags::yes) {
    emit16(0x4400 | any_two(to, right));
    return true;
  }
  if (!are_low(to, left, right)) return false;
  const auto in_place = [&](uint32_t opcode) { return to == left && try_narrow(opcode | any_two(to, right), flags); };
  switch (op) {
    case Alu::add:
    case Alu::sub: return try_narrow(0x1800 | field(op == Alu::sub, 9) | field(right, 6) | any_two(to, left), flags);
    case Alu::and_: return in_place(0x4000);
    case Alu::eor: return in_place(0x4040);
    case Alu::adc: return in_place(0x4140);
    case Alu::sbc: return in_place(0x4180);
    case Alu::orr: return in_place(0x4300);
    case Alu::bic: return in_place(0x4380);
    default: return false;
  }
}

void Assembler::alu(Alu op, Gpr to, Gpr left, Shifted right, SetFlags flags) {
  if (right.amount == 0 && try_narrow_alu(op, to, left, right.reg, flags)) return;
  emit_wide_alu(0xea000000 | split5(right.amount) | field(right.shift, 4) | right.reg, op, to, left, flags);
}

bool Assembler::try_narrow_alu_imm(Alu op, Gpr to, Gpr left, uint32_t value, SetFlags flags) {
  if (op == Alu::rsb) return value == 0 && are_low(to, left) && try_narrow(0x4240 | any_two(to, left), flags);
  if (left == pc)
    return op == Alu::orr && are_low(to) && value <= 0xff && try_narrow(0x2000 | field(to, 8) | value, flags);
  if (op != Alu::add && op != Alu::sub) return false;

  const bool subtracts = op == Alu::sub;
  const bool moves_by_words = left == sp && flags != SetFlags::yes && value % 4 == 0;
  if (moves_by_words && to == sp && value / 4 <= 0x7f) {
    emit16(0xb000 | field(subtracts, 7) | value / 4);
  } else if (moves_by_words && are_low(to) && !subtracts && value / 4 <= 0xff) {
    emit16(0xa800 | field(to, 8) | value / 4);
  } else if (to == pc && subtracts && are_low(left) && value <= 0xff) {
    flags_changed_ = true;
    emit16(0x2800 | field(left, 8) | value);
  } else if (to == left) {
    return are_low(to) && value <= 0xff && try_narrow(0x3000 | field(subtracts, 11) | field(to, 8) | value, flags);
  } else {
    return are_low(to, left) && value <= 7 &&
           try_narrow(0x1c00 | field(subtracts, 9) | field(value, 6) | any_two(to, left), flags);
  }
  return true;
}

void Assembler::alu_imm(Alu op, Gpr to, Gpr left, int32_t value, SetFlags flags) {
  const AluImmediate choice = choose_immediate(op, value, flags).value();
  if (try_narrow_alu_imm(choice.op, to, left, choice.value, flags)) return;
  if (const std::optional<uint32_t> modified = encode_modified(choice.value)) {
    return emit_wide_alu(0xf0000000 | split12(*modified), choice.op, to, left, flags);
  }
  emit32((choice.op == Alu::add ? 0xf2000000 : 0xf2a00000) | rdnm(to, left, r0) | split12(choice.value));
}

void Assembler::mov(Gpr to, Gpr from) { emit16(0x4600 | any_two(to, from)); }

void Assembler::mov_imm(Gpr to, int32_t value, SetFlags flags) {
  if (is_alu_immediate(Alu::orr, value)) return alu_imm(Alu::orr, to, pc, value, flags);
  const auto bits = static_cast<uint32_t>(value);
  emit32(0xf2400000 | field(to, 8) | split16(bits & 0xffff));
  if (bits > 0xffff) emit32(0xf2c00000 | field(to, 8) | split16(bits >> 16));
}

// Each step moves toward the result, so `sp` never passes data that a signal's frame could overwrite.
void Assembler::add_offset(Gpr to, Gpr from, int32_t offset) {
  const int32_t rest = offset % 0x1000;
  if (offset == 0) {
    if (to != from) mov(to, from);
  } else if (is_alu_immediate(Alu::add, offset)) {
    alu_imm(Alu::add, to, from, offset, SetFlags::no);
  } else if (is_alu_immediate(Alu::add, offset - rest)) {
    alu_imm(Alu::add, to, from, offset - rest, SetFlags::no);
    alu_imm(Alu::add, to, to, rest, SetFlags::no);
  } else {
    mov_imm(ip, offset);
    alu(Alu::add, to, from, ip, SetFlags::no);
  }
}

void Assembler::shift(Shift shift, Gpr to, Gpr from, Gpr amount) {
  constexpr std::array<uint32_t, 4> kNarrow = {0x4080, 0x40c0, 0x4100, 0x41c0};
  if (to == from && are_low(to, amount) && try_narrow(kNarrow[field(shift)] | any_two(to, amount), SetFlags::any))
    return;
  emit32(0xfa00f000 | field(shift, 21) | rdnm(to, from, amount));
}

void Assembler::shift_imm(Shift shift, Gpr to, Gpr from, unsigned amount) {
  if (amount == 0) return mov(to, from);
  const uint32_t narrow = field(shift, 11) | field(amount, 6) | any_two(to, from);
  if (shift != Shift::ror && are_low(to, from) && try_narrow(narrow, SetFlags::any)) return;
  alu(Alu::orr, to, pc, {from, shift, amount});
}

void Assembler::extend(Extend op, Gpr to, Gpr from, std::optional<Gpr> addend) {
  if (addend || !are_low(to, from)) return emit32(0xfa00f080 | field(op, 20) | rdnm(to, addend.value_or(pc), from));
  emit16(0xb200 | field(field(op) & 1, 7) | field(op >= Extend::sxtb, 6) | any_two(to, from));
}

void Assembler::ubfx(Gpr to, Gpr from, unsigned first_bit, unsigned width) {
  emit32(0xf3c00000 | rdnm(to, from, r0) | split5(first_bit) | (width - 1));
}

void Assembler::unary(Unary op, Gpr to, Gpr from) {
  op == Unary::rev&& are_low(to, from) ? emit16(0xba00 | any_two(to, from)) : emit32(field(op) | rdnm(to, from, from));
}

void Assembler::mul(Gpr to, Gpr left, Gpr right) {
  if (to == left) std::swap(left, right);
  if (to == right && are_low(to, left) && try_narrow(0x4340 | any_two(to, left), SetFlags::any)) return;
  accumulate(Accumulate::mla, to, left, right, pc);
}

void Assembler::accumulate(Accumulate op, Gpr to, Gpr left, Gpr right, Gpr addend) {
  emit32(field(op) | field(addend, 12) | rdnm(to, left, right));
}

void Assembler::multiply_long(MultiplyLong op, Gpr low, Gpr high, Gpr left, Gpr right) {
  HEXART_CHECK(low != high);
  emit32(field(op) | field(low, 12) | rdnm(high, left, right));
}

void Assembler::divide(Divide op, Gpr to, Gpr left, Gpr right) { emit32(field(op) | rdnm(to, left, right)); }

// --- Memory ---

bool Assembler::try_narrow_access(Direction direction, Width width, Gpr value, const Mem& at) {
  // By direction, then by width.
  constexpr uint32_t kIndexed[3][3] = {{0x5400, 0x5200, 0x5000}, {0x5c00, 0x5a00, 0x5800}, {0x5600, 0x5e00}};
  constexpr uint32_t kDisplaced[3] = {0x7000, 0x8000, 0x6000};
  const uint32_t loads = field(direction == Direction::load, 11);
  const uint32_t scaled = field(at.offset) >> field(width);
  if (!are_low(value)) return false;
  if (at.index) {
    if (!are_low(at.base, *at.index) || at.shift != 0) return false;
    emit16(kIndexed[field(direction)][field(width)] | field(*at.index, 6) | any_two(value, at.base));
    return true;
  }
  if (direction == Direction::load_signed || field(at.offset) != scaled << field(width)) return false;
  if (at.base == sp && width == Width::word && scaled <= 0xff) {
    emit16(0x9000 | loads | field(value, 8) | scaled);
    return true;
  }
  if (!are_low(at.base) || scaled > 0x1f) return false;
  emit16(kDisplaced[field(width)] | loads | field(scaled, 6) | any_two(value, at.base));
  return true;
}

void Assembler::access(Direction direction, Width width, Gpr value, const Mem& at) {
  if (try_narrow_access(direction, width, value, at)) return;
  HEXART_CHECK(is_core_offset(at.offset));
  const uint32_t mode = at.index         ? field(at.shift, 4) | *at.index
                        : at.offset >= 0 ? field(1, 23) | field(at.offset)
                                         : 0xc00 | field(-at.offset);
  emit32(0xf8000000 | field(direction == Direction::load_signed, 24) | field(width, 21) |
         field(direction != Direction::store, 20) | field(at.base, 16) | field(value, 12) | mode);
}

void Assembler::access_or_pair(Direction direction, Gpr value, const Mem& at) {
  if (at.index) return access(direction, Width::word, value, at);
  if (pairable_ && pairable_->size <= code_.open_size()) {
    const WordAccess before = *pairable_;
    const int32_t offset = std::min(at.offset, before.at.offset);
    const bool is_independent = direction == Direction::store || (before.value != at.base && before.value != value);
    if (before.direction == direction && before.at.base == at.base && std::abs(at.offset - before.at.offset) == 4 &&
        is_float_offset(offset) && is_independent) {
      code_.take_back(before.size);
      return offset == at.offset ? pair(direction, value, before.value, at.base, offset)
                                 : pair(direction, before.value, value, at.base, offset);
    }
  }
  const size_t start = code_.open_size();
  access(direction, Width::word, value, at);
  pairable_ = {direction, value, at, code_.open_size() - start};
}

void Assembler::pair(Direction direction, Gpr low, Gpr high, Gpr base, int32_t offset) {
  emit32(0xe9400000 | field(direction == Direction::load, 20) | field(low, 12) | rdnm(high, base, r0) |
         word_offset(offset));
}

void Assembler::access(Direction direction, Fpr value, const Mem& at) {
  emit32(0xed000a00 | field(direction == Direction::load, 20) | precision(value) | vd(value) | field(at.base, 16) |
         word_offset(at.offset));
}

void Assembler::load_exclusive(Width width, Gpr low, Gpr high, Gpr address) {
  HEXART_CHECK(width != Width::doubleword || low != high);
  const uint32_t registers = field(low, 12) | rdnm(width == Width::doubleword ? high : pc, address, r0);
  emit32((width == Width::word ? 0xe8500000 : 0xe8d0004f | field(width, 4)) | registers);
}

void Assembler::store_exclusive(Width width, Gpr status, Gpr low, Gpr high, Gpr address) {
  if (width == Width::word) return emit32(0xe8400000 | field(low, 12) | rdnm(status, address, r0));
  emit32(0xe8c00040 | field(width, 4) | field(low, 12) | rdnm(width == Width::doubleword ? high : pc, address, status));
}

void Assembler::dmb(Barrier barrier) { emit32(0xf3bf8f50 | field(barrier)); }

void Assembler::push(uint16_t registers) {
  const uint32_t others = registers & ~field(1, lr);
  others <= 0xff ? emit16(0xb400 | field(others != registers, 8) | others) : emit32(0xe92d0000 | registers);
}

void Assembler::pop(uint16_t registers) {
  const uint32_t others = registers & ~field(1, pc);
  others <= 0xff ? emit16(0xbc00 | field(others != registers, 8) | others) : emit32(0xe8bd0000 | registers);
}

void Assembler::vpush(Fpr first_double, unsigned count) { emit32(0xed2d0b00 | vd(first_double) | 2 * count); }
void Assembler::vpop(Fpr first_double, unsigned count) { emit32(0xecbd0b00 | vd(first_double) | 2 * count); }

// --- Floating point ---

void Assembler::float_binary(FloatBinary op, Fpr to, Fpr left, Fpr right) {
  emit32(field(op) | precision(to) | vd(to) | vn(left) | vm(right));
}

void Assembler::float_unary(FloatUnary op, Fpr to, Fpr from) {
  emit32(field(op) | precision(to) | precision(from) | vd(to) | vm(from));
}

void Assembler::vcvt(Fpr to, Fpr from) { emit32(0xeeb70ac0 | precision(from) | vd(to) | vm(from)); }
void Assembler::vcmp_zero(Fpr value) { emit32(0xeeb50a40 | precision(value) | vd(value)); }

void Assembler::vmrs() {
  flags_changed_ = true;
  emit32(0xeef1fa10);
}

void Assembler::vmov_imm(Fpr to, uint64_t bits) {
  const uint32_t byte = encode_float_immediate(bits, to.is_double).value();
  emit32(0xeeb00a00 | precision(to) | vd(to) | field(byte >> 4, 16) | (byte & 0xf));
}

void Assembler::vmov(Fpr to, Gpr from) { emit32(0xee000a10 | vn(to) | field(from, 12)); }
void Assembler::vmov(Gpr to, Fpr from) { emit32(0xee100a10 | vn(from) | field(to, 12)); }
void Assembler::vmov(Fpr to, Gpr low, Gpr high) { emit32(0xec400b10 | field(high, 16) | field(low, 12) | vm(to)); }

void Assembler::vmov(Gpr low, Gpr high, Fpr from) {
  HEXART_CHECK(low != high);
  emit32(0xec500b10 | field(high, 16) | field(low, 12) | vm(from));
}

// --- Control ---

void Assembler::emit_branch(uint32_t kind, CodeLabel target) {
  HEXART_CHECK(conditional_count_ == 0);
  code_.emit_branch(kind, target);
}

void Assembler::b(CodeLabel target) { emit_branch(kAlways, target); }
void Assembler::b(Cc cc, CodeLabel target) { emit_branch(field(cc), target); }
void Assembler::bl(CodeLabel target) { emit_branch(kWithLink, target); }

void Assembler::branch_on_zero(bool when_zero, Gpr reg, CodeLabel target) {
  const Cc cc = when_zero ? Cc::eq : Cc::ne;
  flags_changed_ = true;
  if (are_low(reg)) return emit_branch(kOnZero | field(reg, 4) | field(cc), target);
  cmp_imm(reg, 0);
  b(cc, target);
}

void Assembler::bx(Gpr target) { emit16(0x4700 | field(target, 3)); }
void Assembler::blx(Gpr target) { emit16(0x4780 | field(target, 3)); }
void Assembler::add_to_pc(Gpr distance) { emit16(0x4400 | any_two(pc, distance)); }
void Assembler::adr(Gpr to, uint32_t offset) { emit32(0xf2000000 | rdnm(to, pc, r0) | split12(offset)); }
void Assembler::nop() { emit16(kNop); }
void Assembler::udf() { emit16(0xde00); }

}  // namespace hexart::compiler::arm
