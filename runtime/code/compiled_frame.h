// Walking and editing the frames of compiled code.
#pragma once

#include "runtime/code/safepoint.h"
#include "runtime/execution/frame.h"
#include "runtime/threads/thread.h"

namespace hexart {

// A frame whose return address has been replaced, so that it deoptimizes when it is next to run.
struct LazyDeoptimization {
  uintptr_t sp;
  uintptr_t pc;  // The address that was replaced.
  LazyDeoptimization* next;
};

// A cursor over one run of compiled frames, from the youngest.
class CompiledFrame {
 public:
  CompiledFrame(const Thread& thread, MachineState& state)
      : thread_(thread), sp_(state.sp), return_address_(reinterpret_cast<uintptr_t*>(&state.pc)) {
    locate();
  }

  // False at the end of the run.
  bool exists() const { return safepoint_ != nullptr; }
  CompiledCode& code() const { return *safepoint_->code; }
  const StackMap& stack_map() const { return safepoint_->map; }
  // Innermost first.
  Slice<JavaFrame> methods() const { return safepoint_->methods; }
  uint32_t* slot(uint32_t index) const { return reinterpret_cast<uint32_t*>(sp_) + index; }
  // Not for a virtual object. `youngest` has the registers, which only the youngest frame of a run uses.
  Value read(const MappedValue& value, const MachineState& youngest) const;

  void go_to_caller() {
    sp_ += safepoint_->frame_size;
    return_address_ = reinterpret_cast<uintptr_t*>(sp_) - 1;
    locate();
  }

  // Discards the younger frames, so that the stub goes on in this one.
  void make_youngest(MachineState& state) const {
    state.pc = *return_address_;
    state.sp = sp_;
  }

  bool is_diverted() const { return *return_address_ == code_abi.stubs.lazy_deoptimize; }
  void divert(Thread& thread);

 private:
  void locate() {
    const uintptr_t pc = is_diverted() ? replaced_pc() : *return_address_;
    safepoint_ = pc == code_abi.stubs.invoke_return ? nullptr : &safepoint_at(static_cast<uint32_t>(pc));
  }
  uintptr_t replaced_pc() const;

  const Thread& thread_;
  uintptr_t sp_;
  uintptr_t* return_address_;  // Where the address at which this frame goes on is kept.
  const Safepoint* safepoint_ = nullptr;
};

// Makes the compiled frames that called a stub's C++ visible to stack walks.
class CompiledRunScope {
 public:
  CompiledRunScope(Thread& self, MachineState& state) : self_(self) {
    frame_.previous = self.top_frame;
    frame_.method = nullptr;
    frame_.compiled = &state;
    self.top_frame = &frame_;
  }
  CompiledRunScope(const CompiledRunScope&) = delete;
  CompiledRunScope& operator=(const CompiledRunScope&) = delete;
  ~CompiledRunScope() { self_.top_frame = frame_.previous; }

 private:
  Thread& self_;
  Frame frame_;
};

// For these two the thread is the caller or is stopped.
void for_each_compiled_frame(Thread& thread, FunctionRef<void(CompiledFrame&)> visit);
// Diverts each frame of broken code to the lazy deoptimization stub.
void divert_broken_frames(Thread& thread);
// For that stub: gives the frame that has returned to it its real pc back.
void undo_diversion(Thread& self, MachineState& state);

}  // namespace hexart
