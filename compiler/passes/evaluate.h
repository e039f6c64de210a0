// Arithmetic on constants, with the results that the machine would give at run time.
#pragma once

#include "compiler/ir/graph.h"

namespace hexart::compiler {

// The constant that a node gives, if its inputs are constants and its op is arithmetic; else null.
Node* evaluate(Graph& graph, const Node* node);
bool evaluate_compare(Cond cond, const Node* a, const Node* b);

}  // namespace hexart::compiler
