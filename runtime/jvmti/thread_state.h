// What agents have asked of one thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/classes/class.h"

namespace hexart {
class Thread;
struct Frame;
}  // namespace hexart

namespace hexart::jvmti {

struct Env;

// One bit for each jvmtiEvent.
using EventSet = uint64_t;

// A value that outlasts collections. Made and destroyed in managed state.
class HeldValue {
 public:
  HeldValue(Value value, bool is_reference);
  HeldValue(HeldValue&& other) noexcept : bits_(other.bits_), root_(std::exchange(other.root_, nullptr)) {}
  HeldValue& operator=(HeldValue&& other) noexcept;
  ~HeldValue();

  Value get() const { return root_ != nullptr ? Value::of(root_->get()) : bits_; }

 private:
  Value bits_;
  Root* root_;
};

// A frame is named by its method and its height, the number of frames below it. Deoptimization changes neither.
struct FrameName {
  uint32_t height;
  const Method* method;

  bool operator==(const FrameName&) const = default;
};

// A frame that stays in the interpreter until it ends.
struct FrameMark {
  FrameName frame;
  bool reports_pop;
};

struct RegisterWrite {
  FrameName frame;
  uint32_t reg;
  HeldValue value;
};

struct ThreadState {
  struct PerEnv {
    EventSet events = 0;
    const void* storage = nullptr;
  };

  // Guarded by `tables_mutex`.
  std::map<const Env*, PerEnv> envs;
  uint8_t points = 0;               // What it adds to `watched_points`.
  std::atomic<EventSet> events{0};  // Those of all its `envs`.

  // The rest belongs to the thread itself, and to whoever has stopped it. Call `refresh` after a change.
  std::vector<FrameMark> marks;
  std::vector<RegisterWrite> deferred_writes;  // For compiled frames, which are about to deoptimize.
  std::optional<HeldValue> reported_exception;
  const Frame* frame_at_point = nullptr;  // Set while that frame reports events from one of its points.

  // What the thread does at its next point, in this order.
  struct Restart {
    uint32_t pc;
    std::vector<RegisterWrite> registers;  // Those that the call's result overwrites.
  };
  std::optional<HeldValue> early_result;
  std::optional<Restart> restart;  // Of the call whose frame is popped.
  std::optional<HeldValue> exception_to_throw;

  bool has_action() const { return early_result || restart || exception_to_throw; }
};

// Every thread has one while `is_on`.
ThreadState& state_of(Thread& thread);

}  // namespace hexart::jvmti
