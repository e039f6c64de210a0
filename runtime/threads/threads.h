// Starting, listing and stopping threads.
#pragma once

#include <cstddef>
#include <mutex>

#include "libdexfile/base/function_ref.h"
#include "runtime/threads/thread.h"

namespace hexart {

class Threads {
 public:
  // Makes the calling OS thread a VM thread, in native state and with no java.lang.Thread yet.
  static Thread& attach();
  // The same, but null if there is no room for another.
  static Thread* try_attach();
  // The thread is in native state.
  static void detach(Thread& self);

  // Runs `body` in managed state on a new thread, whose `java_thread` is given (it may be null), then detaches it.
  // The thread is listed before this returns. Null if the system has no room for one. A zero size means -Xss.
  static Thread* start(Thread& self, Object* java_thread, size_t stack_size, void (*body)(Thread&));
  // Starts an OS thread that has the stack of a Java thread, and may attach itself. False if there is no room for one.
  static bool spawn_unattached(void* (*body)(void*), void* argument);

  // Runs `work` while every other thread is in native state or at a safepoint. The caller may wait for its turn, and
  // a collection may run meanwhile.
  static void stop_the_world(Thread& self, FunctionRef<void()> work);
  // The same, but only the thread with that `lock_id` stops, if there is one.
  static void stop_one(Thread& self, uint32_t lock_id, FunctionRef<void()> work);
  // Stops the world and leaves it so. The caller is no longer a VM thread.
  static void stop_for_good(Thread& self);
  // Keeps a thread stopped, or lets it go on. The world is stopped as far as that thread goes, or it is the caller,
  // which then stops at its next safepoint. False, with nothing done, if it has a `BlockingLock`: try again later.
  static bool set_suspended(Thread& thread, bool is_suspended);
  static bool is_suspended(const Thread& thread);
  // No thread starts or ends meanwhile. `visit` must not reach a safepoint. Allowed while the world is stopped.
  static void for_each(FunctionRef<void(Thread&)> visit);
  // Sends the signal to each thread that is in managed state. False if there is none.
  static bool signal_running(int signal);
};

// Holds a mutex across safepoints, having waited for it in native state. The thread cannot be suspended meanwhile,
// since whoever is to resume it may need that mutex first.
class BlockingLock {
 public:
  BlockingLock(Thread& self, std::mutex& mutex);
  BlockingLock(const BlockingLock&) = delete;
  BlockingLock& operator=(const BlockingLock&) = delete;
  ~BlockingLock();

 private:
  Thread& self_;
  std::mutex& mutex_;
};

// Opens the room kept beyond the stack limits, for making a StackOverflowError.
class StackReserveScope {
 public:
  explicit StackReserveScope(Thread& self);
  StackReserveScope(const StackReserveScope&) = delete;
  StackReserveScope& operator=(const StackReserveScope&) = delete;
  ~StackReserveScope();

  // False if an outer scope has opened it already.
  bool opened() const { return opened_; }

 private:
  Thread& self_;
  bool opened_;
};

}  // namespace hexart
