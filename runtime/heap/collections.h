// The two kinds of collection, and the check of their results. All need the world stopped, and no allocation buffers.
#pragma once

#include "runtime/heap/references.h"
#include "runtime/heap/spaces.h"

namespace hexart {

// The room in the old space's range that a young collection may need beyond the objects that it promotes.
uint32_t promotion_waste(uint32_t young_bytes);

struct YoungOutcome {
  uint32_t aged_bytes = 0;
  int64_t copying_time = 0;  // Nanoseconds. The rest of the pause does not depend on what survives.
};

// Copies the live young objects to a survivor space while that has room, and the rest to the old space. With `age`,
// those that have survived before go to the old space too.
YoungOutcome collect_young(Spaces& spaces, uint32_t survivor_capacity, bool age);

// Slides every live object to the bottom of the old space.
void collect_all(Spaces& spaces, ReferentPolicy policy);

// Aborts unless the roots, the survivors and the old objects from `old_from` on are sound. Eden is empty.
void verify_heap(const Spaces& spaces, uint32_t old_from);

}  // namespace hexart
