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
  // Set in the word that `pc` points to once a call has handed over its arguments, which are then dead.
  static constexpr uint32_t kUnderWay = 1U << 31;

  Frame* previous;
  Method* method;
  union {
    const uint32_t* pc;      // Interpreted: points to the dex pc of the current instruction. Null before it starts.
    MachineState* compiled;  // No method: the registers of the youngest compiled frame.
  };
  Ptr<void> interpreter_data;  // The call to return to, if the caller is in the same run of the interpreter.
  Root lock;                   // What a synchronized method holds, else null. Reads as register -1.

  uint32_t* registers() { return reinterpret_cast<uint32_t*>(this + 1); }
  uint32_t dex_pc() const { return *pc & ~kUnderWay; }
};

// Keeps the arguments of a method that has not started where the collector finds them.
class ArgumentFrame {
 public:
  ArgumentFrame(Thread& self, Method* method, const uint32_t* arguments);
  ArgumentFrame(const ArgumentFrame&) = delete;
  ArgumentFrame& operator=(const ArgumentFrame&) = delete;
  ~ArgumentFrame();

  // They stay readable after the frame has ended, until the next one is pushed.
  uint32_t* arguments() const { return frame_->registers(); }

 private:
  Thread& self_;
  Frame* frame_;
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
// The same, with the place of the frame in `walk_stack`'s order. A compiled one counts as its innermost method.
void visit_frame_roots_by_depth(Thread& thread, FunctionRef<void(Root&, uint32_t depth)> visit);

}  // namespace hexart
