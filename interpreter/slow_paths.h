// What handlers do rarely, kept out of the dispatch loop. The running frame is `self.top_frame`, and its pc is saved.
#pragma once

#include "interpreter/threaded_code.h"
#include "runtime/object.h"

namespace hexart::interpreter {

// Throws what the instruction throws when the check that stands for `failed` fails.
void raise_implicit_exception(Thread& self, Speculation failed);

// Pops frames until one catches the pending exception, and gives the op at which it goes on. Null once `base` is
// popped.
Op* unwind(Thread& self, const Frame* base);

// Before a call: polls, and lets the JIT know if the callee is due. Throws if its frame does not fit.
Result<> prepare_call(Thread& self, const ThreadedCode* code);

// Polls, and lets the JIT know if the loop is due. Gives the code that can take over at `pc`, or null.
const CompiledCode* pass_back_edge(Thread& self, uint32_t pc);

void record_type(TypeProfile& profile, Class* klass);
// For a call whose callee has lost its compiled code.
Result<> replace_stub(Thread& self, CallOp& call, ThreadedCode* stub);
// Prepares what a call has selected, and caches it if it is the call's first.
Result<ThreadedCode*> fill_inline_cache(Thread& self, CallOp& call, Class* receiver, Method* callee);
// filled-new-array and multi-new-array.
Result<Array*> make_array_from_arguments(Thread& self, Class* array_class);

}  // namespace hexart::interpreter
