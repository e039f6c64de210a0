// The roles of the registers on ARM64.
#pragma once

#include <array>

#include "compiler/target/arm64/assembler.h"
#include "compiler/target/registers.h"
#include "runtime/code/abi.h"

namespace hexart::compiler::arm64 {

inline constexpr Gpr kThread = x28;
inline constexpr Gpr kHidden = x8;

// Never allocated, and lost in every call and stub. The first two hold a value within one machine-IR instruction.
inline constexpr Gpr kScratch = x16;
inline constexpr Vr kFloatScratch{31};
// These hold the addresses that an access cannot form by itself, so that the accesses after it can use them too.
inline constexpr std::array kAddressScratch = {x17, x15, x14};

inline constexpr RegSet kAllocatable = registers_between(x0, x13) | registers_between(x18, x27) | set_of(x29) |
                                       registers_between(float_reg(0), float_reg(30));
// C keeps only the low half of a vector register, which is all that lives across a call.
inline constexpr RegSet kCalleeSavedInC = registers_between(x19, x29) | registers_between(float_reg(8), float_reg(15));

// Managed code passes arguments as C does.
inline constexpr CallingConvention kConvention = {
    {x0, x1, x2, x3, x4, x5, x6, x7}, 8, {0, 1, 2, 3, 4, 5, 6, 7}, 8, x0, 0, kHidden, 0};

inline constexpr int32_t kWordSize = 8;
// The processor faults on an access through `sp` unless that is a multiple of this.
inline constexpr int32_t kStackAlignment = 16;

inline Datum datum_of(Reg reg, Size size) {
  return class_of(reg) == RegClass::core ? Datum(static_cast<Gpr>(reg), size) : Datum(Vr{hardware_number(reg)}, size);
}

}  // namespace hexart::compiler::arm64
