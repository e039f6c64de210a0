// JVMTI's functions on threads and their groups.
#include "runtime/jvmti/threads.h"

#include <sched.h>

#include <map>

#include "runtime/jdk/strings.h"
#include "runtime/jdk/threads.h"
#include "runtime/jvmti/events.h"
#include "runtime/jvmti/frames.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/threads.h"

namespace hexart::jvmti {
namespace {

constexpr const char* kThread = "java/lang/Thread";
constexpr const char* kGroup = "java/lang/ThreadGroup";

constinit KnownClass kThreadClass{kThread};
constinit KnownField<Object*> kName{kThread, "name"};
constinit KnownField<int32_t> kPriority{kThread, "priority"};
constinit KnownField<bool> kDaemon{kThread, "daemon"};
constinit KnownField<Object*> kThreadGroup{kThread, "group"};
constinit KnownField<Object*> kContextLoader{kThread, "contextClassLoader"};

constinit KnownClass kGroupClass{kGroup};
constinit KnownField<Object*> kParent{kGroup, "parent"};
constinit KnownField<Object*> kGroupName{kGroup, "name"};
constinit KnownField<int32_t> kMaxPriority{kGroup, "maxPriority"};
constinit KnownField<bool> kGroupDaemon{kGroup, "daemon"};
constinit KnownField<Array*> kSubgroups{kGroup, "groups"};

Outcome<Object*> thread_object(Thread& self, Object* thread) {
  if (thread == nullptr) thread = self.java_thread;
  if (!kThreadClass.is_instance(thread)) return JVMTI_ERROR_INVALID_THREAD;
  return thread;
}

Outcome<uint32_t> lock_id_of(Thread& self, Local<> thread) {
  uint32_t lock_id = 0;
  HEXART_TRY(with_thread(self, thread, [&](Thread& target) -> Outcome<> {
    lock_id = target.lock_id;
    return {};
  }));
  return lock_id;
}

void get_current_thread(Thread& self, jobject& thread) { thread = local(self, self.java_thread.get()); }

void get_all_threads(Thread& self, jint& count, jobject*& list) {
  std::vector<jobject> threads;
  for_each_live_thread([&](Thread& thread) { threads.push_back(local(self, thread.java_thread.get())); });
  give_list(threads, count, list);
}

Outcome<> get_thread_info(Thread& self, Object* given, jvmtiThreadInfo& info) {
  Object* thread = HEXART_TRY(thread_object(self, given));
  Object* name = kName.get(thread);
  info = {copy_text(name != nullptr ? to_mutf8(name) : ""), kPriority.get(thread), is_daemon(thread),
          local(self, kThreadGroup.get(thread)), local(self, kContextLoader.get(thread))};
  return {};
}

// The JDK keeps JVMTI's own bits in a Thread.
Outcome<> get_thread_state(Thread& self, Local<> thread, jint& state) {
  state = static_cast<jint>(status_of(HEXART_TRY(thread_object(self, thread))));
  static_cast<void>(with_thread(self, thread, [&](Thread& target) -> Outcome<> {
    if (Threads::is_suspended(target)) state |= JVMTI_THREAD_STATE_SUSPENDED;
    if (is_interrupted(target)) state |= JVMTI_THREAD_STATE_INTERRUPTED;
    return {};
  }));
  return {};
}

Outcome<> get_storage(Thread& self, Env& env, Local<> thread, const void*& data) {
  return with_thread(self, thread, [&](Thread& target) -> Outcome<> {
    const std::lock_guard lock(tables_mutex());
    data = state_of(target).envs[&env].storage;
    return {};
  });
}

Outcome<> set_storage(Thread& self, Env& env, Local<> thread, const void* data) {
  return with_thread(self, thread, [&](Thread& target) -> Outcome<> {
    const std::lock_guard lock(tables_mutex());
    state_of(target).envs[&env].storage = data;
    return {};
  });
}

// Suspension.

// Unlike `with_stopped_thread`, it stops the world even for the caller.
Outcome<> set_suspended(Thread& self, Local<> thread, bool is_suspended) {
  const uint32_t lock_id = HEXART_TRY(lock_id_of(self, thread));
  for (bool is_done = false;;) {
    Outcome<> outcome;
    Threads::stop_one(self, lock_id, [&] {
      outcome = with_thread(self, thread, [&](Thread& target) -> Outcome<> {
        if (Threads::is_suspended(target) == is_suspended) {
          return is_suspended ? JVMTI_ERROR_THREAD_SUSPENDED : JVMTI_ERROR_THREAD_NOT_SUSPENDED;
        }
        is_done = Threads::set_suspended(target, is_suspended);
        return {};
      });
    });
    if (is_done || !outcome.ok()) return outcome;
    const NativeScope native(self);
    sched_yield();
  }
}

template <bool IsSuspended>
Outcome<> change_one(Thread& self, Local<> thread) {
  HEXART_TRY(set_suspended(self, thread, IsSuspended));
  self.poll_safepoint();
  return {};
}

template <bool IsSuspended>
Outcome<> change_many(Thread& self, jint count, const jobject& first, jvmtiError& first_result) {
  if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  // The caller comes last, since it can do nothing once it is suspended.
  for (const bool is_caller : {false, true}) {
    for (jint i = 0; i < count; ++i) {
      const Local<> thread = jni_detail::Convert<Local<>>::in((&first)[i]);
      if ((thread == nullptr || thread == self.java_thread) != is_caller) continue;
      const Outcome<> outcome = change_one<IsSuspended>(self, thread);
      (&first_result)[i] = outcome.ok() ? JVMTI_ERROR_NONE : outcome.error();
    }
  }
  return {};
}

Outcome<> interrupt(Thread& self, Local<> thread) {
  return with_stopped_thread(self, thread, [](Thread& target) -> Outcome<> {
    interrupt_thread(target);
    return {};
  });
}

Outcome<> stop(Thread& self, Local<> thread, Local<> exception) {
  if (!kThrowableClass.is_instance(exception)) return JVMTI_ERROR_INVALID_OBJECT;
  return with_stopped_thread(self, thread, [&](Thread& target) -> Outcome<> {
    state_of(target).exception_to_throw.emplace(Value::of(exception.get()), true);
    refresh(target);
    deoptimize_all_frames(target);
    if (status_of(target.java_thread) != ThreadStatus::runnable) interrupt_thread(target);
    return {};
  });
}

// Agents' own threads.

struct AgentStart {
  Env* env;
  jvmtiStartFunction function;
  void* argument;
};

// By the Thread's id. Guarded by `tables_mutex`.
std::map<int64_t, AgentStart>& agent_starts() {
  static auto& starts = *new std::map<int64_t, AgentStart>;
  return starts;
}

AgentStart take_agent_start(Object* thread) {
  const std::lock_guard lock(tables_mutex());
  return agent_starts().extract(id_of(thread)).mapped();
}

void run_agent(Thread& self) {
  const AgentStart start = take_agent_start(self.java_thread);
  begin_java_thread(self);
  JNIEnv* jni = &env_of(self);
  {
    const NativeScope native(self);
    start.function(start.env, jni, start.argument);
  }
  exit_java_thread(self);
}

Outcome<> start_agent_thread(Thread& self, Local<> thread, const AgentStart& start, jint priority) {
  if (status_of(thread) != ThreadStatus::unstarted) return JVMTI_ERROR_INVALID_THREAD;
  kDaemon.set(thread, true);
  kPriority.set(thread, priority);
  {
    const std::lock_guard lock(tables_mutex());
    agent_starts()[id_of(thread)] = start;
  }
  if (start_java_thread(self, thread, run_agent).ok()) return {};
  self.take_exception();
  take_agent_start(thread);
  return JVMTI_ERROR_OUT_OF_MEMORY;
}

Outcome<> run_agent_thread(Thread& self, Env& env, Local<> thread, jvmtiStartFunction function, void* argument,
                           jint priority) {
  if (!kThreadClass.is_instance(thread)) return JVMTI_ERROR_INVALID_THREAD;
  if (function == nullptr) return JVMTI_ERROR_NULL_POINTER;
  if (priority < JVMTI_THREAD_MIN_PRIORITY || priority > JVMTI_THREAD_MAX_PRIORITY) return JVMTI_ERROR_INVALID_PRIORITY;
  monitor_enter(self, thread);
  const Outcome<> outcome = start_agent_thread(self, thread, {&env, function, argument}, priority);
  static_cast<void>(monitor_exit(self, thread));
  return outcome;
}

// Groups. Their locks are not taken, since a suspended thread may have them.

void get_top_groups(Thread& self, jint& count, jobject*& list) {
  Object* top = nullptr;
  for_each_live_thread([&](Thread& thread) {
    for (Object* group = kThreadGroup.get(thread.java_thread); group != nullptr; group = kParent.get(group))
      top = group;
  });
  give_list({local(self, top)}, count, list);
}

Outcome<> get_group_info(Thread& self, Object* group, jvmtiThreadGroupInfo& info) {
  if (!kGroupClass.is_instance(group)) return JVMTI_ERROR_INVALID_THREAD_GROUP;
  Object* name = kGroupName.get(group);
  info = {local(self, kParent.get(group)), copy_text(name != nullptr ? to_mutf8(name) : ""), kMaxPriority.get(group),
          kGroupDaemon.get(group)};
  return {};
}

Outcome<> get_group_children(Thread& self, Object* group, jint& thread_count, jobject*& thread_list, jint& group_count,
                             jobject*& group_list) {
  if (!kGroupClass.is_instance(group)) return JVMTI_ERROR_INVALID_THREAD_GROUP;
  std::vector<jobject> threads;
  for_each_live_thread([&](Thread& thread) {
    if (kThreadGroup.get(thread.java_thread) == group) threads.push_back(local(self, thread.java_thread.get()));
  });
  give_list(threads, thread_count, thread_list);
  std::vector<jobject> groups;
  Array* subgroups = kSubgroups.get(group);
  for (int32_t i = 0; subgroups != nullptr && i < subgroups->length; ++i) {
    if (Object* subgroup = subgroups->element(i)) groups.push_back(local(self, subgroup));
  }
  give_list(groups, group_count, group_list);
  return {};
}

}  // namespace

Outcome<> with_thread(Thread& self, Local<> thread, ThreadWork work) {
  const Object* wanted = HEXART_TRY(thread_object(self, thread));
  if (wanted == self.java_thread) return work(self);
  Outcome<> outcome = JVMTI_ERROR_THREAD_NOT_ALIVE;
  for_each_live_thread([&](Thread& each) {
    if (each.java_thread == wanted) outcome = work(each);
  });
  return outcome;
}

Outcome<> with_stopped_thread(Thread& self, Local<> thread, ThreadWork work) {
  const uint32_t lock_id = HEXART_TRY(lock_id_of(self, thread));
  if (lock_id == self.lock_id) return work(self);
  Outcome<> outcome;
  Threads::stop_one(self, lock_id, [&] { outcome = with_thread(self, thread, work); });
  return outcome;
}

void add_thread_functions(Table& table) {
  provide<get_current_thread>(table.GetCurrentThread);
  provide<get_all_threads>(table.GetAllThreads);
  provide<get_thread_info>(table.GetThreadInfo);
  provide<get_thread_state>(table.GetThreadState);
  provide<get_storage>(table.GetThreadLocalStorage);
  provide<set_storage>(table.SetThreadLocalStorage);
  provide<change_one<true>>(table.SuspendThread);
  provide<change_one<false>>(table.ResumeThread);
  provide<change_many<true>>(table.SuspendThreadList);
  provide<change_many<false>>(table.ResumeThreadList);
  provide<interrupt>(table.InterruptThread);
  provide<stop>(table.StopThread);
  provide<run_agent_thread>(table.RunAgentThread);
  provide<get_top_groups>(table.GetTopThreadGroups);
  provide<get_group_info>(table.GetThreadGroupInfo);
  provide<get_group_children>(table.GetThreadGroupChildren);
}

}  // namespace hexart::jvmti
