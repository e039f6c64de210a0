#include "compiler/ir/dominators.h"

#include <utility>
#include <vector>

#include "compiler/ir/graph.h"

namespace hexart::compiler {

DominatorTree::DominatorTree(Graph& graph) {
  const std::span<Block* const> blocks = graph.blocks();
  entries_ = graph.arena().make_array<Entry>(graph.block_count());
  preorder_ = graph.arena().make_array<Block*>(blocks.size());
  find_parents(blocks);

  // Going backwards, a subtree's size is final when it joins its parent's. Its position is first counted from the
  // parent's far end, which leaves siblings in reverse postorder.
  for (size_t i = blocks.size(); i-- > 0;) {
    Entry& entry = entries_[blocks[i]->id()];
    ++entry.size;
    if (entry.parent != nullptr) entry.position = entries_[entry.parent->id()].size += entry.size;
  }
  for (Block* block : blocks) {
    Entry& entry = entries_[block->id()];
    if (entry.parent != nullptr) {
      const Entry& parent = entries_[entry.parent->id()];
      entry.position = parent.position + parent.size - entry.position;
    }
    preorder_[entry.position] = block;
  }
}

// The iteration of Cooper, Harvey and Kennedy. A reducible graph needs one round, and one more to see that.
void DominatorTree::find_parents(std::span<Block* const> blocks) {
  // A merge with many predecessors, such as the end of a chain of tests, climbs past each block only once.
  std::vector<uint32_t> passed_in(entries_.size());
  uint32_t visit = 0;
  const auto intersect = [&](Block* from, Block* dominator) {
    while (from != dominator) {
      if (from->order() < dominator->order()) {
        dominator = parent(dominator);
      } else if (std::exchange(passed_in[from->id()], visit) == visit) {
        break;
      } else {
        from = parent(from);
      }
    }
    return dominator;
  };
  for (bool changed = true; changed;) {
    changed = false;
    bool has_back_edge = false;
    for (const Block* block : blocks.subspan(1)) {
      ++visit;
      Block* dominator = nullptr;
      for (Block* predecessor : block->predecessors()) {
        has_back_edge |= predecessor->order() >= block->order();
        if (predecessor != blocks[0] && parent(predecessor) == nullptr) continue;
        dominator = dominator == nullptr ? predecessor : intersect(predecessor, dominator);
      }
      changed |= std::exchange(entries_[block->id()].parent, dominator) != dominator;
    }
    changed &= has_back_edge;
  }
}

Block* DominatorTree::common_dominator(Block* a, const Block* b) const {
  while (!dominates(a, b)) a = parent(a);
  return a;
}

}  // namespace hexart::compiler
