// Once a thread has passed the initialization of a class, the class is initialized or that thread is its initializer.
// Either way it would pass again.
#include <algorithm>
#include <unordered_map>
#include <vector>

#include "compiler/ir/dominators.h"
#include "compiler/passes/passes.h"

namespace hexart::compiler {

void merge_initializations(Graph& graph) {
  const std::vector<Node*> checks = graph.collect(Op::InitializeClass);
  if (checks.size() < 2) return;
  const DominatorTree& dominators = graph.dominators();
  // For each class, blocks that control leaves only with the check passed. A check comes after those that dominate it.
  std::unordered_map<const Node*, std::vector<const Block*>> passed;
  std::vector<Node*> needless;
  for (Node* check : checks) {
    const Block* block = check->block();
    std::vector<const Block*>& earlier = passed[check->input(0)];
    if (std::ranges::any_of(earlier, [&](const Block* it) { return dominators.dominates(it, block); })) {
      needless.push_back(check);
    } else if (check != block->terminator()) {
      earlier.push_back(block);
    } else if (block->successor(0)->predecessor_count() == 1) {
      earlier.push_back(block->successor(0));
    }
  }
  for (Node* check : needless) graph.remove(check);
}

}  // namespace hexart::compiler
