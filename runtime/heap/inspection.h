// The heap as management beans see it. All of these expect managed state.
#pragma once

#include <array>

#include "libdexfile/base/function_ref.h"
#include "runtime/heap/heap.h"
#include "runtime/threads/futex.h"

namespace hexart {

// Eden, the survivors and the old space.
using SpaceUsages = std::array<HeapUsage, 3>;
SpaceUsages space_usages();

// The collections of one kind, young or full, and the latest of them.
struct CollectionLog {
  uint32_t count = 0;
  int64_t total_nanoseconds = 0;
  Instant start = 0;
  Instant end = 0;
  bool was_requested = false;  // By something other than an allocation.
  SpaceUsages before{};
  SpaceUsages after{};
};
// To hear of the next, sleep on `stats.collections`.
const CollectionLog& collection_log(bool of_full_ones);

// Stops the world, and visits every object but those of the image. Some may be garbage.
void for_each_object(Thread& self, FunctionRef<void(Object*)> visit);
// For more than one such walk while the world is stopped.
using ObjectWalk = FunctionRef<void(FunctionRef<void(Object*)> visit)>;
void inspect_heap(Thread& self, FunctionRef<void(ObjectWalk)> work);

}  // namespace hexart
