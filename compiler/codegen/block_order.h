// The order of blocks for selection and register allocation. `lay_out_blocks` decides the order in the code.
#pragma once

#include <vector>

#include "compiler/codegen/machine_ir.h"

namespace hexart::compiler {

class Block;
class Graph;

// Gives `function` its blocks, without instructions or phis, and its loops. Returns the graph's block for each.
std::vector<Block*> order_blocks(Graph& graph, MachineFunction& function);

}  // namespace hexart::compiler
