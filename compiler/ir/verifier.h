// Checks the invariants of a graph: edges, lists, types, and that each definition dominates its uses.
#pragma once

#include "compiler/ir/graph.h"
#include "libdexfile/base/result.h"

namespace hexart::compiler {

// Names the first fault that it finds.
Checked<> verify(Graph& graph);

}  // namespace hexart::compiler
