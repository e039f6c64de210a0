// Encodes A64 instructions. An opcode is its instruction's word with every operand field zero.
#pragma once

#include <cstdint>
#include <optional>

#include "compiler/codegen/code_buffer.h"
#include "compiler/target/arm_family.h"

namespace hexart::compiler::arm64 {

// `zr` and `sp` share a field value: the instruction says which it means.
// clang-format off
enum Gpr : uint8_t {
  x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15,
  x16, x17, x18, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, lr, zr, sp = 63,
};
// clang-format on
enum class Vr : uint8_t {};

// The log2 of a size in bytes.
enum class Size : uint8_t { b, h, w, x, q };
constexpr int32_t bytes_in(Size size) { return 1 << static_cast<int>(size); }
constexpr unsigned bits_in(Size size) { return 8U << static_cast<int>(size); }

enum class Extend : uint8_t { uxtb, uxth, uxtw, uxtx, sxtb, sxth, sxtw };

enum class Alu : uint32_t {
  add = 0x0b000000,
  sub = 0x4b000000,
  subs = 0x6b000000,
  and_ = 0x0a000000,
  ands = 0x6a000000,
  bic = 0x0a200000,
  orr = 0x2a000000,
  orn = 0x2a200000,
  eor = 0x4a000000,
};

// The last four have one size only: the long forms multiply words, and the high forms doublewords.
enum class Binary : uint32_t {
  mul = 0x1b007c00,
  udiv = 0x1ac00800,
  sdiv = 0x1ac00c00,
  smull = 0x9b207c00,
  umull = 0x9ba07c00,
  smulh = 0x9b407c00,
  umulh = 0x9bc07c00,
};
enum class Unary : uint32_t { rbit = 0x5ac00000, rev = 0x5ac00800, clz = 0x5ac01000 };
enum class Accumulate : uint32_t { madd = 0x1b000000, msub = 0x1b008000 };
enum class Choice : uint32_t { csel = 0x1a800000, csinc = 0x1a800400, csinv = 0x5a800000, csneg = 0x5a800400 };
enum class Bitfield : uint32_t { sbfx = 0x13000000, ubfx = 0x53000000 };

enum class FloatBinary : uint32_t {
  fmul = 0x1e200800,
  fdiv = 0x1e201800,
  fadd = 0x1e202800,
  fsub = 0x1e203800,
  fmax = 0x1e204800,
  fmin = 0x1e205800,
};
enum class FloatUnary : uint32_t {
  fmov = 0x1e204000,
  fabs = 0x1e20c000,
  fneg = 0x1e214000,
  fsqrt = 0x1e21c000,
  frintn = 0x1e244000,
  frintp = 0x1e24c000,
  frintm = 0x1e254000,
  frintz = 0x1e25c000,
};

// An instruction on all 128 bits. `lane_bits` masks what it needs of a lane's `Size`.
struct VectorOpcode {
  uint32_t bits;
  uint8_t lane_bits;
};

namespace neon {
inline constexpr VectorOpcode add{0x4e208400, 3}, sub{0x6e208400, 3}, mul{0x4e209c00, 3};
inline constexpr VectorOpcode smax{0x4e206400, 3}, smin{0x4e206c00, 3};
inline constexpr VectorOpcode abs{0x4e20b800, 3}, neg{0x6e20b800, 3}, addv{0x4e31b800, 3};
inline constexpr VectorOpcode and_{0x4e201c00, 0}, orr{0x4ea01c00, 0}, eor{0x6e201c00, 0};
inline constexpr VectorOpcode cmeq{0x6e208c00, 3}, cmgt{0x4e203400, 3}, cmge{0x4e203c00, 3};
inline constexpr VectorOpcode fcmeq{0x4e20e400, 1}, fcmgt{0x6ea0e400, 1}, fcmge{0x6e20e400, 1};
inline constexpr VectorOpcode bsl{0x6e601c00, 0}, mvn{0x6e205800, 0}, cnt{0x4e205800, 0};
inline constexpr VectorOpcode fadd{0x4e20d400, 1}, fsub{0x4ea0d400, 1}, fmul{0x6e20dc00, 1}, fdiv{0x6e20fc00, 1};
inline constexpr VectorOpcode fmax{0x4e20f400, 1}, fmin{0x4ea0f400, 1}, fmla{0x4e20cc00, 1};
inline constexpr VectorOpcode fabs{0x4ea0f800, 1}, fneg{0x6ea0f800, 1}, fsqrt{0x6ea1f800, 1};
inline constexpr VectorOpcode sshl{0x4e204400, 3}, ushl{0x6e204400, 3};
inline constexpr VectorOpcode frintn{0x4e218800, 1}, frintm{0x4e219800, 1}, frintp{0x4ea18800, 1},
    frintz{0x4ea19800, 1};
}  // namespace neon

// A signed load fills a W register, or an X register if it reads a word.
enum class Direction : uint8_t { store, load, load_signed };

// The register that a load or store moves, and how much of it.
struct Datum {
  uint8_t number;
  Size size;
  bool is_float;

