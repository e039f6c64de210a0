// The instruction encoder of the x86 family. Operands are in Intel order: the destination comes first.
#pragma once

#include <cstdint>
#include <optional>

#include "compiler/codegen/code_buffer.h"
#include "compiler/ir/types.h"
#include "compiler/target/x86/features.h"

namespace hexart::compiler::x86 {

enum Gpr : uint8_t { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15, no_gpr };
enum class Xmm : uint8_t {};

// The value is the size in bytes.
enum class Size : uint8_t { byte = 1, word = 2, dword = 4, qword = 8 };

// `base + (index << shift) + offset`, where both registers are optional; or the address of a label in the code.
struct Mem {
  Gpr base = no_gpr;
  int32_t offset = 0;
  Gpr index = no_gpr;
  uint8_t shift = 0;
  CodeLabel label = {};
  CodeLabel marker = {};  // If valid, the assembler binds it to the instruction that makes the access.
  bool in_fs = false;
};

// What the ModRM byte can name: a register of either file, or memory.
class Rm {
 public:
  Rm(Gpr reg) : number_(reg) {}
  Rm(Xmm reg) : number_(static_cast<uint8_t>(reg)) {}
  Rm(const Mem& memory) : memory_(memory) {}

  bool is_memory() const { return number_ == kInMemory; }
  bool is(const Rm& reg) const { return !is_memory() && number_ == reg.number_; }
  uint8_t number() const { return number_; }
  Gpr gpr() const { return static_cast<Gpr>(number_); }
  Xmm xmm() const { return static_cast<Xmm>(number_); }
  const Mem& memory() const { return memory_; }

 private:
  static constexpr uint8_t kInMemory = UINT8_MAX;

  Mem memory_;
  uint8_t number_ = kInMemory;
};

enum class Cc : uint8_t { o, no, b, ae, e, ne, be, a, s, ns, p, np, l, ge, le, g };

constexpr Cc negate(Cc cc) { return static_cast<Cc>(static_cast<uint8_t>(cc) ^ 1); }

// Families of instructions that differ in one field. The value is that field.
enum class Alu : uint8_t { add = 0, or_ = 1, adc = 2, sbb = 3, and_ = 4, sub = 5, xor_ = 6, cmp = 7 };
enum class Unary : uint8_t { not_ = 2, neg = 3, mul = 4, imul = 5, div = 6, idiv = 7 };
enum class Shift : uint8_t { rol = 0, ror = 1, shl = 4, shr = 5, sar = 7 };

enum class Prefix : uint8_t { none, x66, xf3, xf2 };
enum class OpcodeMap : uint8_t { plain, x0f, x0f38, x0f3a };

struct Opcode {
  Prefix prefix;
  OpcodeMap map;
  uint8_t byte;
};

// An SSE instruction with a single and a double precision form.
struct FloatOpcode {
  Opcode single;
  Opcode twice;

  constexpr Opcode of(Size size) const { return size == Size::qword ? twice : single; }
};

// An AVX instruction on whole vectors of `type`. `evex` asks for the encoding of AVX-512.
struct VectorOpcode {
  Opcode opcode;
  Type type;
  bool w = false;
  bool evex = false;
  bool masked = false;  // By k1.
};

// For a vector instruction with one source.
inline constexpr Xmm kNoXmm{0};

namespace op {

constexpr Opcode escaped(uint8_t byte, Prefix prefix = Prefix::none) { return {prefix, OpcodeMap::x0f, byte}; }
constexpr FloatOpcode scalar(uint8_t byte) { return {escaped(byte, Prefix::xf3), escaped(byte, Prefix::xf2)}; }

// For `Assembler::binary`.
inline constexpr Opcode imul = escaped(0xaf);
inline constexpr Opcode bsf = escaped(0xbc);
inline constexpr Opcode bsr = escaped(0xbd);
inline constexpr Opcode popcnt = escaped(0xb8, Prefix::xf3);
inline constexpr Opcode tzcnt = escaped(0xbc, Prefix::xf3);
inline constexpr Opcode lzcnt = escaped(0xbd, Prefix::xf3);

// For `Assembler::sse` with a destination and two sources.
inline constexpr FloatOpcode sqrt = scalar(0x51);
inline constexpr FloatOpcode add = scalar(0x58);
inline constexpr FloatOpcode mul = scalar(0x59);
inline constexpr FloatOpcode sub = scalar(0x5c);
inline constexpr FloatOpcode min = scalar(0x5d);
inline constexpr FloatOpcode div = scalar(0x5e);
inline constexpr FloatOpcode max = scalar(0x5f);
inline constexpr FloatOpcode to_other_precision = scalar(0x5a);
inline constexpr FloatOpcode from_integer = scalar(0x2a);
inline constexpr Opcode unpcklps = escaped(0x14);
inline constexpr Opcode pcmpeqd = escaped(0x76, Prefix::x66);
inline constexpr Opcode andps = escaped(0x54);
inline constexpr Opcode orps = escaped(0x56);
inline constexpr Opcode xorps = escaped(0x57);

// For `Assembler::sse` with two operands. In a store the register is the source.
inline constexpr FloatOpcode load = scalar(0x10);
inline constexpr FloatOpcode store = scalar(0x11);
inline constexpr FloatOpcode truncate_to_integer = scalar(0x2c);
inline constexpr FloatOpcode ucomis = {escaped(0x2e), escaped(0x2e, Prefix::x66)};
inline constexpr Opcode movaps = escaped(0x28);
inline constexpr Opcode movd_load = escaped(0x6e, Prefix::x66);
inline constexpr Opcode movd_store = escaped(0x7e, Prefix::x66);

// For `Assembler::vector`.
inline constexpr Opcode movups_load = escaped(0x10);
inline constexpr Opcode movups_store = escaped(0x11);
inline constexpr VectorOpcode pshufd = {escaped(0x70, Prefix::x66), Type::V128};
inline constexpr VectorOpcode extract_128 = {{Prefix::x66, OpcodeMap::x0f3a, 0x39}, Type::V256};
inline constexpr VectorOpcode extract_256 = {{Prefix::x66, OpcodeMap::x0f3a, 0x3b}, Type::V512, true, true};

}  // namespace op

extern const BranchFormat kBranchFormat;

class Assembler {
 public:
  // With `avx`, SSE instructions get the VEX encoding, which has a separate destination.
  Assembler(CodeBuffer& code, Mode mode, bool avx) : code_(code), mode_(mode), avx_(avx) {}

