#include "runtime/threads/monitor.h"

#include <sched.h>

#include <utility>

#include "runtime/activity.h"
#include "runtime/jdk/threads.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/threads/monitor_pool.h"
#include "runtime/threads/thread_usage.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

using lock_word::kDepthMask;
using lock_word::kDepthOne;
using lock_word::kUnlocked;
using Stage = ThreadWaits::Stage;

// In `Monitor::owner`: some thread sleeps until the lock is released. A thread that has slept takes the lock with this
// bit set, since it cannot know whether it was the last.
constexpr uint32_t kMustWake = 1;

// A thin lock is usually held for a few instructions, and waiting that out keeps it thin.
constexpr uint32_t kThinSpins = 64;
// Its owner may have lost the processor, and then letting it go on costs less than stopping it.
constexpr uint32_t kThinYields = 4;

uint32_t load(const uint32_t& word) { return __atomic_load_n(&word, __ATOMIC_ACQUIRE); }

bool swap(uint32_t& word, uint32_t expected, uint32_t desired) {
  return __atomic_compare_exchange_n(&word, &expected, desired, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
}

bool try_lock(uint32_t& word, uint32_t locked) { return load(word) == kUnlocked && swap(word, kUnlocked, locked); }

bool is_owner(const Thread& self, uint32_t owner_word) {
  return lock_word::is_thin_lock_of(owner_word & ~kMustWake, self.lock_id);
}

// Keeps a monitor, and with it the object, across safepoints, and shows that the thread waits for it.
class MonitorUse {
 public:
  MonitorUse(Thread& self, Monitor& monitor) : monitor_(monitor), usage_(usage_of(self)) {
    ++monitor.users;
    usage_.monitor = &monitor;
  }
  MonitorUse(const MonitorUse&) = delete;
  MonitorUse& operator=(const MonitorUse&) = delete;
  ~MonitorUse() {
    usage_.monitor = nullptr;
    --monitor_.users;
  }

 private:
  Monitor& monitor_;
  ThreadUsage& usage_;
};

void sleep_until_locked(Monitor& monitor, uint32_t locked) {
  ++monitor.sleepers;
  while (!try_lock(monitor.owner, locked | kMustWake)) {
    const uint32_t seen = load(monitor.owner);
    if (seen != kUnlocked && swap(monitor.owner, seen, seen | kMustWake)) {
      const ActivityScope activity(Activity::waiting);
      futex_wait(&monitor.owner, seen | kMustWake);
    }
  }
  --monitor.sleepers;
}

// Unlocks, however deep the lock is held.
void release(Monitor& monitor) {
  ThreadWaits* heir = nullptr;
  if (!monitor.notified.empty()) {
    heir = &monitor.notified.front();
    monitor.notified.pop_front();
    heir->stage = Stage::woken;
  }
  const uint32_t before = __atomic_exchange_n(&monitor.owner, kUnlocked, __ATOMIC_SEQ_CST);
  if (heir != nullptr) heir->post(ThreadWaits::kMonitor);
  if ((before & kMustWake) != 0 && monitor.sleepers != 0) futex_wake(&monitor.owner, 1);
}

// Changes the monitor's owner word from unlocked to `locked`.
void acquire(Thread& self, Monitor& monitor, uint32_t locked) {
  if (try_lock(monitor.owner, locked)) return;
  if (monitor.spin.until([&] { return try_lock(monitor.owner, locked); })) return;
  const MonitorUse use(self, monitor);
  // A thread that comes from Object.wait is still on one of the monitor's lists, and so may run no agent.
  const bool reports = jvmti::is_on && (locked & kMustWake) == 0;
  set_thread_status(self, ThreadStatus::blocked);
  if (reports) jvmti::note_contention(self, monitor.object, false);
  for (bool is_locked = false; !is_locked;) {
    const NativeScope native(self);
    sleep_until_locked(monitor, locked);
    // A thread that a debugger has suspended must not keep the monitor from those that it lets run.
    is_locked = !Threads::is_suspended(self);
    if (!is_locked) release(monitor);
  }
  set_thread_status(self, ThreadStatus::runnable);
  if (reports) jvmti::note_contention(self, monitor.object, true);
}

void enter_inflated(Thread& self, Monitor& monitor) {
  const uint32_t word = load(monitor.owner);
  if (!is_owner(self, word)) {
    acquire(self, monitor, self.lock_id);
  } else if ((word & kDepthMask) == kDepthMask) {
    ++monitor.extra_depth;
  } else {
    __atomic_fetch_add(&monitor.owner, kDepthOne, __ATOMIC_RELAXED);
  }
}

bool exit_inflated(Thread& self, Monitor& monitor) {
  const uint32_t word = load(monitor.owner);
  if (!is_owner(self, word)) return false;
  if (monitor.extra_depth != 0) {
    --monitor.extra_depth;
  } else if ((word & kDepthMask) != 0) {
    __atomic_fetch_sub(&monitor.owner, kDepthOne, __ATOMIC_RELAXED);
  } else {
    release(monitor);
  }
  return true;
}

// Stops the thread that has a thin lock on the object, and inflates that lock if it is still held then.
void inflate_for_owner(Thread& self, Local<> object) {
  const uint32_t word = load(object->lock_word);
  if (!lock_word::is_held_thin(word)) return;
  const uint32_t owner = word & ~kDepthMask;
  Threads::stop_one(self, owner, [&] {
    if (lock_word::is_thin_lock_of(load(object->lock_word), owner)) inflate(object, owner);
  });
}

// Null if the lock has been taken, and is still thin.
Monitor* lock_thin_or_inflate(Thread& self, Local<> object) {
  for (uint32_t attempt = 0;; ++attempt) {
    bool locked = false;
    const auto is_settled = [&] {
      locked = try_lock(object->lock_word, self.lock_id);
      const uint32_t word = load(object->lock_word);
      return !lock_word::is_thin(word) || lock_word::is_thin_lock_of(word, self.lock_id);
    };
    if (spin_until(kThinSpins, is_settled)) return locked ? nullptr : inflate(object, self.lock_id);
    if (attempt < kThinYields) {
      const NativeScope native(self);
      sched_yield();
    } else {
      inflate_for_owner(self, object);
    }
  }
}

[[gnu::noinline]] void enter_slowly(Thread& self, Object* object, uint32_t word) {
  if (lock_word::is_inflated(word)) return enter_inflated(self, *Monitor::of(word));
  const Handle<> kept{self, object};
  Monitor* monitor = lock_thin_or_inflate(self, kept.local());
  if (monitor == nullptr) return;
  enter_inflated(self, *monitor);
  if (has_surplus_monitors() && !self.is_in_critical_section())
    Threads::stop_the_world(self, [] { deflate_idle_monitors(); });
}

// Never zero, and marked as a lock word.
uint32_t next_hashed_word(Thread& self) {
  uint32_t state = self.hash_state;
  do {
    // Marsaglia's xorshift, which has a period of 2^32 - 1.
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
  } while (state >> lock_word::kHashShift == 0);
  self.hash_state = state;
  return state | lock_word::kHashBit;
}

}  // namespace

