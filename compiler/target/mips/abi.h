// The roles of the registers on MIPS32 (o32) and MIPS64 (n64).
#pragma once

#include "compiler/target/mips/assembler.h"
#include "runtime/code/abi.h"

namespace hexart::compiler::mips {

// C preserves it. `at` and `t9` are scratch, and C functions need their own address in `t9`.
inline constexpr Gpr kThread = s7;
inline constexpr Reg kFloatScratch = float_reg(30);
inline constexpr int32_t kStackAlignment = 16;
// An o32 caller leaves room for the arguments that it passes in registers.
inline constexpr int32_t kO32HomeSize = 16;

inline constexpr RegSet kAllocatableCore = registers_between(v0, s6) | set_of(t8) | set_of(gp) | set_of(fp);
inline constexpr RegSet kSavedCore = registers_between(s0, s7) | set_of(fp);
inline constexpr RegSet kAllocatableFloats = registers_between(float_reg(0), float_reg(29));
// FPXX code runs whether or not a double takes a pair of registers, so it names only the even ones.
inline constexpr RegSet kEvenRegisters = 0x5555'5555'5555'5555;

struct Abi {
  bool is_64_bit;
  RegSet allocatable;
  RegSet callee_saved_in_c;
  CallingConvention managed;

  int32_t word_size() const { return is_64_bit ? 8 : 4; }
};

inline constexpr Abi kN64 = {
    true,
    kAllocatableCore | kAllocatableFloats,
    kSavedCore | set_of(gp) | registers_between(float_reg(24), float_reg(31)),
    {{a0, a1, a2, a3, a4, a5, a6, a7}, 8, {12, 13, 14, 15, 16, 17, 18, 19}, 8, v0, 0, v0, 0},
};

inline constexpr Abi kO32 = {
    false,
    kAllocatableCore | (kAllocatableFloats & kEvenRegisters),
    kSavedCore | (registers_between(float_reg(20), float_reg(31)) & kEvenRegisters),
    {{a0, a1, a2, a3, a4, a5, a6, a7}, 8, {12, 14, 16, 18, 4, 6, 8, 10}, 8, v0, 0, v0, 0, v1},
};

}  // namespace hexart::compiler::mips
