// Sleeping and spinning on a word of memory.
#pragma once

#include <atomic>
#include <climits>
#include <cstdint>

namespace hexart {

// Nanoseconds on the monotonic clock.
using Instant = int64_t;
constexpr Instant kNever = INT64_MAX;
constexpr int64_t kNanosecondsPerMillisecond = 1'000'000;

Instant monotonic_now();
// `count` units from now, or `kNever` if that is too far away to tell.
Instant deadline_after(int64_t count, int64_t nanoseconds_per_unit);

// Sleeps while `word` holds `expected`, and may return early for no reason. False if the deadline has passed.
bool futex_wait(const void* word, uint32_t expected, Instant deadline = kNever);
void futex_wake(const void* word, int threads = INT_MAX);

// The processors that this process may run on.
uint32_t processor_count();

inline void pause_processor() {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__) || defined(__arm__)
  asm volatile("yield");
#else
  asm volatile("");
#endif
}

// Tests `done` up to `tries` times, but only once if no other thread can be running to make it true.
template <typename Predicate>
bool spin_until(uint32_t tries, Predicate done) {
  if (done()) return true;
  if (processor_count() == 1) return false;
  for (uint32_t i = 1; i < tries; ++i) {
    pause_processor();
    if (done()) return true;
  }
  return false;
}

// How long to spin before sleeping: longer while spinning pays, shorter while it does not.
class AdaptiveSpin {
 public:
  template <typename Predicate>
  bool until(Predicate done) {
    const uint32_t tries = tries_.load(std::memory_order_relaxed);
    const bool paid = spin_until(tries, done);
    if (paid ? tries < kMost : tries > kLeast) tries_.store(paid ? tries * 2 : tries / 2, std::memory_order_relaxed);
    return paid;
  }

 private:
  // At most about what it costs to sleep and be woken.
  static constexpr uint32_t kLeast = 16, kMost = 512;

  std::atomic<uint32_t> tries_{kMost / 4};
};

}  // namespace hexart
