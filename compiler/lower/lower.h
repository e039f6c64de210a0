// Expands Java's operations into plain SSA with cold blocks, once for every target.
#pragma once

namespace hexart::compiler {

class Environment;
class Graph;

// Leaves no Java op, and gives every reference store its card mark.
void lower(Graph& graph, Environment& environment);

}  // namespace hexart::compiler
