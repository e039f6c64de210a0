// Compiled code finds its thread through a register, which the invoke stub sets. 32-bit x86 has too few, and uses a
// segment, which only the kernel can set.
#pragma once

#include "runtime/threads/thread_context.h"

namespace hexart {

// To be called on the thread itself, before it runs compiled code.
void prepare_thread_register(ThreadContext& thread);

}  // namespace hexart
