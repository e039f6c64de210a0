#include "runtime/threads/waits.h"

#include "runtime/activity.h"
#include "runtime/jdk/threads.h"
#include "runtime/threads/thread.h"

namespace hexart {

void ThreadWaits::post(uint32_t signals) {
  const uint32_t before = signals_.fetch_or(signals);
  if ((before & kAsleep) != 0 && (before & signals) != signals) futex_wake(&signals_, 1);
}

bool ThreadWaits::take(uint32_t signals) {
  return (signals_.load(std::memory_order_relaxed) & signals) != 0 && (signals_.fetch_and(~signals) & signals) != 0;
}

bool ThreadWaits::await(uint32_t signals, Instant deadline) {
  const NativeScope native(*thread);
  if (spin_.until([&] { return take(signals); })) return true;
  uint32_t seen = signals_.fetch_or(kAsleep) | kAsleep;
  const ActivityScope activity(Activity::waiting);
  while ((seen & signals) == 0 && futex_wait(&signals_, seen, deadline)) seen = signals_.load();
  return (signals_.fetch_and(~(signals | kAsleep)) & signals) != 0;
}

void park(Thread& self, Instant deadline) {
  if (self.waits->take(ThreadWaits::kPermit) || is_interrupted(self)) return;
  set_thread_status(self, deadline == kNever ? ThreadStatus::parked : ThreadStatus::timed_parked);
  self.waits->await(ThreadWaits::kPermit, deadline);
  set_thread_status(self, ThreadStatus::runnable);
}

Result<> sleep_until(Thread& self, Instant deadline) {
  set_thread_status(self, ThreadStatus::sleeping);
  while (!is_interrupted(self) && self.waits->await(ThreadWaits::kInterrupt, deadline)) {
  }
  set_thread_status(self, ThreadStatus::runnable);
  if (is_interrupted(self)) return throw_interrupted(self, "sleep interrupted");
  return {};
}

}  // namespace hexart
