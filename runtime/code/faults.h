// What happens when the processor faults.
#pragma once

#include <cstdint>

#include "libdexfile/base/function_ref.h"

namespace hexart {

// A fault at an implicit null check of compiled code goes on at that check's exit. Any other is reported, with the
// native and the Java frames, and aborts the process.
void install_fault_handlers();

// For a signal handler that follows pointers which may be stale: a fault ends `work`, with no destructor run. Faults
// must not be blocked, as they are in their own handler.
void try_reading(FunctionRef<void()> work);
void unblock_faults();

// Takes the last argument of a signal handler.
uintptr_t interrupted_pc(void* context);

}  // namespace hexart
