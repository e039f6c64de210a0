// Encodes the Thumb-2 and VFP instructions of ARMv7-A, in 16 bits wherever they fit.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "compiler/codegen/code_buffer.h"
#include "compiler/target/arm_family.h"

namespace hexart::compiler::arm {

enum Gpr : uint8_t { r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, ip, sp, lr, pc };

// The double `dN` is the singles `s2N` and `s2N+1`.
struct Fpr {
  uint8_t first_single;
  bool is_double;

  constexpr Fpr low() const { return {first_single, false}; }
  // The single that holds the sign.
  constexpr Fpr high() const { return {static_cast<uint8_t>(first_single + (is_double ? 1 : 0)), false}; }
  bool operator==(const Fpr&) const = default;
};
constexpr Fpr s(unsigned number) { return {static_cast<uint8_t>(number), false}; }
constexpr Fpr d(unsigned number) { return {static_cast<uint8_t>(2 * number), true}; }

// Most 16-bit encodings set the flags, except in an IT block, where they do not.
enum class SetFlags : uint8_t { any, no, yes };

enum class Alu : uint8_t { and_, bic, orr, orn, eor, add = 8, adc = 10, sbc, sub = 13, rsb };
enum class Extend : uint8_t { sxth, uxth, sxtb = 4, uxtb };
enum class Unary : uint32_t { rev = 0xfa90f080, rbit = 0xfa90f0a0, clz = 0xfab0f080 };
enum class Divide : uint32_t { sdiv = 0xfb90f0f0, udiv = 0xfbb0f0f0 };
enum class Accumulate : uint32_t { mla = 0xfb000000, mls = 0xfb000010 };
enum class MultiplyLong : uint32_t { smull = 0xfb800000, umull = 0xfba00000 };
enum class Barrier : uint8_t { ishst = 0xa, ish = 0xb };

enum class FloatBinary : uint32_t {
  vadd = 0xee300a00,
  vsub = 0xee300a40,
  vmul = 0xee200a00,
  vdiv = 0xee800a00,
  vfma = 0xeea00a00,
};
// A conversion to an integer rounds toward zero.
enum class FloatUnary : uint32_t {
  vmov = 0xeeb00a40,
  vabs = 0xeeb00ac0,
  vneg = 0xeeb10a40,
  vsqrt = 0xeeb10ac0,
  vcmp = 0xeeb40a40,
  from_signed = 0xeeb80ac0,
  from_unsigned = 0xeeb80a40,
  to_signed = 0xeebd0ac0,
  to_unsigned = 0xeebc0ac0,
};

enum class Direction : uint8_t { store, load, load_signed };
enum class Width : uint8_t { byte, half, word, doubleword };

// `base + offset`, or `base + (index << shift)`.
struct Mem {
  Gpr base;
  int32_t offset = 0;
  std::optional<Gpr> index = {};
  uint8_t shift = 0;
};

// The second operand of an `Alu` instruction.
struct Shifted {
  Shifted(Gpr reg, Shift shift = Shift::lsl, unsigned amount = 0)  // NOLINT(google-explicit-constructor)
      : reg(reg), shift(shift), amount(amount) {}

  Gpr reg;
  Shift shift;
  unsigned amount;
};

inline constexpr uint8_t kMaxIndexShift = 3;
// Set in the address of any code that is called or returned to.
inline constexpr uint32_t kThumbBit = 1;
extern const BranchFormat kBranchFormat;

// Whether `alu_imm` takes the value, perhaps by way of the opposite instruction.
bool is_alu_immediate(Alu op, int32_t value, SetFlags flags = SetFlags::any);
bool is_test_immediate(int32_t value);
// Whether `mov_imm` needs only one instruction.
bool is_move_immediate(int32_t value);
bool is_core_offset(int32_t offset);
bool is_float_offset(int32_t offset);

class Assembler {
 public:
  explicit Assembler(CodeBuffer& code) : code_(code) {}

  // Whether an instruction has set the flags since the last time that this was asked.
  bool take_flags_changed() { return std::exchange(flags_changed_, false); }

  // Makes the next instructions conditional: so many on `cc`, and then so many on its opposite. Four at most.
  void it(Cc cc, unsigned then_count = 1, unsigned else_count = 0);

