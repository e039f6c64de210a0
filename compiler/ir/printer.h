// The text form of the IR, for dumps and tests. docs/compiler.md describes it.
#pragma once

#include <string>
#include <unordered_map>

#include "compiler/ir/graph.h"

namespace hexart::compiler {

// Names that a parsed graph keeps, by id. Whatever has none is printed as its number.
struct Names {
  std::unordered_map<uint32_t, std::string> nodes;
  std::unordered_map<uint32_t, std::string> blocks;
};

std::string to_text(Graph& graph, const Names& names = {});
// One line, without its end.
std::string to_text(const Graph& graph, const Node* node, const Names& names = {});

}  // namespace hexart::compiler
