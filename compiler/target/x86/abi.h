// The roles of the registers on x86 and x86-64.
#pragma once

#include <cstddef>

#include "compiler/target/registers.h"
#include "compiler/target/x86/assembler.h"
#include "runtime/code/abi.h"

namespace hexart::compiler::x86 {

// 32-bit code can name neither its own address nor its segment's. It borrows the unused end of a table in the thread
// for the thread's address, and for 8 bytes in which it builds an operand that would otherwise be a literal.
inline constexpr uint32_t kBorrowedLeafSlots = 2;
inline constexpr size_t kThreadSelfOffset = offsetof(ThreadContext, leaf_functions[kMaxLeafFunctions - 1]);
inline constexpr size_t kThreadScratchOffset = offsetof(ThreadContext, leaf_functions[kMaxLeafFunctions - 2]);

struct Abi {
  Size word;
  Gpr thread;         // None where the thread is the base of the fs segment.
  Gpr call_scratch;   // Free in every call, since it carries no argument.
  Xmm float_scratch;  // Never allocated. Moves between frame slots go through it.
  RegSet allocatable;
  RegSet byte_registers;  // Those whose low byte has a name.
  RegSet callee_saved_in_c;
  CallingConvention managed;
  CallingConvention c;

  bool is_32_bit() const { return word == Size::dword; }
  Mem thread_field(size_t offset) const {
    return {.base = thread, .offset = static_cast<int32_t>(offset), .in_fs = thread == no_gpr};
  }
  Rm thread_address() const { return thread == no_gpr ? Rm(thread_field(kThreadSelfOffset)) : Rm(thread); }
};

inline constexpr Abi kAbi64 = {
    Size::qword,
    r15,
    r11,
    Xmm{15},
    (0x7fff & ~set_of(rsp)) | RegSet{0x7fff} << kFirstFloatReg,
    0xffff,
    set_of(rbx) | set_of(rbp) | set_of(r12) | set_of(r13) | set_of(r14) | set_of(r15),
    // The first six are those of C, so that a method can pass its arguments on to a leaf function in place.
    {{rdi, rsi, rdx, rcx, r8, r9, r10, rbx}, 8, {0, 1, 2, 3, 4, 5, 6, 7}, 8, rax, 0, rax, 8},
    {{rdi, rsi, rdx, rcx, r8, r9}, 6, {0, 1, 2, 3, 4, 5, 6, 7}, 8, rax, 0, rax, 8},
};

inline constexpr Abi kAbi32 = {
    Size::dword,
    no_gpr,
    rbp,
    Xmm{7},
    (0xff & ~set_of(rsp)) | RegSet{0x7f} << kFirstFloatReg,
    0xf,
    set_of(rbx) | set_of(rbp) | set_of(rsi) | set_of(rdi),
    // The receiver is in a register that nothing else demands, and that C keeps.
    {{rsi, rbx, rcx, rdx, rdi}, 5, {0, 1, 2, 3}, 4, rax, 0, rax, 4, rdx},
    {{}, 0, {}, 0, rax, 0, rax, 4, rdx},
};

constexpr const Abi& abi_of(Mode mode) { return mode == Mode::bits32 ? kAbi32 : kAbi64; }

}  // namespace hexart::compiler::x86
