// A basic block: phis, then ordered nodes, of which the last is a terminator.
//
// A node that may throw can be the terminator too. Successor 0 then continues normally and alone sees the result, and
// successor 1 is a landing pad that starts with Catch. Both have no other predecessor, and no phis.
#pragma once

#include <cstdint>
#include <span>

#include "compiler/ir/arena.h"
#include "compiler/ir/node.h"

namespace hexart::compiler {

class Graph;

// One end of a control-flow edge. It converts to the block at the other end. Two blocks may share several edges.
struct Edge {
  Block* block = nullptr;
  uint32_t index = 0;     // Of this same edge in that block's opposite list. For a successor: its phis' input.
  float probability = 1;  // Kept on successor edges only. Those of one block are weights: they need not add up to 1.

  operator Block*() const { return block; }
  Block* operator->() const { return block; }
};

class Block {
 public:
  // Dense, below Graph::block_count(), and never reused.
  uint32_t id() const { return id_; }
  // The place in the latest Graph::blocks().
  uint32_t order() const { return order_; }
  bool is_removed() const { return removed_; }

  ListRange<Node> phis() const { return ListRange<Node>(phis_.first); }
  bool has_phis() const { return phis_.first != nullptr; }
  // All but the phis. Node::previous() and Node::next() also keep the two lists apart.
  ListRange<Node> nodes() const { return ListRange<Node>(nodes_.first); }
  Node* first() const { return nodes_.first; }
  Node* last() const { return nodes_.last; }
  // Null while the block is under construction.
  Node* terminator() const { return last() != nullptr && last()->is_terminator() ? last() : nullptr; }
  bool is_landing_pad() const { return first() != nullptr && first()->is(Op::Catch); }

  // `for (Block* next : block->successors())` works.
  std::span<const Edge> predecessors() const { return predecessors_.view(); }
  std::span<const Edge> successors() const { return successors_.view(); }
  uint32_t predecessor_count() const { return predecessors_.size(); }
  uint32_t successor_count() const { return successors_.size(); }
  Block* predecessor(size_t index) const { return predecessors_[index].block; }
  Block* successor(size_t index) const { return successors_[index].block; }

  // The share of executions that leave by a successor.
  float probability(size_t successor) const;
  void set_probability(size_t successor, float probability) { successors_[successor].probability = probability; }
  // Executions for each entry of the method, as of the latest compute_frequencies().
  float frequency() const { return frequency_; }
  void set_frequency(float frequency) { frequency_ = frequency; }
  // A cold block is laid out of line, and is not worth any cost to the others.
  bool is_cold() const { return cold_ || inferred_cold_; }
  void set_cold(bool cold = true) { cold_ = cold; }

  // Placing nodes. A null `position` means the end, and a phi always goes to the end of the phis.
  void insert_before(Node* position, Node* node);
  void append(Node* node) { insert_before(nullptr, node); }
  // Takes the node out of the block and leaves its inputs and uses alone, so that it can be placed elsewhere.
  void unlink(Node* node);

 private:
  friend class Graph;
  friend class LoopForest;
  friend void compute_frequencies(Graph& graph);

  struct List {
    Node* first = nullptr;
    Node* last = nullptr;
  };

  explicit Block(uint32_t id) : id_(id) {}

  uint32_t id_;
  uint32_t order_ = 0;
  uint32_t preorder_ = 0;  // In the depth-first walk that gave order_.
  float frequency_ = 1;
  bool cold_ = false;
  bool inferred_cold_ = false;
  bool removed_ = false;
  List phis_;
  List nodes_;
  ArenaVector<Edge> predecessors_;
  ArenaVector<Edge> successors_;
};

}  // namespace hexart::compiler