  void alu(Alu op, Gpr to, Gpr left, Shifted right, SetFlags flags = SetFlags::any);
  void alu_imm(Alu op, Gpr to, Gpr left, int32_t value, SetFlags flags = SetFlags::any);
  void cmp(Gpr left, Gpr right) { alu(Alu::sub, pc, left, right, SetFlags::yes); }
  void cmp_imm(Gpr left, int32_t value) { alu_imm(Alu::sub, pc, left, value, SetFlags::yes); }
  void tst(Gpr left, Gpr right) { alu(Alu::and_, pc, left, right, SetFlags::yes); }
  void tst_imm(Gpr left, int32_t value) { alu_imm(Alu::and_, pc, left, value, SetFlags::yes); }
  void mvn(Gpr to, Gpr from) { alu(Alu::orn, to, pc, from); }
  void mov(Gpr to, Gpr from);
  void mov_imm(Gpr to, int32_t value, SetFlags flags = SetFlags::any);
  // Keeps the flags. An offset of more than 20 bits changes `ip`, which then must not be `from`.
  void add_offset(Gpr to, Gpr from, int32_t offset);
  void shift(Shift shift, Gpr to, Gpr from, Gpr amount);
  void shift_imm(Shift shift, Gpr to, Gpr from, unsigned amount);
  void extend(Extend op, Gpr to, Gpr from, std::optional<Gpr> addend = {});
  void ubfx(Gpr to, Gpr from, unsigned first_bit, unsigned width);
  void unary(Unary op, Gpr to, Gpr from);
  void mul(Gpr to, Gpr left, Gpr right);
  void accumulate(Accumulate op, Gpr to, Gpr left, Gpr right, Gpr addend);
  void multiply_long(MultiplyLong op, Gpr low, Gpr high, Gpr left, Gpr right);
  void divide(Divide op, Gpr to, Gpr left, Gpr right);

  void access(Direction direction, Width width, Gpr value, const Mem& at);
  // For an aligned word. Merges with the instruction before, if that is one of these and reaches an adjacent word.
  void access_or_pair(Direction direction, Gpr value, const Mem& at);
  void pair(Direction direction, Gpr low, Gpr high, Gpr base, int32_t offset);
  void access(Direction direction, Fpr value, const Mem& at);
  // Only a doubleword uses `high`.
  void load_exclusive(Width width, Gpr low, Gpr high, Gpr address);
  void store_exclusive(Width width, Gpr status, Gpr low, Gpr high, Gpr address);
  void dmb(Barrier barrier);
  // A bit for each register.
  void push(uint16_t registers);
  void pop(uint16_t registers);
  void vpush(Fpr first_double, unsigned count);
  void vpop(Fpr first_double, unsigned count);

  void float_binary(FloatBinary op, Fpr to, Fpr left, Fpr right);
  // Works on doubles if either register is one.
  void float_unary(FloatUnary op, Fpr to, Fpr from);
  void vcvt(Fpr to, Fpr from);
  void vcmp_zero(Fpr value);
  // Copies the flags of a floating-point comparison.
  void vmrs();
  void vmov_imm(Fpr to, uint64_t bits);
  void vmov(Fpr to, Gpr from);
  void vmov(Gpr to, Fpr from);
  void vmov(Fpr to, Gpr low, Gpr high);
  void vmov(Gpr low, Gpr high, Fpr from);

  // These reach 16 MiB.
  void b(CodeLabel target);
  void b(Cc cc, CodeLabel target);
  void bl(CodeLabel target);
  void branch_on_zero(bool when_zero, Gpr reg, CodeLabel target);

  void bx(Gpr target);
  void blx(Gpr target);
  void add_to_pc(Gpr distance);
  // The offset counts from `pc`, rounded down to a word.
  void adr(Gpr to, uint32_t offset);
  void nop();
  void udf();

 private:
  struct WordAccess {
    Direction direction;
    Gpr value;
    Mem at;
    size_t size;
  };

  void emit16(uint32_t half);
  void emit32(uint32_t halves);
  // Emits a 16-bit instruction whose effect on the flags depends on being in an IT block, if that effect will do.
  bool try_narrow(uint32_t half, SetFlags flags);
  bool try_narrow_alu(Alu op, Gpr to, Gpr left, Gpr right, SetFlags flags);
  bool try_narrow_alu_imm(Alu op, Gpr to, Gpr left, uint32_t value, SetFlags flags);
  bool try_narrow_access(Direction direction, Width width, Gpr value, const Mem& at);
  void emit_wide_alu(uint32_t form, Alu op, Gpr to, Gpr left, SetFlags flags);
  void emit_branch(uint32_t kind, CodeLabel target);

  CodeBuffer& code_;
  unsigned conditional_count_ = 0;  // The instructions that are left of an IT block.
  bool flags_changed_ = false;
  std::optional<WordAccess> pairable_;
};

}  // namespace hexart::compiler::arm
