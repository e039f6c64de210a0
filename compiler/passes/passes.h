// The optimizations. Each is a function of the graph, in a file of its own; pipeline.cc lists and orders them.
#pragma once

#include "compiler/ir/graph.h"

namespace hexart::compiler {

// Removes nodes and frame states that nothing needs.
void eliminate_dead_code(Graph& graph);
// Removes each Pi and each Guard's result. From then on, no load or division may move up.
void strip_refinements(Graph& graph);

}  // namespace hexart::compiler