void monitor_enter(Thread& self, Object* object) {
  const uint32_t word = load(object->lock_word);
  if (lock_word::is_thin_lock_of(word, self.lock_id) && (word & kDepthMask) != kDepthMask) {
    __atomic_store_n(&object->lock_word, word + kDepthOne, __ATOMIC_RELAXED);
  } else if (word != kUnlocked || !swap(object->lock_word, kUnlocked, self.lock_id)) {
    enter_slowly(self, object, word);
  }
}

bool monitor_exit(Thread& self, Object* object) {
  const uint32_t word = load(object->lock_word);
  if (!lock_word::is_thin_lock_of(word, self.lock_id))
    return lock_word::is_inflated(word) && exit_inflated(self, *Monitor::of(word));
  __atomic_store_n(&object->lock_word, word == self.lock_id ? kUnlocked : word - kDepthOne, __ATOMIC_RELEASE);
  return true;
}

bool holds_lock(Thread& self, Object* object) {
  const uint32_t word = load(object->lock_word);
  if (lock_word::is_inflated(word)) return is_owner(self, load(Monitor::of(word)->owner));
  return lock_word::is_thin_lock_of(word, self.lock_id);
}

Result<> monitor_wait(Thread& self, Object* object, int64_t milliseconds) {
  if (milliseconds < 0) return throw_new(self, "java/lang/IllegalArgumentException", "timeout value is negative");
  if (!holds_lock(self, object)) return throw_illegal_monitor_state(self);
  if (is_interrupted(self)) return throw_interrupted(self);

  Monitor& monitor = *inflate(object, self.lock_id);
  const MonitorUse use(self, monitor);
  if (jvmti::is_on) jvmti::note_wait(self, monitor.object, milliseconds);
  const Instant deadline = milliseconds == 0 ? kNever : deadline_after(milliseconds, kNanosecondsPerMillisecond);
  ThreadWaits& waits = *self.waits;
  const uint32_t locked = load(monitor.owner);
  const uint32_t extra_depth = std::exchange(monitor.extra_depth, 0);
  waits.stage = Stage::waiting;
  monitor.waiting.push_back(waits);
  set_thread_status(self, milliseconds == 0 ? ThreadStatus::waiting : ThreadStatus::timed_waiting);
  release(monitor);

  while (waits.stage != Stage::woken && !is_interrupted(self) &&
         waits.await(ThreadWaits::kMonitor | ThreadWaits::kInterrupt, deadline)) {
  }

  // Other notified threads may depend on this one's unlocking.
  acquire(self, monitor, locked | kMustWake);
  monitor.extra_depth = extra_depth;
  set_thread_status(self, ThreadStatus::runnable);
  const Stage stage = waits.stage;
  if (stage != Stage::woken) {
    Monitor::WaitList& list = stage == Stage::waiting ? monitor.waiting : monitor.notified;
    list.erase(list.iterator_to(waits));
  }
  if (jvmti::is_on) jvmti::note_wait_end(self, monitor.object, stage == Stage::waiting && !is_interrupted(self));
  // A notified thread returns normally even if it was interrupted too, so that the notification is not lost.
  if (stage == Stage::waiting && is_interrupted(self)) return throw_interrupted(self);
  return {};
}

