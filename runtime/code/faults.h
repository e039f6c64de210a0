// What happens when the processor faults.
#pragma once

#include <cstdint>

namespace hexart {

// A fault at an implicit null check of compiled code goes on at that check's exit. Any other is reported, with the
// native and the Java frames, and aborts the process.
void install_fault_handlers();

// Takes the last argument of a signal handler.
uintptr_t interrupted_pc(void* context);

}  // namespace hexart
