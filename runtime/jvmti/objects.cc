// JVMTI's functions on objects: their tags, their monitors, and their collection.
#include <algorithm>

#include "runtime/execution/held_locks.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/threads.h"
#include "runtime/jvmti/events.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/jvmti/threads.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/monitor_pool.h"
#include "runtime/threads/thread_usage.h"
#include "runtime/threads/threads.h"

namespace hexart::jvmti {
namespace {

RootPool& tag_roots() {
  static RootPool& pool = *new RootPool(RootPool::Strength::weak);
  return pool;
}

Outcome<> get_hash(Thread& self, Object* object, jint& hash) {
  if (object == nullptr) return JVMTI_ERROR_INVALID_OBJECT;
  hash = identity_hash(self, object);
  return {};
}

// The caller holds `tables_mutex`.
auto find_tag(Env& env, jint hash, const Object* object) {
  const auto [first, last] = env.tags.equal_range(hash);
  const auto found = std::find_if(first, last, [&](const auto& entry) { return *entry.second.object == object; });
  return found != last ? found : env.tags.end();
}

Outcome<> get_tag(Thread& self, Env& env, Local<> object, jlong& value) {
  jint hash = 0;
  HEXART_TRY(get_hash(self, object, hash));
  const std::lock_guard lock(tables_mutex());
  const auto found = find_tag(env, hash, object);
  value = found != env.tags.end() ? found->second.value : 0;
  return {};
}

Outcome<> set_tag(Thread& self, Env& env, Local<> object, jlong value) {
  jint hash = 0;
  HEXART_TRY(get_hash(self, object, hash));
  const std::lock_guard lock(tables_mutex());
  if (const auto found = find_tag(env, hash, object); found != env.tags.end()) {
    tag_roots().remove(found->second.object);
    env.tags.erase(found);
  }
  if (value != 0) env.tags.emplace(hash, Tag{tag_roots().add(object), value});
  return {};
}

Outcome<> get_tagged_objects(Thread& self, Env& env, jint wanted_count, const jlong& first_wanted, jint& count,
                             jobject** object_list, jlong** tag_list) {
  if (wanted_count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  const std::span wanted(&first_wanted, wanted_count);
  std::vector<jobject> objects;
  std::vector<jlong> values;
  const std::lock_guard lock(tables_mutex());
  for (const auto& [hash, tag] : env.tags) {
    if (std::ranges::find(wanted, tag.value) == wanted.end()) continue;
    if (object_list != nullptr) objects.push_back(local(self, tag.object->get()));
    values.push_back(tag.value);
  }
  count = static_cast<jint>(values.size());
  if (object_list != nullptr) give_list(objects, count, *object_list);
  if (tag_list != nullptr) give_list(values, count, *tag_list);
  return {};
}

// The caller holds `tables_mutex`. Gives the values of the tags that it drops.
std::vector<jlong> drop_tags(Env& env, bool of_live_objects_too) {
  std::vector<jlong> dropped;
  std::erase_if(env.tags, [&](const auto& entry) {
    const Tag& tag = entry.second;
    if (*tag.object != nullptr && !of_live_objects_too) return false;
    tag_roots().remove(tag.object);
    dropped.push_back(tag.value);
    return true;
  });
  return dropped;
}

// Monitors.

// The latest first, and each once: with the depth of the oldest frame that has locked it. The thread is stopped.
std::vector<jvmtiMonitorStackDepthInfo> owned_monitors(Thread& self, Thread& thread) {
  std::vector<jvmtiMonitorStackDepthInfo> owned;
  jint depth = 0;
  walk_locks(thread, [&](const JavaFrame& /*frame*/, std::span<Object* const> locks) {
    for (Object* object : locks) {
      std::erase_if(owned, [&](const auto& earlier) { return object_of(earlier.monitor) == object; });
      // Object.wait has let go of its monitor.
      if (holds_lock(thread, object)) owned.push_back({local(self, object), depth});
    }
    ++depth;
  });
  return owned;
}

Outcome<> get_monitors_and_depths(Thread& self, Local<> thread, jint& count, jvmtiMonitorStackDepthInfo*& list) {
  return with_stopped_thread(self, thread, [&](Thread& target) -> Outcome<> {
    give_list(owned_monitors(self, target), count, list);
    return {};
  });
}

Outcome<> get_monitors(Thread& self, Local<> thread, jint& count, jobject*& list) {
  return with_stopped_thread(self, thread, [&](Thread& target) -> Outcome<> {
    std::vector<jobject> monitors;
    for (const jvmtiMonitorStackDepthInfo& owned : owned_monitors(self, target)) monitors.push_back(owned.monitor);
    give_list(monitors, count, list);
    return {};
  });
}

Object* awaited_monitor(Thread& thread) {
  const Monitor* monitor = usage_of(thread).monitor;
  return monitor != nullptr && !holds_lock(thread, monitor->object) ? monitor->object.get() : nullptr;
}

Outcome<> get_contended_monitor(Thread& self, Local<> thread, jobject& monitor) {
  return with_stopped_thread(self, thread, [&](Thread& target) -> Outcome<> {
    monitor = local(self, awaited_monitor(target));
    return {};
  });
}

// JNI's MonitorEnter leaves no trace in a frame, and so counts once at most.
jint count_entries(Thread& owner, const Object* object) {
  jint count = 0;
  walk_locks(owner, [&](const JavaFrame& /*frame*/, std::span<Object* const> locks) {
    count += static_cast<jint>(std::ranges::count(locks, object));
  });
  return std::max(count, 1);
}

Outcome<> get_monitor_usage(Thread& self, Local<> object, jvmtiMonitorUsage& usage) {
  if (object == nullptr) return JVMTI_ERROR_INVALID_OBJECT;
  usage = {};
  std::vector<jobject> waiters;
  std::vector<jobject> unnotified;
  const auto look_at = [&](Thread& thread) {
    if (holds_lock(thread, object)) {
      usage.owner = local(self, thread.java_thread.get());
      usage.entry_count = count_entries(thread, object);
    } else if (awaited_monitor(thread) == object) {
      waiters.push_back(local(self, thread.java_thread.get()));
      if (status_of(thread.java_thread) != ThreadStatus::blocked) unnotified.push_back(waiters.back());
    }
  };
  Threads::stop_the_world(self, [&] { for_each_live_thread(look_at); });
  give_list(waiters, usage.waiter_count, usage.waiters);
  give_list(unnotified, usage.notify_waiter_count, usage.notify_waiters);
  return {};
}

void post_collection_event(jvmtiEvent event, void (*Callbacks::*callback)(jvmtiEnv*)) {
  for (const auto& [env, callbacks] : listeners_of(event, nullptr)) {
    if (callbacks.*callback != nullptr) (callbacks.*callback)(env);
  }
}

}  // namespace

void forget_tags(Env& env) {
  static_cast<void>(detail::run_managed([&](Thread& /*self*/) {
    const std::lock_guard lock(tables_mutex());
    drop_tags(env, true);
    return JVMTI_ERROR_NONE;
  }));
}

void note_collection_start() {
  post_collection_event(JVMTI_EVENT_GARBAGE_COLLECTION_START, &Callbacks::GarbageCollectionStart);
}

void note_collection_end() {
  std::map<const Env*, std::vector<jlong>> freed;
  {
    const std::lock_guard lock(tables_mutex());
    for (Env* env : all_envs()) freed[env] = drop_tags(*env, false);
  }
  for (const auto& [env, callbacks] : listeners_of(JVMTI_EVENT_OBJECT_FREE, nullptr)) {
    if (callbacks.ObjectFree == nullptr) continue;
    for (const jlong value : freed[env]) callbacks.ObjectFree(env, value);
  }
  post_collection_event(JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, &Callbacks::GarbageCollectionFinish);
}

void add_object_functions(Table& table) {
  provide<get_hash>(table.GetObjectHashCode);
  provide<get_tag>(table.GetTag);
  provide<set_tag>(table.SetTag);
  provide<get_tagged_objects>(table.GetObjectsWithTags);
  provide<collect_garbage>(table.ForceGarbageCollection);
  provide<get_monitors>(table.GetOwnedMonitorInfo);
  provide<get_monitors_and_depths>(table.GetOwnedMonitorStackDepthInfo);
  provide<get_contended_monitor>(table.GetCurrentContendedMonitor);
  provide<get_monitor_usage>(table.GetObjectMonitorUsage);
}

}  // namespace hexart::jvmti
