// How large each part of the heap should be, trading memory against time spent collecting.
#pragma once

#include <cstdint>

#include "runtime/heap/spaces.h"

namespace hexart {

// Usually a quarter of the memory that this process may use.
uint64_t default_max_heap();

// The address ranges for a heap whose objects may take `max_heap` bytes. A young collection always finds room in them,
// even if everything survives.
SpaceSizes space_sizes_for(uint32_t max_heap);
// The largest such limit, up to `wanted`, whose ranges fit in `room` bytes.
uint32_t largest_heap_within(uint64_t wanted, uint32_t room);

class Sizing {
 public:
  struct Collection {
    uint32_t request;      // The size of the allocation that waits for it.
    int64_t mutator_time;  // Since the previous collection.
    int64_t pause;
  };
  struct YoungBytes {
    uint32_t allocated;  // In eden.
    uint32_t aged_from;  // What had survived one collection.
    uint32_t aged;       // What of that survived this one too.
  };

  Sizing(uint32_t max_heap, uint32_t initial_heap);

  // `copying_share` is the part of the pause that went into following references.
  void after_young(const Collection& collection, const YoungBytes& bytes, double copying_share);
  // The old space's use before and after.
  void after_full(const Collection& collection, uint32_t used, uint32_t live);

  // Whether an object should skip an eden of that size.
  static bool is_large(uint32_t size, uint32_t eden) { return size > eden / 2; }

  uint32_t eden() const { return eden_; }
  uint32_t survivors() const;
  // The old space grows to this size before the next full collection.
  uint32_t old() const { return old_; }

 private:
  void set_eden(uint32_t size);

  uint32_t max_heap_;
  uint32_t least_eden_;
  uint32_t most_eden_;
  uint32_t least_old_;

  uint32_t eden_;
  uint32_t old_ = 0;
  uint32_t last_live_ = 0;
  int64_t time_since_full_ = 0;
  bool is_growing_ = true;  // Most of what is promoted stays live.
  bool ageing_pays_ = true;
  double avoidable_time_ = 0;  // What a larger eden might have saved in all.
  double young_cost_ = 0;      // Smoothed.
};

}  // namespace hexart
