// The natives of java.lang.Thread, and those of Object and Unsafe that concern locks and waiting.
#include "runtime/jdk/threads.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "libdexfile/base/check.h"
#include "runtime/activity.h"
#include "runtime/classes/class_space.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/arrays.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/known.h"
#include "runtime/jdk/references.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/system.h"
#include "runtime/jdk/throw.h"
#include "runtime/jdk/unsupported.h"
#include "runtime/jni/env.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/memory/regions.h"
#include "runtime/natives/builtin.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/thread_usage.h"
#include "runtime/threads/threads.h"
#include "runtime/threads/waits.h"

namespace hexart {
namespace {

constexpr const char* kThread = "java/lang/Thread";
constexpr const char* kGroup = "java/lang/ThreadGroup";
constexpr int32_t kNormalPriority = 5;

constinit KnownClass kThreadClass{kThread};
constinit KnownClass kTracesClass{"[Ljava/lang/StackTraceElement;"};
constinit KnownField<Object*> kName{kThread, "name"};
constinit KnownField<int64_t> kId{kThread, "tid"};
constinit KnownField<int32_t> kPriority{kThread, "priority"};
constinit KnownField<bool> kDaemon{kThread, "daemon"};
constinit KnownField<bool> kInterrupted{kThread, "interrupted"};
constinit KnownField<int64_t> kStackSize{kThread, "stackSize"};
constinit KnownField<int32_t> kStatus{kThread, "threadStatus"};
// Not zero while the thread is alive. We keep the address of its `ThreadWaits` there.
constinit KnownField<int64_t> kWaits{kThread, "eetop"};

constinit KnownMethod kNamedThread{kThread, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
constinit KnownMethod kUnnamedThread{kThread, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V"};
constinit KnownMethod kRun{kThread, "run", "()V"};
constinit KnownMethod kExit{kThread, "exit", "()V"};
constinit KnownMethod kDispatchUncaught{kThread, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V"};
constinit KnownMethod kSystemGroup{kGroup, "<init>", "()V"};
constinit KnownMethod kChildGroup{kGroup, "<init>", "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
constinit KnownMethod kAddToGroup{kGroup, "add", "(Ljava/lang/Thread;)V"};

Root* main_group = nullptr;
std::atomic<uint32_t> non_daemon_threads{0};

void count_in(Object* thread) {
  if (!kDaemon.get(thread)) ++non_daemon_threads;
  ++thread_counts.started;
  const uint32_t live = ++thread_counts.live;
  for (uint32_t peak = thread_counts.peak; peak < live && !thread_counts.peak.compare_exchange_weak(peak, live);) {
  }
}

void count_out(Object* thread) {
  if (!kDaemon.get(thread) && --non_daemon_threads <= 1) futex_wake(&non_daemon_threads);
}

void set_status(Object* thread, ThreadStatus status) {
  __atomic_store_n(thread->slot<int32_t>(kStatus.offset()), static_cast<int32_t>(status), __ATOMIC_RELEASE);
}

// Null for a status that is no stall.
Stalls* stalls_of(Thread& thread, ThreadStatus status) {
  if (status == ThreadStatus::runnable) return nullptr;
  return status == ThreadStatus::blocked ? &usage_of(thread).blocked : &usage_of(thread).waited;
}

// Null unless the thread is alive.
ThreadWaits* waits_of(Object* thread) {
  return __atomic_load_n(thread->slot<ThreadWaits*>(kWaits.offset()), __ATOMIC_SEQ_CST);
}

void set_waits(Object* thread, ThreadWaits* waits) {
  __atomic_store_n(thread->slot<ThreadWaits*>(kWaits.offset()), waits, __ATOMIC_SEQ_CST);
}

// Thread's constructor copies from the current thread, which here is the one being made.
Result<> construct_current_thread(Thread& self, Local<> group, std::string_view name, bool daemon) {
  Object* thread = HEXART_TRY(kThreadClass.allocate(self));
  self.java_thread = thread;
  kPriority.set(thread, kNormalPriority);
  Method* constructor = HEXART_TRY((name.empty() ? kUnnamedThread : kNamedThread).get(self));
  Object* text = name.empty() ? nullptr : HEXART_TRY(new_string(self, name));
  HEXART_TRY(call(self, constructor, self.java_thread.get(), group.get(), text));
  kDaemon.set(self.java_thread, daemon);
  set_waits(self.java_thread, self.waits);
  set_status(self.java_thread, ThreadStatus::runnable);
  return {};
}

Result<> join_group(Thread& self, Local<> group, std::string_view name, bool daemon) {
  HEXART_TRY(construct_current_thread(self, group, name, daemon));
  return kAddToGroup.call(self, group.get(), self.java_thread.get());
}

void name_os_thread(Object* name) {
  constexpr size_t kLongestName = 15;
  pthread_setname_np(pthread_self(), to_mutf8(name).substr(0, kLongestName).c_str());
}

void run_java_thread(Thread& self) {
  begin_java_thread(self);
  static_cast<void>(kRun.call(self, self.java_thread.get()));
  exit_java_thread(self);
}

Result<> start(Thread& self, Local<> thread) { return start_java_thread(self, thread, run_java_thread); }

Object* current_thread(Thread& self) { return self.java_thread; }

void yield(Thread& self) {
  const NativeScope native(self);
  sched_yield();
}

Result<> sleep(Thread& self, int64_t milliseconds) {
  if (milliseconds < 0) return throw_new(self, "java/lang/IllegalArgumentException", "timeout value is negative");
  if (milliseconds == 0 && !is_interrupted(self)) {
    yield(self);
    return {};
  }
  return sleep_until(self, deadline_after(milliseconds, kNanosecondsPerMillisecond));
}

Result<bool> thread_holds_lock(Thread& self, Object* object) {
  if (object == nullptr) return throw_null_pointer(self);
  return holds_lock(self, object);
}

void interrupt(Thread& /*self*/, Object* thread) {
  if (ThreadWaits* waits = waits_of(thread)) waits->post(ThreadWaits::kInterrupt | ThreadWaits::kPermit);
}

void set_native_name(Thread& self, Object* thread, Object* name) {
  if (thread == self.java_thread) name_os_thread(name);
}

// Only a thread that is not running elsewhere can be stopped.
Result<> stop(Thread& self, Object* thread, Object* throwable) {
  if (thread == self.java_thread) return self.raise(throwable);
  return waits_of(thread) != nullptr ? refuse_native_method(self) : Result<>{};
}

// Fills `list`, if there is one, as far as it goes. Returns the number of live threads.
int32_t list_threads(Array* list) {
  int32_t count = 0;
  for_each_live_thread([&](Thread& thread) {
    if (list != nullptr && count < list->length) list->set_element(count, thread.java_thread);
    ++count;
  });
  return count;
}

Result<Array*> all_threads(Thread& self) {
  for (;;) {
    Array* list = HEXART_TRY(kThreadClass.allocate_array(self, list_threads(nullptr)));
    if (list_threads(list) == list->length) return list;
  }
}

Result<Array*> dump_threads(Thread& self, Local<Array> threads) {
  std::vector<std::vector<JavaFrame>> stacks(threads->length);
  ClassPins pins;
  Threads::stop_the_world(self, [&] {
    for (int32_t i = 0; i < threads->length; ++i) {
      const ThreadWaits* waits = waits_of(threads->element(i));
      if (waits == nullptr) continue;
      walk_stack(*waits->thread, [&](const JavaFrame& frame) {
        pins.add(frame.method->holder);
        if (!is_hidden_frame(frame.method)) stacks[i].push_back(frame);
        return true;
      });
    }
  });
  const Handle<Array> traces{self, HEXART_TRY(kTracesClass.allocate_array(self, threads->length))};
  for (int32_t i = 0; i < traces->length; ++i) {
    Array* trace = HEXART_TRY(new_stack_trace(self, stacks[i]));
    traces->set_element(i, trace);
  }
  return traces.get();
}

constexpr Builtin kThreadBuiltins[] = {
    {"registerNatives", {}, returns<0>},
    {"currentThread", {}, builtin<current_thread>},
    {"yield", {}, builtin<yield>},
    {"sleep", {}, builtin<sleep>},
    {"start0", {}, builtin<start>},
    {"holdsLock", {}, builtin<thread_holds_lock>},
    {"dumpThreads", {}, builtin<dump_threads>},
    {"getThreads", {}, builtin<all_threads>},
    // As on HotSpot for Linux, priorities mean nothing to the scheduler.
    {"setPriority0", {}, returns<0>},
    {"stop0", {}, builtin<stop>},
    {"suspend0", {}, builtin<refuse_native_method>},
    // No thread is ever suspended.
    {"resume0", {}, returns<0>},
    {"interrupt0", {}, builtin<interrupt>},
    // The Java field alone says whether a thread is interrupted.
    {"clearInterruptEvent", {}, returns<0>},
    {"setNativeName", {}, builtin<set_native_name>},
};
const BuiltinTable kThreadTable{kThread, kThreadBuiltins};

Result<> notify_one(Thread& self, Object* object) { return monitor_notify(self, object, false); }
Result<> notify_all(Thread& self, Object* object) { return monitor_notify(self, object, true); }

constexpr Builtin kObjectBuiltins[] = {
    {"hashCode", {}, builtin<identity_hash>}, {"clone", {}, builtin<clone_object>}, {"notify", {}, builtin<notify_one>},
    {"notifyAll", {}, builtin<notify_all>},   {"wait", {}, builtin<monitor_wait>},
};
const BuiltinTable kObjectTable{"java/lang/Object", kObjectBuiltins};

int32_t identity_hash_or_zero(Thread& self, Object* object) {
  return object != nullptr ? identity_hash(self, object) : 0;
}

constexpr Builtin kSystemBuiltins[] = {{"identityHashCode", {}, builtin<identity_hash_or_zero>}};
const BuiltinTable kSystemTable{"java/lang/System", kSystemBuiltins};

// `time` is in milliseconds since the epoch, or else in nanoseconds from now with zero for no limit.
void unsafe_park(Thread& self, Object* /*unsafe*/, bool is_absolute, int64_t time) {
  if (time < 0) {
    self.waits->take(ThreadWaits::kPermit);
  } else if (is_absolute) {
    park(self, deadline_after(time - current_time_millis(), kNanosecondsPerMillisecond));
  } else {
    park(self, time == 0 ? kNever : deadline_after(time, 1));
  }
}

void unsafe_unpark(Thread& /*self*/, Object* /*unsafe*/, Object* thread) {
  if (ThreadWaits* waits = thread != nullptr ? waits_of(thread) : nullptr) waits->post(ThreadWaits::kPermit);
}

constexpr Builtin kUnsafeBuiltins[] = {{"park", {}, builtin<unsafe_park>}, {"unpark", {}, builtin<unsafe_unpark>}};
const BuiltinTable kUnsafeTable{"jdk/internal/misc/Unsafe", kUnsafeBuiltins};

}  // namespace

Result<> create_main_thread(Thread& self) {
  HEXART_TRY(describe_references(self));
  const Handle<> system_group{self, HEXART_TRY(kSystemGroup.construct(self))};
  Object* name = HEXART_TRY(new_string(self, "main"));
  Object* group = HEXART_TRY(kChildGroup.construct(self, nullptr, system_group.get(), name));
  main_group = process_roots().add(group);
  // System.initPhase1 adds this thread to its group.
  HEXART_TRY(construct_current_thread(self, Local<>(main_group), "main", false));
  count_in(self.java_thread);
  return {};
}

// The caller holds the thread's lock, so the new thread cannot end before this returns.
Result<> start_java_thread(Thread& self, Local<> thread, void (*body)(Thread&)) {
  // An image is built by one thread, and keeps nothing that the JDK's service threads would do.
  if (is_building_image()) return {};
  const auto stack_size = static_cast<size_t>(std::clamp<int64_t>(kStackSize.get(thread), 0, INT32_MAX));
  count_in(thread);
  set_status(thread, ThreadStatus::runnable);
  if (const Thread* started = Threads::start(self, thread, stack_size, body)) {
    set_waits(thread, started->waits);
    return {};
  }
  set_status(thread, ThreadStatus::unstarted);
  --thread_counts.live;
  count_out(thread);
  return throw_out_of_memory(
      self, "unable to create native thread: possibly out of memory or process/resource limits reached");
}

void begin_java_thread(Thread& self) {
  set_waits(self.java_thread, self.waits);
  name_os_thread(kName.get(self.java_thread));
  if (jvmti::is_on) jvmti::note_thread_start(self);
}

Result<> attach_java_thread(Thread& self, std::string_view name, Object* group, bool daemon) {
  const Handle<> parent{self, group != nullptr ? group : main_group->get()};
  const Result<> joined = join_group(self, parent.local(), name, daemon);
  if (joined.ok()) {
    count_in(self.java_thread);
    if (jvmti::is_on) jvmti::note_thread_start(self);
  } else if (Object* thread = std::exchange(self.java_thread, nullptr)) {
    set_waits(thread, nullptr);
  }
  return joined;
}

void exit_java_thread(Thread& self) {
  if (Object* uncaught = self.take_exception()) {
    if (!kDispatchUncaught.call(self, self.java_thread.get(), uncaught).ok()) {
      const std::string type = self.take_exception()->klass->external_name();
      std::fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n", type.c_str(),
                   to_mutf8(kName.get(self.java_thread)).c_str());
    }
  }
  if (!kExit.call(self, self.java_thread.get()).ok()) self.take_exception();
  if (jvmti::is_on) jvmti::note_thread_end(self);
  release_jni_monitors(self);

  monitor_enter(self, self.java_thread);
  Object* thread = self.java_thread;
  set_status(thread, ThreadStatus::terminated);
  set_waits(thread, nullptr);
  --thread_counts.live;
  HEXART_CHECK(notify_all(self, thread).ok() && monitor_exit(self, thread));
  self.java_thread = nullptr;
  count_out(thread);
}

void wait_for_non_daemon_threads(Thread& self) {
  const uint32_t own = self.java_thread != nullptr && !kDaemon.get(self.java_thread) ? 1 : 0;
  const NativeScope native(self);
  const ActivityScope activity(Activity::waiting);
  for (uint32_t count = 0; (count = non_daemon_threads) > own;) futex_wait(&non_daemon_threads, count);
}

void set_thread_status(Thread& thread, ThreadStatus status) {
  if (thread.java_thread == nullptr) return;
  const ThreadStatus previous = status_of(thread.java_thread);
  if (previous == status) return;
  if (Stalls* ended = stalls_of(thread, previous); ended != nullptr && ended->since != 0) {
    *ended = {ended->count, ended->total(), 0};
  }
  if (Stalls* begun = stalls_of(thread, status)) {
    ++begun->count;
    if (times_stalls.load(std::memory_order_relaxed)) begun->since = monotonic_now();
  }
  set_status(thread.java_thread, status);
}

ThreadStatus status_of(Object* thread) { return static_cast<ThreadStatus>(kStatus.get(thread)); }
int64_t id_of(Object* thread) { return kId.get(thread); }
bool is_daemon(Object* thread) { return kDaemon.get(thread); }

void for_each_live_thread(FunctionRef<void(Thread&)> visit) {
  Threads::for_each([&](Thread& thread) {
    if (thread.java_thread != nullptr && waits_of(thread.java_thread) != nullptr) visit(thread);
  });
}

bool is_interrupted(Thread& thread) {
  return thread.java_thread != nullptr &&
         __atomic_load_n(thread.java_thread->slot<bool>(kInterrupted.offset()), __ATOMIC_SEQ_CST);
}

void interrupt_thread(Thread& thread) {
  __atomic_store_n(thread.java_thread->slot<bool>(kInterrupted.offset()), true, __ATOMIC_SEQ_CST);
  interrupt(thread, thread.java_thread);
}

Thrown throw_interrupted(Thread& self, std::string_view message) {
  __atomic_store_n(self.java_thread->slot<bool>(kInterrupted.offset()), false, __ATOMIC_SEQ_CST);
  return throw_new(self, "java/lang/InterruptedException", message);
}

}  // namespace hexart
