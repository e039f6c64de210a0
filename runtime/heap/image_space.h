// An image's objects and root slots, as the collector sees them: they never move, and count as roots.
#pragma once

#include "runtime/heap/root_pool.h"

namespace hexart {

// Visits the slots that hold an address from `lowest` on. An image's object can refer to one outside the image only
// from a dirty card, and such a card stays dirty.
void visit_image_roots(uint32_t lowest, RootVisitor visit);

// Leaves out those of a base image that its builder no longer reached, and whose references are stale.
void for_each_image_object(FunctionRef<void(Object*)> visit);

}  // namespace hexart
