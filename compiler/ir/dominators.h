// The dominator tree. Get it from Graph::dominators().
#pragma once

#include <cstdint>
#include <span>

#include "compiler/ir/block.h"

namespace hexart::compiler {

class Graph;

class DominatorTree {
 public:
  explicit DominatorTree(Graph& graph);

  // The immediate dominator; null for the entry.
  Block* parent(const Block* block) const { return entries_[block->id()].parent; }
  // In constant time. A block dominates itself.
  bool dominates(const Block* a, const Block* b) const {
    const Entry& above = entries_[a->id()];
    return entries_[b->id()].position - above.position < above.size;
  }
  Block* common_dominator(Block* a, const Block* b) const;
  // Each block directly followed by those it dominates. A block also comes after all its forward predecessors.
  std::span<Block* const> preorder() const { return preorder_; }

 private:
  struct Entry {
    Block* parent;
    uint32_t position;  // In preorder_.
    uint32_t size;      // Of the subtree.
  };

  void find_parents(std::span<Block* const> blocks);

  std::span<Entry> entries_;
  std::span<Block*> preorder_;
};

}  // namespace hexart::compiler
