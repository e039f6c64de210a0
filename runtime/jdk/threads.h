// The life of a java.lang.Thread. All of these expect managed state.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "libdexfile/base/function_ref.h"
#include "runtime/object.h"

namespace hexart {

class Thread;
template <typename T>
class Local;

// Makes the "system" and "main" thread groups and the "main" Thread, for the calling thread. String, System and Class
// are initialized; no Reference has been made yet.
Result<> create_main_thread(Thread& self);

// Runs `body` on a new thread, for a Thread whose lock the caller holds. `body` starts with `begin_java_thread` and
// ends with `exit_java_thread`.
Result<> start_java_thread(Thread& self, Local<Object> thread, void (*body)(Thread&));
void begin_java_thread(Thread& self);

// Gives a Thread to a thread that came through JNI. A null group is "main"; an empty name is "Thread-N".
Result<> attach_java_thread(Thread& self, std::string_view name, Object* group, bool daemon);

// Hands a pending exception to the uncaught exception handler, runs Thread.exit and wakes whoever joins the thread.
// Leaves no exception pending, and `java_thread` null.
void exit_java_thread(Thread& self);

// Returns when every thread that is not a daemon, other than the caller, has exited.
void wait_for_non_daemon_threads(Thread& self);

// The values of Thread.threadStatus.
enum class ThreadStatus : int32_t {
  unstarted = 0,
  terminated = 0x2,
  runnable = 0x5,
  sleeping = 0xe1,
  waiting = 0x191,
  timed_waiting = 0x1a1,
  parked = 0x291,
  timed_parked = 0x2a1,
  blocked = 0x401,
};

// These never collect, and accept a thread that has no java.lang.Thread.
void set_thread_status(Thread& thread, ThreadStatus status);
bool is_interrupted(Thread& thread);

// Of a java.lang.Thread.
ThreadStatus status_of(Object* thread);
int64_t id_of(Object* thread);
bool is_daemon(Object* thread);

// As `Threads::for_each`, but only those whose java.lang.Thread is alive.
void for_each_live_thread(FunctionRef<void(Thread&)> visit);

struct ThreadCounts {
  std::atomic<uint32_t> started, live, peak;
};
inline constinit ThreadCounts thread_counts;
// Whether changes of status are timed, for `ThreadUsage`.
inline constinit std::atomic<bool> times_stalls;

// Runs no Java code, and so closes no channel. The thread is alive.
void interrupt_thread(Thread& thread);
// Clears the interrupt and throws InterruptedException.
Thrown throw_interrupted(Thread& self, std::string_view message = {});

}  // namespace hexart