  Datum(Gpr reg, Size size) : number(reg), size(size), is_float(false) {}
  Datum(Vr reg, Size size) : number(static_cast<uint8_t>(reg)), size(size), is_float(true) {}
};

// `base + offset`, or else `base + index`, which may be scaled by the size of the access.
struct Mem {
  Gpr base;
  int32_t offset = 0;
  Gpr index = zr;
  bool scales_index = false;
};

enum class Indexing : uint8_t { post = 1, offset, pre };
enum class Ordered : uint32_t { ldar = 0x08dffc00, stlr = 0x089ffc00, ldaxr = 0x085ffc00 };
// The first register is the status of `stlxr`, the expected and the old value of `casal`, and the others' operand.
enum class Atomic : uint32_t { stlxr = 0x0800fc00, casal = 0x08e0fc00, swpal = 0x38e08000, ldaddal = 0x38e00000 };
enum class Barrier : uint8_t { ishld = 9, ishst = 10, ish = 11 };
enum class Indirect : uint32_t { br = 0xd61f0000, blr = 0xd63f0000, ret = 0xd65f0000 };

// Which constants the instructions hold. One for a W register counts by its low half.
bool is_add_immediate(int64_t value, Size size);
bool is_logical_immediate(int64_t value, Size size);
bool is_float_immediate(int64_t bits, Size size);
bool is_access_offset(int64_t offset, Size size);

// A conditional branch that cannot reach its target skips over one that can.
extern const BranchFormat kBranchFormat;

class Assembler {
 public:
  explicit Assembler(CodeBuffer& code) : code_(code) {}

  void alu(Alu op, Size size, Gpr to, Gpr left, Gpr right, Shift shift = Shift::lsl, unsigned amount = 0);
  void alu(Alu op, Size size, Gpr to, Gpr left, Gpr right, Extend extend, unsigned amount = 0);
  // A negative constant turns an addition into a subtraction, and the reverse.
  void alu_imm(Alu op, Size size, Gpr to, Gpr left, int64_t value);
  void binary(Binary op, Size size, Gpr to, Gpr left, Gpr right);
  void unary(Unary op, Size size, Gpr to, Gpr from);
  void accumulate(Accumulate op, Size size, Gpr to, Gpr left, Gpr right, Gpr start);
  void shift(Shift shift, Size size, Gpr to, Gpr from, Gpr amount);
  void shift_imm(Shift shift, Size size, Gpr to, Gpr from, unsigned amount);
  void extract(Bitfield op, Size size, Gpr to, Gpr from, unsigned lowest, unsigned width);
  void choose(Choice op, Size size, Gpr to, Gpr if_true, Gpr if_false, Cc cc);
  void cset(Gpr to, Cc cc) { choose(Choice::csinc, Size::w, to, zr, zr, negate(cc)); }
  void cneg(Size size, Gpr to, Gpr from, Cc cc) { choose(Choice::csneg, size, to, from, from, negate(cc)); }
  void mov(Size size, Gpr to, Gpr from);
  // Any constant, in up to four instructions.
  void mov_imm(Size size, Gpr to, int64_t value);
  // Any constant, though one of more than 24 bits needs `to` to be neither `from` nor `sp`.
  void add_offset(Gpr to, Gpr from, int64_t offset);
  void adr(Gpr to, int32_t distance);

  void access(Direction direction, Datum datum, const Mem& at);
  // The same, but it merges with the instruction before, if that is one of these and reaches the adjacent bytes.
  void access_or_pair(Direction direction, Datum datum, const Mem& at);
  void pair(Direction direction, Datum low, Datum high, Gpr base, int32_t offset, Indexing indexing = Indexing::offset);
  void ordered(Ordered op, Size size, Gpr value, Gpr address);
  void atomic(Atomic op, Size size, Gpr first, Gpr second, Gpr address);
  void dmb(Barrier barrier);

  void float_binary(FloatBinary op, Size size, Vr to, Vr left, Vr right);
  void float_unary(FloatUnary op, Size size, Vr to, Vr from);
  void fmadd(Size size, Vr to, Vr left, Vr right, Vr start);
  // With zero, if there is no `right`.
  void fcmp(Size size, Vr left, std::optional<Vr> right);
  void fcsel(Size size, Vr to, Vr if_true, Vr if_false, Cc cc);
  void fmov_imm(Size size, Vr to, int64_t bits);
  void fmov(Size size, Vr to, Gpr from);
  void fmov(Size size, Gpr to, Vr from);
  // To the other precision.
  void fcvt(Vr to, Size from_size, Vr from);
  void scvtf(Size to_size, Vr to, Size from_size, Gpr from);
  void fcvtzs(Size to_size, Gpr to, Size from_size, Vr from);

  void vector(VectorOpcode op, Size lane, Vr to, Vr left, Vr right = {});
  // A shift to the right is by at least one bit.
  void vector_shift(Shift shift, Size lane, Vr to, Vr from, unsigned amount);
  // Doubles the width of the lanes in the low half.
  void uxtl(Size from_lane, Vr to, Vr from);
  void dup(Size lane, Vr to, Gpr from);
  void dup(Size lane, Vr to, Vr from, unsigned from_lane);

  void b(CodeLabel target);
  void bl(CodeLabel target);
  void b(Cc cc, CodeLabel target);
  void branch_on_zero(bool when_zero, Size size, Gpr reg, CodeLabel target);
  void branch_on_bit(bool when_zero, Gpr reg, unsigned bit, CodeLabel target);
  void indirect(Indirect op, Gpr target);
  void udf() { emit(0); }

 private:
  struct LoneAccess {
    Direction direction;
    Datum datum;
    Mem at;
  };

  void emit(uint32_t word);
  void move_wide(uint32_t opcode, Size size, Gpr to, uint16_t value, unsigned part);
  bool try_to_pair(const LoneAccess& first, const LoneAccess& second);

  CodeBuffer& code_;
  std::optional<LoneAccess> pairable_;  // The last instruction, if it may become half of a pair.
};

}  // namespace hexart::compiler::arm64
