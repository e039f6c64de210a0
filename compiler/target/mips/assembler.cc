#include "compiler/target/mips/assembler.h"

#include <algorithm>
#include <array>
#include <bit>

#include "libdexfile/base/check.h"

namespace hexart::compiler::mips {
namespace {

constexpr uint32_t kInstructionSize = 4;
constexpr uint32_t kNop = 0;
constexpr uint32_t kLui = 0x3c000000;
constexpr uint32_t kSync = 0x0000000f;
constexpr uint32_t kBreak = 0x0000000d;
constexpr uint32_t kJr = 0x00000008;
constexpr uint32_t kJalr = 0x0000f809;
constexpr uint32_t kB = 0x10000000;
constexpr uint32_t kBal = 0x04110000;

// Registers that no instruction of ours names stand for the other things that instructions share.
constexpr RegSet kMemory = set_of(k0);
constexpr RegSet kHiLo = set_of(k1);
constexpr RegSet kConditionCode = set_of(float_reg(31));
constexpr RegSet kScratch = set_of(at) | set_of(t9);

// Accesses keep their order, but nothing else reaches the frame's slots, so those are ordered only among themselves.
constexpr RegSet memory_at(Mem place) { return place.base == sp ? set_of(sp) : kMemory; }

constexpr uint32_t rs_field(Reg reg) { return uint32_t{hardware_number(reg)} << 21; }
constexpr uint32_t rt_field(Reg reg) { return uint32_t{hardware_number(reg)} << 16; }
constexpr uint32_t rd_field(Reg reg) { return uint32_t{hardware_number(reg)} << 11; }
constexpr uint32_t sa_field(uint32_t number) { return number % 32 << 6; }
constexpr uint32_t format_field(Format format) { return static_cast<uint32_t>(format) << 21; }
constexpr uint32_t low_half(int64_t value) { return static_cast<uint16_t>(value); }

uint32_t branch_word(Test test) {
  constexpr std::array<uint32_t, 8> kWords = {kB,         0x14000000, 0x04000000, 0x04010000,
                                              0x18000000, 0x1c000000, 0x45000000, 0x45010000};
  return kWords[test.kind] | rs_field(test.left) | rt_field(test.right);
}

// --- Branches of any length ---

constexpr uint32_t kFarBranchWords = 10;

uint32_t branch_size(uint32_t /*word*/, int32_t distance) {
  return kInstructionSize * (is_int16(distance / 4 - 1) ? 1 : kFarBranchWords);
}

void write_words(std::span<const uint32_t> words, std::span<uint8_t> out) {
  for (size_t i = 0; i < out.size(); ++i) out[i] = static_cast<uint8_t>(words[i / 4] >> (i % 4 * 8));
}

// A far branch aims at a computed jump that lies just before it, so its delay slot and its link stay as they are.
template <bool kIs64Bit>
void write_branch(uint32_t word, int32_t distance, std::span<uint8_t> out) {
  if (out.size() == kInstructionSize) return write_words(std::array{word | low_half(distance / 4 - 1)}, out);
  constexpr uint32_t kAdd = (kIs64Bit ? op::daddu : op::addu).bits;
  constexpr int32_t kLinkedWord = 5;
  const int32_t rest = distance - 4 * kLinkedWord;
  const std::array<uint32_t, kFarBranchWords> words = {
      kB | (kFarBranchWords - 2),
      kNop,
      op::or_.bits | rd_field(t9) | rs_field(ra),
      kBal | 1,
      kLui | rt_field(at) | low_half(rest >> 16),
      op::ori.bits | rt_field(at) | rs_field(at) | low_half(rest),
      kAdd | rd_field(at) | rs_field(at) | rt_field(ra),
      kJr | rs_field(at),
      op::or_.bits | rd_field(ra) | rs_field(t9),
      word | low_half(2 - int32_t{kFarBranchWords}),
  };
  write_words(words, out);
}

void pad(std::span<uint8_t> out) { std::fill(out.begin(), out.end(), kNop); }

}  // namespace

const BranchFormat& branch_format(bool is_64_bit) {
  static constexpr BranchFormat k32 = {branch_size, write_branch<false>, pad};
  static constexpr BranchFormat k64 = {branch_size, write_branch<true>, pad};
  return is_64_bit ? k64 : k32;
}

// --- Delay slots ---

void Assembler::add_fixed(uint32_t word) {
  code_.emit(word, kInstructionSize);
  window_.clear();
  is_next_pinned_ = ends_in_empty_slot_ = false;
}

void Assembler::add(const Instruction& instruction) {
  written_ |= instruction.writes;
  // Where a branch is taken, no scratch register is live, so it does not mind what the other path computes there.
  if (ends_in_empty_slot_ && code_.open_size() == kInstructionSize && (instruction.writes & ~kScratch) == 0) {
    code_.take_back(kInstructionSize);
    return add_fixed(instruction.word);
  }
  if (is_next_pinned_) return add_fixed(instruction.word);
  ends_in_empty_slot_ = false;
  code_.emit(instruction.word, kInstructionSize);
  if (window_.size() == kWindowSize) window_.erase(window_.begin());
  window_.push_back(instruction);
}

// Removes the latest instruction that is independent of all that follow it, and of the jump.
uint32_t Assembler::take_filler(const Instruction& jump) {
  RegSet reads = jump.reads;
  RegSet writes = jump.writes;
  const size_t open = std::min(window_.size(), code_.open_size() / kInstructionSize);
  for (size_t count = 1; count <= open; ++count) {
    const Instruction& candidate = window_[window_.size() - count];
    if ((candidate.writes & (reads | writes)) == 0 && (candidate.reads & writes) == 0) {
      code_.take_back(count * kInstructionSize);
      for (size_t i = window_.size() - count + 1; i < window_.size(); ++i)
        code_.emit(window_[i].word, kInstructionSize);
      return candidate.word;
    }
    reads |= candidate.reads;
    writes |= candidate.writes;
  }
  return kNop;
}

void Assembler::add_jump(const Instruction& jump, CodeLabel target) {
  const uint32_t filler = take_filler(jump);
  target.is_valid() ? code_.emit_branch(jump.word, target) : code_.emit(jump.word, kInstructionSize);
  add_fixed(filler);
  ends_in_empty_slot_ = filler == kNop && target.is_valid() && jump.writes == 0;
}

void Assembler::branch(Test test, CodeLabel target) {
  add_jump({branch_word(test), test.is_fp() ? kConditionCode : set_of(test.left) | set_of(test.right), 0}, target);
}

void Assembler::call(CodeLabel target) { add_jump({kBal, 0, set_of(ra)}, target); }
void Assembler::jump_to(Reg target) { add_jump({kJr | rs_field(target), set_of(target), 0}, {}); }
void Assembler::call_to(Reg target) { add_jump({kJalr | rs_field(target), set_of(target), set_of(ra)}, {}); }

void Assembler::branch_before_slot(Test test, CodeLabel target) {
  code_.emit_branch(branch_word(test), target);
  is_next_pinned_ = true;
  ends_in_empty_slot_ = false;
}

void Assembler::link_before_slot() {
  add_fixed(kBal | 1);
  is_next_pinned_ = true;
}

void Assembler::jump_to_before_slot(Reg target) {
  add_fixed(kJr | rs_field(target));
  is_next_pinned_ = true;
}

void Assembler::pin_next(CodeLabel label) {
  code_.bind(label);
  is_next_pinned_ = true;
}

// --- Integers ---

// The conditional moves keep their target, which does not matter here: two writes are never reordered either.
void Assembler::operator()(Binary op, Reg rd, Reg rs, Reg rt) {
  const RegSet also = op.bits == op::mul.bits ? kHiLo : 0;
  add({op.bits | rd_field(rd) | rs_field(rs) | rt_field(rt), set_of(rs) | set_of(rt), set_of(rd) | also});
}

void Assembler::operator()(Immediate op, Reg rt, Reg rs, int32_t value) {
  const bool is_logical = op.bits >= op::andi.bits && op.bits <= op::xori.bits;
  HEXART_CHECK(is_logical ? is_uint16(value) : is_int16(value));
  add({op.bits | rt_field(rt) | rs_field(rs) | low_half(value), set_of(rs), set_of(rt)});
}

void Assembler::operator()(Shift op, Reg rd, Reg rt, unsigned distance) {
  const uint32_t plus_32 = distance >= 32 ? 4 : 0;
  add({op.bits | plus_32 | rd_field(rd) | rt_field(rt) | sa_field(distance), set_of(rt), set_of(rd)});
}

void Assembler::operator()(ShiftBy op, Reg rd, Reg rt, Reg rs) { (*this)(Binary{op.bits}, rd, rs, rt); }

void Assembler::operator()(Shuffle op, Reg rd, Reg rt) { (*this)(Binary{op.bits}, rd, zero, rt); }

void Assembler::operator()(Count op, Reg rd, Reg rs) { (*this)(Binary{op.bits}, rd, rs, rd); }

void Assembler::operator()(Extract op, Reg rt, Reg rs, unsigned position, unsigned size) {
  constexpr uint32_t kDextm = 0x7c000001;
  constexpr uint32_t kDextu = 0x7c000002;
  const uint32_t bits = size > 32 ? kDextm : position >= 32 ? kDextu : op.bits;
  add({bits | rt_field(rt) | rs_field(rs) | rd_field(static_cast<Reg>(size - 1)) | sa_field(position), set_of(rs),
       set_of(rt)});
}

void Assembler::operator()(HiLo op, Reg rs, Reg rt) {
  add({op.bits | rs_field(rs) | rt_field(rt), set_of(rs) | set_of(rt), kHiLo});
}

void Assembler::operator()(Fetch op, Reg rd) { add({op.bits | rd_field(rd), kHiLo, set_of(rd)}); }

void Assembler::lui(Reg rt, uint16_t value) { add({kLui | rt_field(rt) | value, 0, set_of(rt)}); }

void Assembler::move(Reg to, Reg from) {
  if (to != from) (*this)(op::or_, to, from, zero);
}

void Assembler::load_immediate(Reg to, int64_t value) {
  Assembler& a = *this;
  if (is_int16(value)) return a(op::addiu, to, zero, static_cast<int32_t>(value));
  if (is_uint16(value)) return a(op::ori, to, zero, static_cast<int32_t>(value));
  if (std::in_range<int32_t>(value)) {
    lui(to, low_half(value >> 16));
  } else if (std::has_single_bit(static_cast<uint64_t>(value) + 1)) {
    load_immediate(to, -1);
    return a(op::dsrl, to, to, std::countl_zero(static_cast<uint64_t>(value)));
  } else {
    const int zeros = std::countr_zero(static_cast<uint64_t>(value & ~int64_t{UINT16_MAX}));
    load_immediate(to, value >> zeros);
    a(op::dsll, to, to, zeros);
  }
  if (low_half(value) != 0) a(op::ori, to, to, static_cast<int32_t>(low_half(value)));
}

// --- Memory ---

void Assembler::operator()(Read op, Reg rt, Mem from) {
  HEXART_CHECK(is_int16(from.offset));
  add({op.bits | rt_field(rt) | rs_field(from.base) | low_half(from.offset), set_of(from.base),
       set_of(rt) | memory_at(from)});
}

void Assembler::operator()(Write op, Reg rt, Mem to) {
  HEXART_CHECK(is_int16(to.offset));
  const RegSet outcome = op.bits == op::sc.bits || op.bits == op::scd.bits ? set_of(rt) : 0;
  add({op.bits | rt_field(rt) | rs_field(to.base) | low_half(to.offset), set_of(rt) | set_of(to.base),
       outcome | memory_at(to)});
}

void Assembler::sync(Barrier barrier) { add_fixed(kSync | sa_field(static_cast<uint32_t>(barrier))); }

void Assembler::trap() { add_fixed(kBreak); }

// --- Floating point ---

void Assembler::operator()(ToFloat op, Reg rt, Reg fs) {
  add({op.bits | rt_field(rt) | rd_field(fs), set_of(rt), set_of(fs)});
}

void Assembler::operator()(FromFloat op, Reg rt, Reg fs) {
  add({op.bits | rt_field(rt) | rd_field(fs), set_of(fs), set_of(rt)});
}

void Assembler::operator()(FloatBinary op, Format format, Reg fd, Reg fs, Reg ft) {
  add({op.bits | format_field(format) | rt_field(ft) | rd_field(fs) | sa_field(fd), set_of(fs) | set_of(ft),
       set_of(fd)});
}

void Assembler::operator()(FloatUnary op, Format format, Reg fd, Reg fs) {
  (*this)(FloatBinary{op.bits}, format, fd, fs, zero);
}

void Assembler::operator()(FloatTest op, Format format, Reg fs, Reg ft) {
  add({op.bits | format_field(format) | rt_field(ft) | rd_field(fs), set_of(fs) | set_of(ft), kConditionCode});
}

void Assembler::move_if(Test test, Reg to, Reg from, Format format) {
  constexpr uint32_t kMovf = 0x00000001;
  constexpr FloatBinary kFloatMovf{0x44000011};
  constexpr FloatBinary kFloatMovz{0x44000012};
  constexpr FloatBinary kFloatMovn{0x44000013};
  const bool is_core = class_of(to) == RegClass::core;
  if (test.is_fp()) {
    const uint32_t word = is_core ? kMovf | rd_field(to) | rs_field(from)
                                  : kFloatMovf.bits | format_field(format) | rd_field(from) | sa_field(to);
    add({word | rt_field(test.kind == Test::fp_true ? 1 : 0), set_of(from) | kConditionCode, set_of(to)});
  } else if (is_core) {
    (*this)(test.kind == Test::eq ? op::movz : op::movn, to, from, test.left);
  } else {
    (*this)(test.kind == Test::eq ? kFloatMovz : kFloatMovn, format, to, from, test.left);
  }
}

}  // namespace hexart::compiler::mips
