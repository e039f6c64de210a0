// The chain of frames that says what a thread is running.
#pragma once

#include <cstdint>

#include "libdexfile/base/function_ref.h"
#include "runtime/ptr.h"

namespace hexart {

class Thread;
struct MachineState;
struct Method;

// An interpreted or native method's frame, followed by its registers; a native method's registers are its arguments.
// With no method it stands for a run of compiled frames that called into C++.
struct Frame {
  Frame* previous;
  Method* method;
  union {
    const uint32_t* pc;      // Interpreted: points to the dex pc of the current instruction.
    MachineState* compiled;  // No method: the registers of the youngest compiled frame.
  };
  Ptr<void> interpreter_data;
  Root lock;  // What a synchronized method holds, else null. Reads as register -1.

  uint32_t* registers() { return reinterpret_cast<uint32_t*>(this + 1); }
};

// One Java method in progress, however it runs.
struct JavaFrame {
  Method* method;
  uint32_t pc;  // Zero in a native method.
};

// Visits from the youngest frame, inlined ones too, until `visit` returns false. `visit` must not reach a safepoint.
// `thread` is the caller or is stopped.
void walk_stack(Thread& thread, FunctionRef<bool(const JavaFrame&)> visit);

// Visits each reference that the thread's frames hold, null ones perhaps too.
void visit_frame_roots(Thread& thread, FunctionRef<void(Root&)> visit);

}  // namespace hexart
