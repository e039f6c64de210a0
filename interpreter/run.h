// The dispatch loop.
#pragma once

#include "interpreter/threaded_code.h"

namespace hexart::interpreter {

// Runs `self.top_frame` from `op` until `base` has ended, and pops that. With no op it unwinds the pending exception.
// The two instantiations differ in whether they profile, and a process uses only one.
template <bool kProfiling>
Result<Value> run(Thread* thread, Frame* base, Op* op);

// With no thread, `run` only returns the address of its table of handlers.
inline Result<Value> run(Thread* thread, Frame* base, Op* op, bool profiling) {
  return profiling ? run<true>(thread, base, op) : run<false>(thread, base, op);
}

}  // namespace hexart::interpreter
