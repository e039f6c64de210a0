// The interpreter, as the runtime sees it.
#pragma once

#include "runtime/execution/engines.h"

namespace hexart {

// It lives as long as the process, and profiles only if there is a JIT: set `engines.jit` before the first call.
Interpreter* make_interpreter();

}  // namespace hexart
