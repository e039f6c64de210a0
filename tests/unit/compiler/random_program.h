// Makes graphs for `program_model.h` that use every op, with any control flow and more values than there are registers.
#pragma once

#include <vector>

#include "compiler/ir/graph.h"
#include "compiler/target/target.h"

namespace hexart::compiler::test {

// Fills the empty graph with a program that ends, and returns arguments for it.
std::vector<uint64_t> build_random_program(Graph& graph, const Target& target, uint32_t seed);

}  // namespace hexart::compiler::test
