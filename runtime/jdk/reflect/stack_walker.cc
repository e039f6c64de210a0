// The natives behind java.lang.StackWalker.

#include <fmt/core.h>

#include <vector>

#include "runtime/jdk/invoke/member_name.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

// StackStreamFactory's modes.
constexpr int64_t kClassesOnly = 0x2, kFindsCaller = 0x4, kShowsHidden = 0x20;

constexpr const char* kWalker = "java/lang/StackStreamFactory$AbstractStackWalker";
constinit KnownClass kWalkerClass{kWalker};
constinit KnownClass kPublicWalkerClass{"java/lang/StackWalker"};
constinit KnownMethod kDoStackWalk{kWalker, "doStackWalk", "(JIIII)Ljava/lang/Object;"};
constinit KnownField<Object*> kFrameMember{"java/lang/StackFrameInfo", "memberName"};
constinit KnownField<uint32_t> kFramePc{"java/lang/StackFrameInfo", "bci"};

bool is_part_of_walker(const Method* method) {
  return method->holder == kPublicWalkerClass.peek() || method->holder->is_subtype_of(kWalkerClass.peek());
}

// Lives in the frame of callStackWalk, above which the JDK asks for batches of the frames below. Most walks stop early,
// so the stack is read in growing portions.
class Walk {
 public:
  Walk(Thread& self, int64_t mode) : self_(self), mode_(mode), outer_(innermost_) { innermost_ = this; }
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  ~Walk() { innermost_ = outer_; }

  int64_t anchor() const { return static_cast<int64_t>(reinterpret_cast<uintptr_t>(this)); }

  // Null unless this thread has such a walk under way.
  static Walk* find(int64_t anchor) {
    Walk* walk = innermost_;
    while (walk != nullptr && walk->anchor() != anchor) walk = walk->outer_;
    return walk;
  }

  // Returns the index after the last element that it filled.
  Result<int32_t> fill(Array* buffer, int32_t start, int32_t count) {
    if (next_ + count > frames_.size() && !is_complete_) read_frames(2 * next_ + count);
    int32_t end = start;
    for (; end < start + count && end < buffer->length && next_ < frames_.size(); ++end) {
      const JavaFrame frame = frames_[next_++];
      if ((mode_ & kFindsCaller) != 0 && next_ == 1 && frame.method->has(flag::kCallerSensitive)) {
        return throw_new(
            self_, "java/lang/UnsupportedOperationException",
            fmt::format("StackWalker::getCallerClass called from @CallerSensitive {} method", describe(frame.method)));
      }
      if ((mode_ & kClassesOnly) != 0) {
        buffer->set_element(end, frame.method->holder->mirror());
      } else {
        bind_member_name(kFrameMember.get(buffer->element(end)), frame.method);
        kFramePc.set(buffer->element(end), frame.pc);
      }
    }
    return end;
  }

 private:
  void read_frames(size_t limit) {
    uint32_t starts_to_pass = 1;
    for (const Walk* walk = innermost_; walk != this; walk = walk->outer_) ++starts_to_pass;
    frames_.clear();
    walk_stack(self_, [&](const JavaFrame& frame) {
      const Method* method = frame.method;
      if (starts_to_pass > 0) {
        if (method->holder == kWalkerClass.peek() && method->name->view() == "callStackWalk") --starts_to_pass;
      } else if (!(frames_.empty() && is_part_of_walker(method)) &&
                 ((mode_ & kShowsHidden) != 0 || !is_hidden_frame(method))) {
        frames_.push_back(frame);
      }
      return frames_.size() < limit;
    });
    is_complete_ = frames_.size() < limit;
  }

  static inline thread_local Walk* innermost_ = nullptr;

  Thread& self_;
  int64_t mode_;
  Walk* outer_;
  std::vector<JavaFrame> frames_;
  size_t next_ = 0;
  bool is_complete_ = false;
};

Result<Object*> call_stack_walk(Thread& self, Local<> walker, int64_t mode, int32_t skipped, int32_t batch_size,
                                int32_t start, Array* buffer) {
  Walk walk(self, mode);
  const int32_t end = HEXART_TRY(walk.fill(buffer, start, batch_size));
  return kDoStackWalk.call<Object*>(self, walker.get(), walk.anchor(), skipped, batch_size, start, end);
}

Result<int32_t> fetch_stack_frames(Thread& self, Object* /*walker*/, int64_t /*mode*/, int64_t anchor,
                                   int32_t batch_size, int32_t start, Array* buffer) {
  Walk* walk = Walk::find(anchor);
  if (walk == nullptr) return throw_new(self, "java/lang/InternalError", "the stack walk has ended");
  return walk->fill(buffer, start, batch_size);
}

JavaFrame frame_of(Object* info) { return {method_of_member_name(kFrameMember.get(info)), kFramePc.get(info)}; }

Result<> init_stack_trace_element(Thread& self, Object* element, Object* info) {
  return fill_stack_trace_element(self, element, frame_of(info));
}

int32_t bytecode_index(Thread& /*self*/, Object* info) {
  const JavaFrame frame = frame_of(info);
  return frame.method->has(flag::kNative) ? -1 : static_cast<int32_t>(bytecode_offset(frame).value_or(frame.pc));
}

constexpr Builtin kWalkerBuiltins[] = {
    {"callStackWalk", "", builtin<call_stack_walk>},
    {"fetchStackFrames", "", builtin<fetch_stack_frames>},
};
constexpr Builtin kFactoryBuiltins[] = {{"checkStackWalkModes", "", returns<1>}};
constexpr Builtin kElementBuiltins[] = {{"initStackTraceElement", "", builtin<init_stack_trace_element>}};
constexpr Builtin kFrameBuiltins[] = {{"getByteCodeIndex", "", builtin<bytecode_index>}};
const BuiltinTable kFrameTable{"java/lang/StackFrameInfo", kFrameBuiltins};
const BuiltinTable kWalkerTable{kWalker, kWalkerBuiltins};
const BuiltinTable kFactoryTable{"java/lang/StackStreamFactory", kFactoryBuiltins};
const BuiltinTable kElementTable{"java/lang/StackTraceElement", kElementBuiltins};

}  // namespace
}  // namespace hexart
