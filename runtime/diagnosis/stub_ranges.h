// Where the stubs lie. They are written in the order of `Stubs`, and the last is no longer than the one before it.
#pragma once

#include "runtime/code/compiled_code.h"
#include "runtime/memory/low_memory.h"

namespace hexart {

inline AddressRange exit_stubs() {
  const Stubs& stubs = code_abi.stubs;
  return {stubs.bridge & ~1U, (2 * stubs.lazy_deoptimize - stubs.deoptimize) & ~1U};
}

// Empty if no compiled code can run.
inline AddressRange all_stubs() { return {code_abi.stubs.invoke & ~1U, exit_stubs().end}; }

}  // namespace hexart
