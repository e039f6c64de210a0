// Encodes MIPS32 and MIPS64 instructions, and fills the delay slots of branches.
#pragma once

#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <utility>

#include "compiler/codegen/code_buffer.h"
#include "compiler/target/registers.h"

namespace hexart::compiler::mips {

// The names are n64's. o32 calls `a4` to `t3` by the names `t0` to `t7`.
// clang-format off
enum Gpr : Reg {
  zero, at, v0, v1, a0, a1, a2, a3, a4, a5, a6, a7, t0, t1, t2, t3,
  s0, s1, s2, s3, s4, s5, s6, s7, t8, t9, k0, k1, gp, sp, fp, ra,
};
// clang-format on

enum class Format : uint8_t { s = 16, d = 17, w = 20, l = 21 };

// The types of `sync`. A processor that lacks a light one treats it as `full`.
enum class Barrier : uint8_t { full = 0, store_store = 4, acquire = 17, release = 18 };

// An opcode's type says which operands it takes.
// clang-format off
struct Binary { uint32_t bits; };
struct Immediate { uint32_t bits; };
struct Shift { uint32_t bits; };
struct ShiftBy { uint32_t bits; };
struct Shuffle { uint32_t bits; };
struct Count { uint32_t bits; };
struct Extract { uint32_t bits; };
struct HiLo { uint32_t bits; };
struct Fetch { uint32_t bits; };
struct Read { uint32_t bits; };
struct Write { uint32_t bits; };
struct ToFloat { uint32_t bits; };
struct FromFloat { uint32_t bits; };
struct FloatBinary { uint32_t bits; };
struct FloatUnary { uint32_t bits; };
struct FloatTest { uint32_t bits; };
// clang-format on

namespace op {
#define HEXART_MIPS(format, name, bits) inline constexpr format name{bits};
#include "compiler/target/mips/instructions.def"
#undef HEXART_MIPS
}  // namespace op

struct Mem {
  Reg base;
  int32_t offset = 0;

  Mem operator+(int32_t more) const { return {base, offset + more}; }
};

// What a conditional branch tests. Negating a kind flips its lowest bit.
struct Test {
  enum Kind : uint8_t { eq, ne, ltz, gez, lez, gtz, fp_false, fp_true };

  Kind kind;
  Reg left = zero;
  Reg right = zero;

  static Test of_fp(bool holds) { return {holds ? fp_true : fp_false}; }
  bool is_fp() const { return kind >= fp_false; }
  Test negated() const { return {static_cast<Kind>(kind ^ 1), left, right}; }
};

constexpr bool is_int16(int64_t value) { return std::in_range<int16_t>(value); }
constexpr bool is_uint16(int64_t value) { return std::in_range<uint16_t>(value); }

// A branch that is taken may change `at` and `t9`, since beyond 128 KiB it goes through a computed jump.
const BranchFormat& branch_format(bool is_64_bit);

// Floating-point registers are numbered as in registers.h.
class Assembler {
 public:
  Assembler(CodeBuffer& code, bool is_64_bit) : code_(code), is_64_bit_(is_64_bit) {}

  void operator()(Binary op, Reg rd, Reg rs, Reg rt);
  void operator()(Immediate op, Reg rt, Reg rs, int32_t value);
  void operator()(Shift op, Reg rd, Reg rt, unsigned distance);
  void operator()(ShiftBy op, Reg rd, Reg rt, Reg rs);
  void operator()(Shuffle op, Reg rd, Reg rt);
  void operator()(Count op, Reg rd, Reg rs);
  void operator()(Extract op, Reg rt, Reg rs, unsigned position, unsigned size);
  void operator()(HiLo op, Reg rs, Reg rt);
  void operator()(Fetch op, Reg rd);
  void operator()(Read op, Reg rt, Mem from);
  void operator()(Write op, Reg rt, Mem to);
  void operator()(ToFloat op, Reg rt, Reg fs);
  void operator()(FromFloat op, Reg rt, Reg fs);
  void operator()(FloatBinary op, Format format, Reg fd, Reg fs, Reg ft);
  void operator()(FloatUnary op, Format format, Reg fd, Reg fs);
  void operator()(FloatTest op, Format format, Reg fs, Reg ft);

  void lui(Reg rt, uint16_t value);
  void sync(Barrier barrier);
  void trap();
  // `test` is a floating-point one, or compares a register with zero for equality. `format` is for floats.
  void move_if(Test test, Reg to, Reg from, Format format = Format::d);

  // What depends on the width of an address.
  Read load_word() const { return is_64_bit_ ? op::ld : op::lw; }
  Write store_word() const { return is_64_bit_ ? op::sd : op::sw; }
  Binary add_words() const { return is_64_bit_ ? op::daddu : op::addu; }
  Immediate add_to_word() const { return is_64_bit_ ? op::daddiu : op::addiu; }
  Shift shift_word() const { return is_64_bit_ ? op::dsll : op::sll; }

  void move(Reg to, Reg from);
  // On MIPS32, `value` must fit in 32 bits, signed.
  void load_immediate(Reg to, int64_t value);

  // These fill their delay slot with an earlier instruction that can wait, if there is one.
  void branch(Test test, CodeLabel target);
  void jump(CodeLabel target) { branch({Test::eq}, target); }
  void call(CodeLabel target);
  void jump_to(Reg target);
  void call_to(Reg target);
  // The caller writes the delay slots of these. The second puts the address after its slot in `ra`.
  void branch_before_slot(Test test, CodeLabel target);
  void link_before_slot();
  void jump_to_before_slot(Reg target);

  // The next instruction is the one at `label`, so it stays out of delay slots.
  void pin_next(CodeLabel label);
  // Gives the registers that were written since it was last called.
  RegSet take_written() { return std::exchange(written_, 0); }

 private:
  // The sets also hold stand-ins for memory, HI and LO, and the condition code.
  struct Instruction {
    uint32_t word;
    RegSet reads;
    RegSet writes;
  };

  static constexpr size_t kWindowSize = 8;

  void add(const Instruction& instruction);
  void add_fixed(uint32_t word);
  void add_jump(const Instruction& jump, CodeLabel target);
  uint32_t take_filler(const Instruction& jump);

  CodeBuffer& code_;
  const bool is_64_bit_;
  // The latest instructions, as far as they may still be reordered.
  boost::container::static_vector<Instruction, kWindowSize> window_;
  bool is_next_pinned_ = false;
  bool ends_in_empty_slot_ = false;
  RegSet written_ = 0;
};

}  // namespace hexart::compiler::mips
