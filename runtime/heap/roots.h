// The references from which a collection starts.
#pragma once

#include "runtime/heap/root_pool.h"

namespace hexart {

// Visits the roots that hold an address of at least `lowest`, some perhaps twice. The world is stopped.
void visit_strong_roots(uint32_t lowest, RootVisitor visit);
void visit_all_roots(uint32_t lowest, RootVisitor visit);

}  // namespace hexart
