// The text form of the IR, for dumps and tests. docs/compiler.md describes it.
#pragma once

#include <string>
#include <unordered_map>

#include "compiler/ir/graph.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

// Names that a parsed graph keeps, by id. Whatever has none is printed as its number.
struct Names {
  std::unordered_map<uint32_t, std::string> nodes;
  std::unordered_map<uint32_t, std::string> blocks;
};

std::string to_text(Graph& graph, const Names& names = {});
// Passes each node that has a line of its own in that text, and the parameters too.
void for_each_line(Graph& graph, FunctionRef<void(const Block* block, const Node* node, std::string text)> visit);
// One line, without its end.
std::string to_text(const Graph& graph, const Node* node, const Names& names = {});

}  // namespace hexart::compiler
