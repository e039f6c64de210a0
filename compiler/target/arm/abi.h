// The roles of the registers on ARM32.
#pragma once

#include "compiler/target/arm/assembler.h"
#include "compiler/target/registers.h"
#include "runtime/code/abi.h"

namespace hexart::compiler::arm {

// C preserves it.
inline constexpr Gpr kThread = r9;
inline constexpr Gpr kHidden = r7;

// The allocator knows only the doubles, and a float lives in the low half of one. `ip`, `lr` and this one are never
// allocated, and are lost in every call and stub.
inline constexpr Reg kFloatScratch = float_reg(15);

inline constexpr RegSet kAllocatable =
    (registers_between(r0, r11) & ~set_of(kThread)) | registers_between(float_reg(0), float_reg(14));
inline constexpr RegSet kCalleeSavedInC = registers_between(r4, r11) | registers_between(float_reg(8), float_reg(15));

inline constexpr CallingConvention kConvention = {
    {r0, r1, r2, r3, r4, r5, r6}, 7, {0, 1, 2, 3, 4, 5, 6, 7}, 8, r0, 0, kHidden, 0, r1};
inline constexpr CallingConvention kCConvention = {
    {r0, r1, r2, r3}, 4, {0, 1, 2, 3, 4, 5, 6, 7}, 8, r0, 0, kHidden, 0, r1};

inline constexpr int32_t kWordSize = 4;

constexpr Fpr fpr_of(Reg reg, Type type) {
  return type == Type::F32 ? d(hardware_number(reg)).low() : d(hardware_number(reg));
}

}  // namespace hexart::compiler::arm
