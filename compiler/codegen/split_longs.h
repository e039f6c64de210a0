// Makes a graph fit for a machine with 32-bit registers.
#pragma once

#include "compiler/ir/op.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

class Graph;

// Replaces each I64 value by its two halves, and each op on such values by I32 ops or a leaf call, unless `keeps_pairs`
// says that the machine has it. What still has the type I64 afterwards is a Pair, a constant in a frame state, or a
// result that only LowHalf and HighHalf use. The blocks stay as they are.
void split_longs(Graph& graph, FunctionRef<bool(Op)> keeps_pairs);

}  // namespace hexart::compiler
