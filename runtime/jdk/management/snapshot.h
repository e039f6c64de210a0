// What the Java threads were doing at one moment.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/classes/class_space.h"
#include "runtime/execution/frame.h"
#include "runtime/heap/root_pool.h"
#include "runtime/jdk/threads.h"
#include "runtime/threads/thread_usage.h"

namespace hexart {

struct ThreadSnapshot {
  struct HeldMonitor {
    Root* object;
    int32_t depth;  // Of the frame that took it.
  };

  Root* thread;
  int64_t id;
  ThreadStatus status;
  ThreadUsage usage;
  bool is_in_jni = false;

  Root* blocker = nullptr;          // What it waits to lock, waits on, or is parked for.
  std::optional<size_t> owner{};    // The thread that has the blocker.
  std::vector<JavaFrame> frames{};  // Without the hidden ones.
  std::vector<HeldMonitor> monitors{};
  std::vector<Root*> synchronizers{};  // See `find_synchronizers`.

  bool is_parked() const { return status == ThreadStatus::parked || status == ThreadStatus::timed_parked; }
};

// Keeps the objects and classes that it names alive.
class Snapshot {
 public:
  enum class Detail { states, frames, monitors };

  // Stops the world. Threads with other ids than the `wanted` ones, if any are given, get only their states.
  Snapshot(Thread& self, Detail detail, std::span<const int64_t> wanted = {});

  // Adds the locks of java.util.concurrent that each thread owns. Walks the heap.
  void find_synchronizers(Thread& self);

  const std::vector<ThreadSnapshot>& threads() const { return threads_; }
  // Null if no such thread was alive.
  const ThreadSnapshot* find(int64_t id) const;

  // Each is a ring of positions in `threads()`: every thread waits for a lock that the next one has.
  std::vector<std::vector<size_t>> deadlocks(bool counts_synchronizers) const;

 private:
  void record_stack(Thread& thread, Detail detail, ThreadSnapshot& record);
  std::optional<size_t> position_of(Object* thread) const;

  RootPool roots_{RootPool::Strength::strong};
  ClassPins pins_;
  std::vector<ThreadSnapshot> threads_;  // In order of id.
};

}  // namespace hexart
