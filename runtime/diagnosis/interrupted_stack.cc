// Neither compiled code nor the interpreter tells its thread about its frames until it calls out, and that keeps both
// fast. So the youngest ones are found from the machine's registers: compiled frames by their sizes, and the
// interpreter's by the register that points to it.
#include "runtime/diagnosis/interrupted_stack.h"

#include <unwind.h>

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <optional>

#include "runtime/code/compiled_code.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/code/faults.h"
#include "runtime/code/signal_context.h"
#include "runtime/diagnosis/stub_ranges.h"
#include "runtime/memory/regions.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/thread_usage.h"

namespace hexart {
namespace {

constexpr uintptr_t kWord = sizeof(uintptr_t);
constexpr size_t kMaxNativeFrames = 256;
// A guess at a return address counts if so many frames follow from it.
constexpr int kFramesToTrust = 4;
// More than an exit stub takes, with the widest registers.
constexpr uintptr_t kLargestStubFrame = 4096;

uintptr_t word_at(uintptr_t address) { return *reinterpret_cast<const uintptr_t*>(address); }

bool lies_in(AddressRange range, uintptr_t pc) { return pc - range.begin < range.size(); }

bool is_method(const Method* method) {
  const auto address = reinterpret_cast<uintptr_t>(method);
  return address != 0 && address < kMetadataLimit && address % alignof(Method) == 0 &&
         method->state->entry.method == method;
}

// A place in a frame: where it goes on, and its stack pointer.
struct Place {
  uintptr_t pc;
  uintptr_t sp;
};

class Walk {
 public:
  Walk(ucontext_t& context, FunctionRef<void(const NativeFrame&)> visit_native,
       FunctionRef<bool(const InterruptedFrame&)> visit_java)
      : context_(context), visit_native_(visit_native), visit_java_(visit_java) {}

  // Those of C and C++ end at generated code or at the interpreter.
  void walk_native_frames() {
    if (is_generated(interrupted_.pc)) return;
    const auto step = [](_Unwind_Context* frame, void* walk) {
      return static_cast<Walk*>(walk)->step(frame) ? _URC_NO_REASON : _URC_END_OF_STACK;
    };
    try_reading([&] { _Unwind_Backtrace(step, this); });
    if (!has_passed_handler_) native_frames_.push_back({interrupted_.pc, 0});
    for (const NativeFrame& frame : native_frames_) visit_native_(frame);
  }

  void walk_java_frames() {
    if (thread_ == nullptr) return;
    Frame* frame = thread_->top_frame;
    if (const CompiledCode* code = find_code(boundary_.pc)) {
      if (!walk_from_code(*code)) return;
    } else if (lies_in(exit_stubs(), boundary_.pc)) {
      if (!has_recorded_run() && !walk_run(find_stub_caller())) return;
    } else if (interpreted_ != nullptr && !is_among_native_frames(frame)) {
      const bool has_pc = interpreted_ == frame && !native_frames_.empty() && frame->pc != nullptr;
      if (!visit_frame(*interpreted_, has_pc)) return;
      frame = interpreted_->previous;
    }
    for (; frame != nullptr; frame = frame->previous) {
      if (frame->method == nullptr) {
        if (!walk_run(Place{static_cast<uintptr_t>(frame->compiled->pc), static_cast<uintptr_t>(frame->compiled->sp)}))
          return;
      } else if (!is_method(frame->method)) {
        return;
      } else if (frame->method->has(flag::kNative) || frame->pc != nullptr) {
        if (!visit_frame(*frame, true)) return;
      }
    }
  }

 private:
  static bool is_generated(uintptr_t pc) { return find_code(pc) != nullptr || lies_in(all_stubs(), pc); }

  bool step(_Unwind_Context* frame) {
    int is_interrupted = 0;
    const uintptr_t pc = _Unwind_GetIPInfo(frame, &is_interrupted);
    has_passed_handler_ |= pc == interrupted_.pc;
    if (!has_passed_handler_) return true;
    // Where two signals come together, the other one's handler and its way back are on the stack, but have not begun.
    if (is_interrupted != 0 && native_frames_.size() == 2 && native_frames_[0].pc == native_frames_[0].function) {
      native_frames_.clear();
    }
    boundary_ = {pc, _Unwind_GetCFA(frame)};
    if (pc == 0 || is_generated(pc)) return false;
    // The loop is known by its start, since some of its code lies past its last handler. A Thumb address is odd.
    const uintptr_t function = _Unwind_GetRegionStart(frame);
    if (thread_ != nullptr && engines.interpreter->contains(function | 1)) {
      find_interpreter_frame(frame);
      return false;
    }
    native_frames_.push_back({pc, function});
    return native_frames_.size() < kMaxNativeFrames;
  }

  // Another register may point to where a callee's frame once was.
  void find_interpreter_frame(_Unwind_Context* loop) {
    for (const int number : kPreservedRegisters) {
      auto* frame = reinterpret_cast<Frame*>(static_cast<uintptr_t>(_Unwind_GetGR(loop, number)) - sizeof(Frame));
      if (!is_in_frame_stack(*thread_, frame) || (interpreted_ != nullptr && frame > interpreted_)) continue;
      try_reading([&] {
        if (is_method(frame->method)) interpreted_ = frame;
      });
    }
  }

  bool is_among_native_frames(const Frame* frame) const {
    return reinterpret_cast<uintptr_t>(frame) - interrupted_.sp < boundary_.sp - interrupted_.sp;
  }

