// The control-flow graph of one compilation, in SSA form. It owns all blocks and nodes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "compiler/ir/arena.h"
#include "compiler/ir/block.h"
#include "compiler/ir/node.h"

namespace hexart::compiler {

class DominatorTree;
class LoopForest;
class Oracle;
class VectorUnit;

// A borrowed list of nodes, for parameters: `{a, b}`, a span or a vector.
class Nodes : public std::span<Node* const> {
 public:
  using span::span;
  Nodes(std::span<Node* const> nodes) : span(nodes) {}
  Nodes(std::initializer_list<Node*> nodes) : span(nodes.begin(), nodes.size()) {}
};

class Graph {
 public:
  // `name` is for dumps and for the messages of failed checks.
  Graph(std::string name, Oracle& oracle, Type word_type);
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  const std::string& name() const { return name_; }
  Oracle& oracle() const { return oracle_; }
  Type word_type() const { return word_type_; }
  // Null if the code is to use no vectors.
  const VectorUnit* vector_unit() const { return vector_unit_; }
  void set_vector_unit(const VectorUnit* unit) { vector_unit_ = unit; }
  Arena& arena() { return arena_; }
  // Exists from the start, and has no predecessors.
  Block* entry() const { return entry_; }
  // Bounds on ids.
  uint32_t node_count() const { return node_count_; }
  uint32_t block_count() const { return block_count_; }

  // Whether what a phi's inputs have in common may be relied on. Only the optimizations say so, while they run.
  bool phis_are_complete() const { return phis_are_complete_; }
  void set_phis_complete(bool complete) { phis_are_complete_ = complete; }

  // Analyses are cached until an edge changes. Each result is a snapshot that stays readable during later edits, and
  // knows nothing of newer blocks. They all begin by deleting unreachable blocks, so call none on a half-built graph.

  // The blocks in reverse postorder.
  std::span<Block* const> blocks();
  const DominatorTree& dominators();
  const LoopForest& loops();
  // All nodes of one op that are in blocks, in the order of blocks().
  std::vector<Node*> collect(Op op);

  // Constants.

  // `bits` is cut to the type's width.
  Node* constant(Type type, int64_t bits);
  Node* i32(int32_t value) { return constant(Type::I32, value); }
  Node* i64(int64_t value) { return constant(Type::I64, value); }
  Node* f32(float value) { return constant(Type::F32, std::bit_cast<uint32_t>(value)); }
  Node* f64(double value) { return constant(Type::F64, std::bit_cast<int64_t>(value)); }
  Node* word(int64_t value) { return constant(word_type_, value); }
  Node* meta(Meta value) { return constant(Type::Meta, value); }
  Node* null() { return constant(Type::Ref, 0); }
  // The object in a root slot, or null for slot 0.
  Node* object(Meta slot);

  // Nodes. Builder is the convenient way to make and place them.

  // A node that is in no block yet.
  Node* new_node(Op op, Type type, Nodes inputs = {}, const Attributes& attributes = {});
  // The same op, attributes, inputs and state, in no block.
  Node* clone(const Node* node);
  // A phi in `block`, which has no inputs unless they are given.
  Node* new_phi(Block* block, Type type, Nodes inputs = {});
  // `values` holds `register_count` registers, then monitors. `flags` is kResumeAfter or 0.
  Node* frame_state(Origin origin, Nodes values, uint32_t register_count, Node* caller = nullptr, Flags flags = 0);
  void append_input(Node* node, Node* value);
  void set_cases(Node* node, std::span<const SwitchCase> cases);
  void set_fields(Node* node, std::span<const VirtualField> fields);
  // Gives a node another op and inputs, keeping its type, place and uses. It loses its state unless the op has one.
  void morph(Node* node, Op op, Nodes inputs, const Attributes& attributes = {});

  // Deletes a node that has no uses left. If it has an exception edge, a Jump takes its place. Removing any other
  // terminator leaves the block open and its edges in place.
  void remove(Node* node);
  // Gives all uses to `value`, then removes the node.
  void replace(Node* node, Node* value);
  // Frame states and virtual objects, dead ones included until eliminate_dead_code() prunes them.
  std::vector<Node*>& state_nodes() { return state_nodes_; }

  // Blocks and edges. Phis are kept in step, except that whoever adds an edge appends the inputs for it.

  Block* new_block();
  void add_edge(Block* from, Block* to, float probability = 1);
  // The later successors of `from` move down. The last predecessor of the target takes the freed place.
  void remove_edge(Block* from, uint32_t successor);
  // Makes the edge lead to `to`, as its last predecessor.
  void redirect_edge(Block* from, uint32_t successor, Block* to);
  // Puts a new block, which only jumps, on the edge.
  Block* split_edge(Block* from, uint32_t successor);
  // Splits each edge that leaves a block with several successors for one with several predecessors.
  void split_critical_edges();
  // Moves `first` and all that follows it, with the successors, to a new block, and returns that. The old block is left
  // open: it has no terminator and no successors.
  Block* split_before(Node* first);
  // Appends to a block that ends in a Jump its successor, which must have no other predecessor.
  void merge_with_successor(Block* block);
  // Replaces the terminator, which must have no uses, with a Jump to one of the successors.
  void fold_to_jump(Block* block, uint32_t successor);
  // Exchanges the two successors of a block, with their probabilities.
  void swap_successors(Block* block);
  // Deletes `first` and all that follows it, with the successors, and leaves the block open. What used the deleted
  // nodes must have become unreachable.
  void truncate(Node* first);

  // Makes `node` end its block, with an exception edge to `pad`, which has no other predecessor. What followed the node
  // moves to a new block, which is returned.
  Block* add_exception_edge(Node* node, Block* pad);
  // Turns the node into an ordinary one that a Jump follows. Returns its pad, now without a predecessor, or null if it
  // had no edge. Lowering hands that pad to the call that it makes.
  Block* remove_exception_edge(Node* node);

  // Sources.

  // Empty unless they are tracked. The first stands for none.
  std::span<const Source> sources() const { return sources_; }
  void track_sources() { sources_.resize(1); }
  // New nodes get this one from now on.
  void set_current_source(uint32_t source) { current_source_ = source; }
  // Adds one, and makes it the current one.
  uint32_t begin_source(const Source& source) {
    if (sources_.empty()) return 0;
    sources_.push_back(source);
    return current_source_ = static_cast<uint32_t>(sources_.size() - 1);
  }

 private:
  Node* intern(Op op, Type type, const Attributes& attributes);
  void reserve_inputs(Node* node, uint32_t capacity);
  void drop_inputs(Node* node);
  void detach_from_target(const Edge& edge);
  void move_successors(Block* from, Block* to);
  void delete_block(Block* block);
  void edges_changed();

  std::string name_;
  Oracle& oracle_;
  Type word_type_;
  const VectorUnit* vector_unit_ = nullptr;
  bool phis_are_complete_ = false;
  Arena arena_;
  uint32_t node_count_ = 0;
  uint32_t block_count_ = 0;
  std::vector<Block*> all_blocks_;
  Block* entry_;
  std::vector<Node*> constants_;  // An open hash table.
  uint32_t constant_count_ = 0;
  std::vector<Node*> state_nodes_;
  std::vector<Source> sources_;
  uint32_t current_source_ = 0;
  std::span<Block*> order_;  // Empty when stale.
  const DominatorTree* dominators_ = nullptr;
  const LoopForest* loops_ = nullptr;
};

}  // namespace hexart::compiler
