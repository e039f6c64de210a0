// The JIT: decides what to compile, and compiles it on a thread of its own.
#pragma once

#include "libdexfile/base/result.h"

namespace hexart {

// Sets `engines.jit` and `engines.bridge`, if `options()` and this host let any compiled code run, an image's included.
// Call it once the image is loaded, and before the heap takes its address space.
Checked<> start_jit();

}  // namespace hexart
