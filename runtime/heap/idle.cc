#include "runtime/heap/idle.h"

#include <algorithm>
#include <utility>

namespace hexart {
namespace {

constexpr int64_t kSecond = 1000 * kNanosecondsPerMillisecond;
// A process is idle during a second in which it uses less than one part in so many of a processor.
constexpr int64_t kIdleShare = 20;
constexpr int64_t kYoungWait = 2 * kSecond;
constexpr int64_t kLeastFullWait = 10 * kSecond;
// A full collection takes about a nanosecond for each byte. This keeps it to a hundredth of the idle time.
constexpr int64_t kFullWaitPerByte = 100;

}  // namespace

std::optional<Shrinking> IdleWatch::note(const Reading& reading) {
  if (std::exchange(has_just_shrunk_, false)) last_ = reading;
  if (reading.now - last_.now < kSecond) return std::nullopt;
  const Reading before = std::exchange(last_, reading);
  const bool has_collected = reading.collections != before.collections;
  if (has_collected) next_ = Shrinking::young;
  if (has_collected || (reading.processor_time - before.processor_time) * kIdleShare > reading.now - before.now) {
    idle_since_ = reading.now;
  }
  const int64_t full_wait = std::max(kLeastFullWait, static_cast<int64_t>(reading.heap_bytes) * kFullWaitPerByte);
  if (!next_ || reading.now - idle_since_ < (next_ == Shrinking::young ? kYoungWait : full_wait)) return std::nullopt;
  has_just_shrunk_ = true;
  return std::exchange(next_, next_ == Shrinking::young ? std::optional(Shrinking::full) : std::nullopt);
}

}  // namespace hexart
