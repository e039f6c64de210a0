#include "runtime/threads/futex.h"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "runtime/threads/control_group.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

uint32_t count_processors() {
  if (tuning().processors != 0) return tuning().processors;
  cpu_set_t allowed;
  const int64_t count =
      sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  return static_cast<uint32_t>(std::clamp<int64_t>(count, 1, control_group_limits().processors));
}

}  // namespace

Instant monotonic_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * kNanosecondsPerSecond + now.tv_nsec;
}

Instant deadline_after(int64_t count, int64_t nanoseconds_per_unit) {
  Instant deadline = 0;
  if (__builtin_mul_overflow(count, nanoseconds_per_unit, &deadline)) return kNever;
  return __builtin_add_overflow(deadline, monotonic_now(), &deadline) ? kNever : deadline;
}

bool futex_wait(const void* word, uint32_t expected, Instant deadline) {
  timespec timeout{};
  if (deadline != kNever) {
    const int64_t left = deadline - monotonic_now();
    if (left <= 0) return false;
    timeout.tv_sec = static_cast<time_t>(std::min<int64_t>(left / kNanosecondsPerSecond, INT32_MAX));
    timeout.tv_nsec = static_cast<long>(left % kNanosecondsPerSecond);
  }
  syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, expected, deadline != kNever ? &timeout : nullptr);
  return deadline == kNever || monotonic_now() < deadline;
}

void futex_wake(const void* word, int threads) { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, threads); }

uint32_t processor_count() {
  static const uint32_t count = count_processors();
  return count;
}

}  // namespace hexart
