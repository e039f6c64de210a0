// What -Xgc:stress does at each collection.
#pragma once

#include <algorithm>

#include "runtime/heap/spaces.h"

namespace hexart {

// Work on the whole old space is spread out as that grows, so that stress slows a program by a constant factor.
class StressSchedule {
 public:
  static constexpr uint32_t kLongestInterval = 256 * kKiB;

  explicit StressSchedule(uint64_t interval)
      : interval_(static_cast<uint32_t>(std::clamp<uint64_t>(interval, kObjectAlignment, kLongestInterval))),
        collections_per_age_(std::min(kLongestInterval / interval_, kMostCollectionsPerAge)) {}

  // The bytes allocated between collections.
  uint32_t interval() const { return interval_; }

  // Counts a young collection. With a short interval only some make objects older, so that they stay on the move.
  bool should_age() { return ++since_full_ % collections_per_age_ == 0; }

  bool is_full_collection_due(uint32_t old_bytes) const { return has_earned(since_full_ / kYoungPerFull, old_bytes); }
  void count_full_collection() { since_full_ = since_whole_check_ = 0; }

  // After a young collection: whether to verify the old objects that it did not make, too.
  bool should_check_everything(uint32_t old_bytes) {
    if (!has_earned(++since_whole_check_, old_bytes)) return false;
    since_whole_check_ = 0;
    return true;
  }

 private:
  static constexpr uint32_t kMostCollectionsPerAge = 128;
  static constexpr uint32_t kYoungPerFull = 8;
  static constexpr uint64_t kOldBytesPerAge = 2 * kMiB;

  bool has_earned(uint32_t collections, uint32_t old_bytes) const {
    return collections / collections_per_age_ * kOldBytesPerAge > old_bytes;
  }

  uint32_t interval_;
  uint32_t collections_per_age_;
  uint32_t since_full_ = 0;
  uint32_t since_whole_check_ = 0;
};

}  // namespace hexart
