// Local rewrites: constant folding, algebra, and what types and ranges decide.
#pragma once

#include "compiler/ir/graph.h"

namespace hexart::compiler {

// Simplifies one node that is in a block and is no terminator, and returns the value that now stands for it: the node
// itself, perhaps changed, or another, in which case the node is gone. Null if it is gone and gave no value. New nodes
// go before it, no edge changes, and phis that still lack inputs are respected, so it is safe during graph building.
Node* simplify_node(Graph& graph, Node* node);

// Simplifies all nodes and the control flow until nothing changes.
void simplify(Graph& graph);

}  // namespace hexart::compiler
