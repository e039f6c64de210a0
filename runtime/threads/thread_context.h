// The part of a thread that compiled code reaches through the thread register.
#pragma once

#include <cstdint>

#include "runtime/ptr.h"

namespace hexart {

constexpr uint32_t kMaxLeafFunctions = 64;

// One layout on every ISA: a host word takes 64 bits, of which a 32-bit target uses the first half.
struct alignas(8) ThreadContext {
  // Zeroed memory for bump allocation.
  uint32_t allocation_top = 0;
  uint32_t allocation_end = 0;
  uint32_t poll = 0;     // Not zero while the thread is asked to call `Thread::reach_safepoint`.
  uint32_t lock_id = 0;  // The lock word of an object that this thread holds once.
  Ptr<Object> java_thread;
  Ptr<Object> exception;  // Pending; a landing pad takes it from here and clears it.
  // A prologue calls the runtime if the stack pointer is below this. While `poll` is set it is all ones.
  uint64_t stack_limit = 0;
  uint64_t invoke_stub_frame = 0;  // For the invoke stub's own use.
  uint64_t stub_handlers[5] = {};  // By `ExitStub`.
  uint64_t leaf_functions[kMaxLeafFunctions] = {};
};

}  // namespace hexart
