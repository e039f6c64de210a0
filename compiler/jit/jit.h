// The JIT: decides what to compile, and compiles it on a thread of its own.
#pragma once

#include "libdexfile/base/result.h"

namespace hexart {

// Sets `engines.jit` and `engines.bridge`, unless this host has no code generator. Takes its settings from `options()`.
// Call it after `initialize_low_memory` and before the heap takes its address space.
Checked<> start_jit();

}  // namespace hexart
