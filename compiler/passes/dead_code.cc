#include <vector>

#include "compiler/passes/edits.h"
#include "compiler/passes/passes.h"

namespace hexart::compiler {

// Marks from the required nodes and sweeps the rest, so that dead cycles of phis go too.
void eliminate_dead_code(Graph& graph) {
  const std::span<Block* const> blocks = graph.blocks();
  std::vector<uint8_t> live(graph.node_count());
  std::vector<const Node*> work;
  const auto mark = [&](const Node* node) {
    if (node != nullptr && std::exchange(live[node->id()], 1) == 0) work.push_back(node);
  };
  for (const Block* block : blocks) {
    for (const Node* node : block->nodes()) {
      if (node->has_effect(kRequired) || node->has_effect(kMayThrow)) mark(node);
    }
  }
  while (!work.empty()) {
    const Node* node = work.back();
    work.pop_back();
    mark(node->state());
    for (const Node* input : node->inputs()) mark(input);
  }

  const auto sweep = [&](Node* node) {
    if (live[node->id()] == 0) graph.remove(node);
    return live[node->id()] == 0;
  };
  for (const Block* block : blocks) {
    for (Node* phi : block->phis()) sweep(phi);
    for (Node* node : block->nodes()) sweep(node);
  }
  std::erase_if(graph.state_nodes(), sweep);
}

void strip_refinements(Graph& graph) {
  for (const Block* block : graph.blocks()) {
    for (Node* node : block->nodes()) {
      if (node->refined_value() != nullptr) drop_refinement(graph, node);
    }
  }
}

}  // namespace hexart::compiler
