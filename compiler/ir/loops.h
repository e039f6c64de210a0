// The nesting of loops, irreducible ones included, and block frequencies. Get the forest from Graph::loops().
#pragma once

#include <cstdint>
#include <span>

#include "compiler/ir/block.h"

namespace hexart::compiler {

class Graph;

struct Loop {
  Block* header = nullptr;
  Loop* parent = nullptr;
  uint32_t index = 0;  // In LoopForest::loops().
  uint32_t depth = 1;
  // The loop can be entered elsewhere than at its header, which therefore does not dominate it.
  bool irreducible = false;
  bool innermost = true;
  // With those of inner loops, in reverse postorder, so the header is first.
  ArenaVector<Block*> blocks;
  // The sources of the back edges.
  ArenaVector<Block*> latches;
  // The header's only predecessor outside a reducible loop, if it has no other successor; else null.
  Block* preheader = nullptr;
};

class LoopForest {
 public:
  explicit LoopForest(Graph& graph);

  // Inner loops come before those around them.
  std::span<Loop* const> loops() const { return loops_.view(); }
  // The innermost loop around a block; null if there is none, or if the block is newer than the forest.
  Loop* loop_of(const Block* block) const { return block->id() < loop_of_.size() ? loop_of_[block->id()] : nullptr; }
  bool is_header(const Block* block) const { return loop_of(block) != nullptr && loop_of(block)->header == block; }
  bool contains(const Loop& loop, const Block* block) const {
    const Loop* inner = loop_of(block);
    while (inner != nullptr && inner->depth > loop.depth) inner = inner->parent;
    return inner == &loop;
  }
  // Whether a value, which is not a frame state, is computed outside the loop.
  bool is_invariant(const Loop& loop, const Node* value) const {
    return value->block() == nullptr || !contains(loop, value->block());
  }

 private:
  ArenaVector<Loop*> loops_;
  std::span<Loop*> loop_of_;
};

// Gives every reducible loop a preheader and a single latch: predecessors 0 and 1 of its header.
void normalize_loops(Graph& graph);

// Sets each block's frequency from the probabilities of the edges. Landing pads, blocks that end in Deoptimize or
// Unreachable, and blocks that only cold ones lead to become cold.
void compute_frequencies(Graph& graph);

}  // namespace hexart::compiler
