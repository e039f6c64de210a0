// How one thread waits for another: parking, sleeping and interrupts.
#pragma once

#include <atomic>
#include <boost/intrusive/list_hook.hpp>
#include <cstdint>

#include "runtime/threads/futex.h"
#include "runtime/value.h"

namespace hexart {

class Thread;

// These records are reused but never freed, so posting to a thread that has just ended is harmless: every waiter checks
// its condition again.
struct ThreadWaits : boost::intrusive::list_base_hook<> {
  // Signals.
  static constexpr uint32_t kPermit = 1;  // LockSupport's.
  static constexpr uint32_t kInterrupt = 2;
  static constexpr uint32_t kMonitor = 4;

  // Progress through Object.wait. Only the monitor's owner changes it.
  enum class Stage : uint8_t { waiting, notified, woken };

  void post(uint32_t signals);
  // Clears these signals, and says whether any was set.
  bool take(uint32_t signals);
  // For the thread itself: waits in native state to take one of these signals. False if the deadline comes first.
  bool await(uint32_t signals, Instant deadline);

  Thread* thread = nullptr;
  std::atomic<Stage> stage{Stage::woken};

 private:
  static constexpr uint32_t kAsleep = 8;

  std::atomic<uint32_t> signals_{0};
  AdaptiveSpin spin_;
};

// Returns on a permit, an interrupt or the deadline.
void park(Thread& self, Instant deadline);
// Throws InterruptedException.
Result<> sleep_until(Thread& self, Instant deadline);

}  // namespace hexart
