#include "runtime/jdk/management/snapshot.h"

#include <algorithm>
#include <unordered_map>

#include "runtime/execution/held_locks.h"
#include "runtime/heap/inspection.h"
#include "runtime/jdk/known.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/natives/builtin.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/monitor_pool.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

constexpr const char* kOwnable = "java/util/concurrent/locks/AbstractOwnableSynchronizer";
constinit KnownClass kSynchronizer{kOwnable};
constinit KnownField<Object*> kExclusiveOwner{kOwnable, "exclusiveOwnerThread"};
constinit KnownField<Object*> kParkBlocker{"java/lang/Thread", "parkBlocker"};

Object* owner_of_synchronizer(Object* object) {
  return kSynchronizer.is_instance(object) ? kExclusiveOwner.get(object) : nullptr;
}

bool is_in_jni(const Thread& thread) {
  const Method* method = thread.top_frame != nullptr ? thread.top_frame->method : nullptr;
  return method != nullptr && method->has(flag::kNative) && find_builtin(method) == nullptr;
}

}  // namespace

Snapshot::Snapshot(Thread& self, Detail detail, std::span<const int64_t> wanted) {
  Threads::stop_the_world(self, [&] {
    std::vector<Thread*> live;
    for_each_live_thread([&](Thread& thread) { live.push_back(&thread); });
    std::ranges::sort(live, {}, [](Thread* thread) { return id_of(thread->java_thread); });
    std::unordered_map<uint32_t, size_t> by_lock_id;
    for (Thread* thread : live) {
      by_lock_id[thread->lock_id] = threads_.size();
      Object* object = thread->java_thread;
      threads_.push_back({roots_.add(object), id_of(object), status_of(object), usage_of(*thread), is_in_jni(*thread)});
    }

    for (size_t i = 0; i < live.size(); ++i) {
      ThreadSnapshot& record = threads_[i];
      if (const Monitor* monitor = record.usage.monitor) {
        record.blocker = roots_.add(monitor->object);
        const uint32_t lock_id = __atomic_load_n(&monitor->owner, __ATOMIC_RELAXED) & -(1U << lock_word::kOwnerShift);
        if (const auto owner = by_lock_id.find(lock_id); owner != by_lock_id.end()) record.owner = owner->second;
      } else if (Object* blocker = record.is_parked() ? kParkBlocker.get(*record.thread) : nullptr) {
        record.blocker = roots_.add(blocker);
        record.owner = position_of(owner_of_synchronizer(blocker));
      }
      // A thread can take a monitor while the world is stopped.
      if (record.owner == i && !record.is_parked()) record.owner.reset();
      if (wanted.empty() || std::ranges::find(wanted, record.id) != wanted.end())
        record_stack(*live[i], detail, record);
    }
  });
}

void Snapshot::record_stack(Thread& thread, Detail detail, ThreadSnapshot& record) {
  const auto add_frame = [&](const JavaFrame& frame) {
    pins_.add(frame.method->holder);
    if (!is_hidden_frame(frame.method)) record.frames.push_back(frame);
    return true;
  };
  if (detail == Detail::frames) walk_stack(thread, add_frame);
  if (detail != Detail::monitors) return;
  walk_locks(thread, [&](const JavaFrame& frame, std::span<Object* const> locks) {
    add_frame(frame);
    for (Object* object : locks) {
      // Object.wait has let go of its monitor.
      if (!holds_lock(thread, object)) continue;
      record.monitors.push_back({roots_.add(object), static_cast<int32_t>(record.frames.size()) - 1});
    }
  });
}

void Snapshot::find_synchronizers(Thread& self) {
  if (kSynchronizer.peek() == nullptr) return;
  for_each_object(self, [&](Object* object) {
    if (const std::optional<size_t> owner = position_of(owner_of_synchronizer(object))) {
      threads_[*owner].synchronizers.push_back(roots_.add(object));
    }
  });
}

const ThreadSnapshot* Snapshot::find(int64_t id) const {
  const auto found = std::ranges::lower_bound(threads_, id, {}, &ThreadSnapshot::id);
  return found != threads_.end() && found->id == id ? &*found : nullptr;
}

std::optional<size_t> Snapshot::position_of(Object* thread) const {
  const ThreadSnapshot* found = thread != nullptr ? find(id_of(thread)) : nullptr;
  if (found == nullptr) return std::nullopt;
  return found - threads_.data();
}

std::vector<std::vector<size_t>> Snapshot::deadlocks(bool counts_synchronizers) const {
  const auto next = [&](size_t position) {
    const ThreadSnapshot& thread = threads_[position];
    const bool is_stuck = thread.status == ThreadStatus::blocked || (counts_synchronizers && thread.is_parked());
    return is_stuck ? thread.owner : std::nullopt;
  };
  std::vector<std::vector<size_t>> rings;
  std::vector<bool> is_seen(threads_.size());
  for (size_t start = 0; start < threads_.size(); ++start) {
    std::vector<size_t> path;
    std::optional<size_t> position = start;
    for (; position && !is_seen[*position]; position = next(*position)) {
      is_seen[*position] = true;
      path.push_back(*position);
    }
    const auto first = std::find(path.begin(), path.end(), position);
    if (first != path.end()) rings.emplace_back(first, path.end());
  }
  return rings;
}

}  // namespace hexart