  // Where both operands are `Rm`, at most one is in memory.
  void mov(Size size, const Rm& dst, const Rm& src);
  // Leaves the flags alone. Memory takes only what a sign-extended 32-bit immediate can say.
  void mov_imm(Size size, const Rm& dst, int64_t value);
  void movzx(Size from, Gpr dst, const Rm& src);
  void movsx(Size to, Size from, Gpr dst, const Rm& src);
  void lea(Size size, Gpr dst, const Mem& src);
  void cmov(Cc cc, Size size, Gpr dst, const Rm& src);
  void setcc(Cc cc, const Rm& dst);
  void push(Gpr reg);
  void pop(Gpr reg);

  void alu(Alu op, Size size, const Rm& dst, const Rm& src);
  void alu_imm(Alu op, Size size, const Rm& dst, int32_t value);
  void test(Size size, const Rm& left, Gpr right);
  void test_imm(Size size, const Rm& left, int32_t value);
  void unary(Unary op, Size size, const Rm& operand);
  void binary(Opcode op, Size size, Gpr dst, const Rm& src);
  void imul_imm(Size size, Gpr dst, const Rm& src, int32_t value);
  void shift_by_cl(Shift op, Size size, const Rm& operand);
  void shift_imm(Shift op, Size size, const Rm& operand, uint8_t count);
  void bswap(Size size, Gpr reg);
  // cdq or cqo.
  void extend_accumulator(Size size);

  // BMI1 and BMI2.
  void andn(Size size, Gpr dst, Gpr inverted, const Rm& src);
  void blsr(Size size, Gpr dst, const Rm& src);
  void shiftx(Shift op, Size size, Gpr dst, const Rm& src, Gpr count);
  void rorx(Size size, Gpr dst, const Rm& src, uint8_t count);

  void lock() { code_.emit8(0xf0); }
  void xchg(Size size, const Rm& left, Gpr right);
  void xadd(Size size, const Mem& dst, Gpr src);
  void cmpxchg(Size size, const Mem& dst, Gpr src);
  void cmpxchg8b(const Mem& dst) { legacy(op::escaped(0xc7), Size::dword, 1, dst); }

  // `integer` is the size of an operand in a core register. Without AVX, `dst` and `left` must be the same.
  void sse(Opcode op, const Rm& reg, const Rm& rm, Size integer = Size::dword);
  void sse(Opcode op, Xmm dst, Xmm left, const Rm& right, Size integer = Size::dword);
  // `op` is shl or shr.
  void shift_lanes(Shift op, Size lane, Xmm reg, uint8_t count);
  // Pops the x87 stack, on which C returns a float in 32-bit mode.
  void fstp(Size size, const Mem& dst);
  void round(Size size, Xmm dst, Xmm src, Rounding rounding);
  // `sum += left * right`, rounded once.
  void fmadd231(Size size, Xmm sum, Xmm left, const Rm& right);

  // The operands are the fields of the encoding, whatever their role in the instruction.
  void vector(VectorOpcode op, Xmm reg, Xmm extra, const Rm& rm, std::optional<uint8_t> immediate = {});
  void vzeroupper() { code_.emit(0x77f8c5, 3); }

  void jmp(CodeLabel target);
  void jcc(Cc cc, CodeLabel target);
  void jmp(const Rm& target);
  void call(const Rm& target);
  void call(CodeLabel target);
  // May change the flags.
  void load_address(Gpr dst, CodeLabel label);
  void ret() { code_.emit8(0xc3); }
  void ud2() { code_.emit(0x0b0f, 2); }

 private:
  // Which operands are byte registers: 4 to 7 need a REX prefix to mean spl to dil rather than ah to bh.
  enum ByteOperands : uint8_t { no_bytes = 0, byte_reg = 1, byte_rm = 2 };

  void legacy(Opcode op, Size size, uint8_t reg, const Rm& rm, unsigned bytes = no_bytes, int immediate_size = 0);
  // For the opcodes whose low bit is clear in the byte form and set otherwise.
  void sized(Opcode byte_op, Size size, Gpr reg, const Rm& rm);
  void group(uint8_t byte_op, Size size, uint8_t field, const Rm& rm, int32_t immediate = 0, int immediate_size = 0);
  void register_in_opcode(Opcode op, Size size, Gpr reg);
  void prefixes_and_opcode(Opcode op, Size size, unsigned rex);
  void vex(Opcode op, Size size, uint8_t reg, uint8_t extra, const Rm& rm, int immediate_size = 0, bool is_256 = false);
  void evex(VectorOpcode op, uint8_t reg, uint8_t extra, const Rm& rm, int immediate_size);
  void begin_access(const Rm& rm);
  void modrm(uint8_t reg, const Rm& rm, int immediate_size, bool has_byte_offsets = true);

  CodeBuffer& code_;
  Mode mode_;
  bool avx_;
};

}  // namespace hexart::compiler::x86
