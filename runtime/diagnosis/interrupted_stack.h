// The stack of a thread that a signal has stopped at any instruction, for profiles and crash reports.
#pragma once

#include <cstdint>

#include "libdexfile/base/function_ref.h"
#include "runtime/execution/frame.h"

namespace hexart {

struct CompiledCode;

struct NativeFrame {
  uintptr_t pc;
  uintptr_t function;  // Its first instruction, by the unwind tables.
};

struct InterruptedFrame : JavaFrame {
  const CompiledCode* code = nullptr;  // Null if the method is interpreted or native.
  bool is_inlined = false;
  bool has_pc = true;  // The youngest frames may not.
};

// For a signal handler, with its last argument. Visits from the youngest frame: first the machine's own, as far as the
// nearest Java code, then all Java frames until `visit_java` returns false. Takes no lock and allocates nothing, so the
// walk may meet a frame that is half made; it then ends early.
void walk_interrupted_stack(void* context, FunctionRef<void(const NativeFrame&)> visit_native,
                            FunctionRef<bool(const InterruptedFrame&)> visit_java);

// Sets up what the first walk would, which a handler that is to return must not.
void prepare_for_interrupted_stacks();

// Such as "quick AOT code".
const char* tier_of(const CompiledCode& code);

}  // namespace hexart
