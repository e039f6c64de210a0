// The roles of the registers on x86-64.
#pragma once

#include "compiler/target/registers.h"
#include "compiler/target/x86/assembler.h"
#include "runtime/code/abi.h"

namespace hexart::compiler::x86 {

inline constexpr Gpr kThread = r15;
// Free in every call, since it carries no argument.
inline constexpr Gpr kCallScratch = r11;
// Never allocated. Moves between frame slots go through it.
inline constexpr Xmm kFloatScratch{15};

inline constexpr RegSet kAllocatableCore = 0xffff & ~set_of(rsp) & ~set_of(kThread);
inline constexpr RegSet kAllocatable = kAllocatableCore | RegSet{0x7fff} << kFirstFloatReg;
inline constexpr Gpr kCalleeSavedInC[] = {rbx, rbp, r12, r13, r14, r15};

// The first six are those of C, so that a method can pass its arguments on to a leaf function in place.
inline constexpr CallingConvention kManagedConvention = {
    {rdi, rsi, rdx, rcx, r8, r9, r10, rbx}, 8, {0, 1, 2, 3, 4, 5, 6, 7}, 8, rax, 0, rax, 8};
inline constexpr CallingConvention kCConvention = {
    {rdi, rsi, rdx, rcx, r8, r9}, 6, {0, 1, 2, 3, 4, 5, 6, 7}, 8, rax, 0, rax, 8};

}  // namespace hexart::compiler::x86
