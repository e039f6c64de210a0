// The registers of a signal's context that handlers read and write.
#pragma once

#include <ucontext.h>

#include <cstdint>

namespace hexart {

inline auto& pc_of(ucontext_t& context) {
#if defined(__x86_64__)
  return context.uc_mcontext.gregs[REG_RIP];
#elif defined(__i386__)
  return context.uc_mcontext.gregs[REG_EIP];
#elif defined(__arm__)
  return context.uc_mcontext.arm_pc;
#else
  return context.uc_mcontext.pc;
#endif
}

inline uintptr_t sp_of(const ucontext_t& context) {
#if defined(__x86_64__)
  return context.uc_mcontext.gregs[REG_RSP];
#elif defined(__i386__)
  return context.uc_mcontext.gregs[REG_ESP];
#elif defined(__arm__)
  return context.uc_mcontext.arm_sp;
#elif defined(__aarch64__)
  return context.uc_mcontext.sp;
#else
  return context.uc_mcontext.gregs[29];
#endif
}

// Zero where a call leaves its return address on the stack.
inline uintptr_t link_register_of([[maybe_unused]] const ucontext_t& context) {
#if defined(__arm__)
  return context.uc_mcontext.arm_lr;
#elif defined(__aarch64__)
  return context.uc_mcontext.regs[30];
#elif defined(__mips__)
  return context.uc_mcontext.gregs[31];
#else
  return 0;
#endif
}

// The core registers that a C function keeps for its caller, by their numbers in unwind tables.
#if defined(__x86_64__)
constexpr int kPreservedRegisters[] = {3, 6, 12, 13, 14, 15};
#elif defined(__i386__)
constexpr int kPreservedRegisters[] = {3, 5, 6, 7};
#elif defined(__arm__)
constexpr int kPreservedRegisters[] = {4, 5, 6, 7, 8, 9, 10, 11};
#elif defined(__aarch64__)
constexpr int kPreservedRegisters[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28};
#else
constexpr int kPreservedRegisters[] = {16, 17, 18, 19, 20, 21, 22, 23, 30};
#endif

}  // namespace hexart
