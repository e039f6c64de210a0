// The one register of a signal's context that handlers read and write.
#pragma once

#include <ucontext.h>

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

}  // namespace hexart