Result<> monitor_notify(Thread& self, Object* object, bool all) {
  if (!holds_lock(self, object)) return throw_illegal_monitor_state(self);
  const uint32_t word = load(object->lock_word);
  if (!lock_word::is_inflated(word)) return {};
  Monitor& monitor = *Monitor::of(word);
  if (monitor.waiting.empty()) return {};
  do {
    ThreadWaits& waiter = monitor.waiting.front();
    monitor.waiting.pop_front();
    monitor.notified.push_back(waiter);
    waiter.stage = Stage::notified;
    set_thread_status(*waiter.thread, ThreadStatus::blocked);
  } while (all && !monitor.waiting.empty());
  __atomic_fetch_or(&monitor.owner, kMustWake, __ATOMIC_RELAXED);
  return {};
}

int32_t identity_hash(Thread& self, Object* object) {
  const Handle<> kept{self, object};
  for (uint32_t* home = &object->lock_word;;) {
    const uint32_t word = load(*home);
    if (lock_word::is_hashed(word)) return static_cast<int32_t>(word >> lock_word::kHashShift);
    if (word == kUnlocked) {
      swap(*home, kUnlocked, next_hashed_word(self));
    } else if (Monitor* monitor = inflate(kept, self.lock_id)) {
      home = &monitor->hashed;
    } else {
      inflate_for_owner(self, kept.local());
      home = &kept->lock_word;
    }
  }
}

}  // namespace hexart
