// What a thread has spent, and what it waits for. Management beans and thread dumps read this.
#pragma once

#include <cstdint>

#include "runtime/threads/futex.h"

namespace hexart {

class Thread;
struct Monitor;

// Time is counted only while contention monitoring is on.
struct Stalls {
  int64_t count = 0;
  int64_t nanoseconds = 0;
  Instant since = 0;  // Zero unless a timed stall is under way.

  int64_t total() const { return nanoseconds + (since != 0 ? monotonic_now() - since : 0); }
};

// The thread writes it with no synchronization, so a reader that has not stopped the world sees an estimate.
struct ThreadUsage {
  Monitor* monitor = nullptr;  // The one that it waits to enter, or waits on.
  Stalls blocked;
  Stalls waited;
  int64_t claimed_bytes = 0;  // Of the heap, with what is left of its allocation buffer.
  int32_t system_id = 0;      // Zero until it runs.
};

ThreadUsage& usage_of(Thread& thread);

// Whether the address lies in the stack of its interpreter frames.
bool is_in_frame_stack(const Thread& thread, const void* address);
int64_t allocated_bytes(Thread& thread);
// By all threads, those that have ended too.
int64_t total_allocated_bytes();

enum class Modes : bool { user, user_and_system };
// In nanoseconds. The caller keeps the thread from ending.
int64_t processor_time(Thread& thread, Modes modes);

}  // namespace hexart