  // Whether the stub's C++ has come as far as its `CompiledRunScope`.
  bool has_recorded_run() const {
    const Frame* frame = thread_->top_frame;
    while (frame != nullptr && frame->method != nullptr) frame = frame->previous;
    return is_among_native_frames(frame);
  }

  bool visit_frame(const Frame& frame, bool has_pc) const {
    has_pc = has_pc && !frame.method->has(flag::kNative);
    return visit_java_({{frame.method, has_pc ? frame.dex_pc() : 0}, nullptr, false, has_pc});
  }

  // A frame that is stopped at a safepoint.
  struct Stopped {
    const CompiledCode* code;
    StackMap map;
    Place caller;
  };

  std::optional<Stopped> stopped_at(Place place) const {
    if (place.pc == code_abi.stubs.lazy_deoptimize) {
      for (const auto* record = thread_->lazy_deoptimizations; record != nullptr; record = record->next) {
        if (record->sp == place.sp) place.pc = record->pc;
      }
    }
    const CompiledCode* code = find_code(place.pc);
    if (code == nullptr) return std::nullopt;
    const std::optional<StackMap> map = code->stack_maps().find(static_cast<uint32_t>(place.pc - code->start));
    if (!map) return std::nullopt;
    return Stopped{code, *map, return_from(place.sp + code->frame_size)};
  }

  static Place return_from(uintptr_t callers_sp) { return {word_at(callers_sp - kWord), callers_sp}; }

  bool is_plausible(Place place) const {
    for (int i = 0; i < kFramesToTrust && place.pc != code_abi.stubs.invoke_return; ++i) {
      const std::optional<Stopped> frame = stopped_at(place);
      if (!frame) return false;
      place = frame->caller;
    }
    return true;
  }

  // A method may be in its prologue or its epilogue, and a leaf may leave its return address in the link register.
  std::optional<Place> find_caller(const CompiledCode& code) const {
    const uintptr_t sp = boundary_.sp;
    const uintptr_t link = link_register_of(context_);
    const uintptr_t locals = code.frame_size - kWord;
    const Place in_body = return_from(sp + code.frame_size);
    const Place at_entry = link != 0 ? Place{link, sp} : return_from(sp + kWord);
    for (const Place guess : {boundary_.pc == code.address() ? at_entry : in_body, at_entry, return_from(sp + kWord),
                              Place{link, sp + code.frame_size}, Place{link, sp + align_up(locals, 8)},
                              Place{link, sp + align_up(locals, 16)}}) {
      if (is_plausible(guess)) return guess;
    }
    return std::nullopt;
  }

  std::optional<Place> find_stub_caller() const {
    const auto end =
        static_cast<uintptr_t>(std::min<uint64_t>(boundary_.sp + kLargestStubFrame, thread_->invoke_stub_frame));
    for (uintptr_t sp = boundary_.sp + kWord; sp < end; sp += kWord) {
      const Place guess = return_from(sp);
      if (guess.pc != code_abi.stubs.invoke_return && is_plausible(guess)) return guess;
    }
    return std::nullopt;
  }

  bool walk_from_code(const CompiledCode& code) const {
    InlineChain chain = code.stack_maps().inlined_at(static_cast<uint32_t>(boundary_.pc - code.address()));
    while (const std::optional<InlineSite> site = chain.next()) {
      if (!visit_java_({{at_address<Method>(site->method), 0}, &code, true, false})) return false;
    }
    return visit_java_({{code.method, 0}, &code, false, false}) && walk_run(find_caller(code));
  }

  bool walk_run(std::optional<Place> start) const {
    for (auto frame = start ? stopped_at(*start) : std::nullopt; frame; frame = stopped_at(frame->caller)) {
      InlineChain chain = frame->map.inline_chain();
      for (std::optional<InlineSite> site = chain.next(), caller; site; site = caller) {
        caller = chain.next();
        if (!visit_java_({{at_address<Method>(site->method), site->dex_pc}, frame->code, caller.has_value()}))
          return false;
      }
    }
    return true;
  }

  ucontext_t& context_;
  FunctionRef<void(const NativeFrame&)> visit_native_;
  FunctionRef<bool(const InterruptedFrame&)> visit_java_;
  Thread* const thread_ = Thread::current();
  const Place interrupted_{static_cast<uintptr_t>(pc_of(context_)), sp_of(context_)};
  Place boundary_ = interrupted_;  // The frame in which the native ones end.
  bool has_passed_handler_ = false;
  boost::container::static_vector<NativeFrame, kMaxNativeFrames> native_frames_;
  Frame* interpreted_ = nullptr;
};

}  // namespace

void walk_interrupted_stack(void* context, FunctionRef<void(const NativeFrame&)> visit_native,
                            FunctionRef<bool(const InterruptedFrame&)> visit_java) {
  Walk walk(*static_cast<ucontext_t*>(context), visit_native, visit_java);
  try_reading([&] { walk.walk_native_frames(); });
  try_reading([&] { walk.walk_java_frames(); });
}

void prepare_for_interrupted_stacks() {
  _Unwind_Backtrace([](_Unwind_Context* /*frame*/, void* /*unused*/) { return _URC_END_OF_STACK; }, nullptr);
  static_cast<void>(engines.interpreter->contains(UINTPTR_MAX));
}

const char* tier_of(const CompiledCode& code) {
  if (is_in_image(&code)) return code.is_quick ? "quick AOT code" : "AOT code";
  return code.is_osr() ? "JIT code for a loop" : code.is_quick ? "quick JIT code" : "JIT code";
}

}  // namespace hexart
