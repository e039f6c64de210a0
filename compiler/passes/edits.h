// Edits that several passes share: of refinements, of frame states, and copies of blocks.
#pragma once

#include <span>
#include <vector>

#include "compiler/ir/graph.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

// A side table that is emptied in constant time. It is hashed, so that one for each loop costs nothing for the size of
// the graph.
template <typename T>
class IdMap {
 public:
  void clear() {
    ++generation_;
    count_ = 0;
  }
  // A default value if there is none.
  T get(uint32_t id) const {
    if (count_ == 0) return T();
    const Slot& slot = slots_[place_of(id)];
    return slot.generation == generation_ ? slot.value : T();
  }
  void set(uint32_t id, T value) {
    if (2 * count_ >= slots_.size()) grow();
    Slot& slot = slots_[place_of(id)];
    count_ += slot.generation != generation_ ? 1 : 0;
    slot = {value, id, generation_};
  }

 private:
  struct Slot {
    T value;
    uint32_t id;
    uint32_t generation;
  };

  size_t place_of(uint32_t id) const {
    size_t place = uint64_t{id * 0x9e3779b1U} * slots_.size() >> 32;
    while (slots_[place].generation == generation_ && slots_[place].id != id) place = (place + 1) & (slots_.size() - 1);
    return place;
  }

  void grow() {
    std::vector<Slot> old(slots_.empty() ? 32 : 4 * slots_.size());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.generation == generation_) slots_[place_of(slot.id)] = slot;
    }
  }

  std::vector<Slot> slots_;
  uint32_t generation_ = 1;
  uint32_t count_ = 0;
};

inline bool is_state_node(const Node* node) { return node->is(Op::FrameState) || node->is(Op::VirtualObject); }

// The first block at whose end the value exists; the entry for a constant.
Block* defining_block(const Graph& graph, const Node* value);
// Moves a node to the end of a block, before the terminator.
void move_to_end(Node* node, Block* block);

// A phi without inputs, of which all that `model` says of itself holds too.
Node* new_phi_like(Graph& graph, Block* block, const Node* model);

// The blocks on the paths from a definition to its users, in order, with one more than each one's place by its id.
void find_live_blocks(Block* definition, std::span<Node* const> users, IdMap<uint32_t>& places,
                      std::vector<Block*>& blocks);
// Roughly the number of machine instructions.
int code_size(std::span<Block* const> blocks);

// For a Guard with a result that is known to pass: keeps the new name and its fact, and drops the test.
void turn_into_pi(Graph& graph, Node* guard, Node* dependency = nullptr);
// Gives the uses of a Pi or of a Guard's result to the value itself. The test stays.
void drop_refinement(Graph& graph, Node* refinement);

// Frame states are shared, so a change that holds only in some places is made to a copy.
class StateEditor {
 public:
  explicit StateEditor(Graph& graph) : graph_(graph) {}

  // Appends, once each, the nodes in blocks whose states mention the value.
  void find_users(const Node* value, std::vector<Node*>& users);
  // The state with each value replaced by what `map` gives. Parts that do not change are shared with the original, and
  // copies are shared between calls until forget(), which must come whenever the mapping changes.
  Node* rewrite(Node* state, FunctionRef<Node*(Node*)> map);
  void forget() { copies_.clear(); }

 private:
  Graph& graph_;
  IdMap<Node*> copies_;
  IdMap<bool> seen_;
};

// Copies a set of blocks, any number of times, and then restores SSA form.
class RegionCopier {
 public:
  explicit RegionCopier(Graph& graph) : graph_(graph), states_(graph) {}

  // The blocks are in reverse postorder, and only the first is entered from outside.
  void start(std::span<Block* const> region);
  // Makes a copy whose first block has no predecessors and no phis: `entry_values` stand for the phis. Edges that lead
  // out of the region, or back to its first block, lead from the copy to the same originals. Returns the first block.
  Block* copy(Nodes entry_values);
  // In the latest copy. What is outside the region stands for itself.
  Node* copy_of(Node* node) const { return nodes_.get(node->id()) != nullptr ? nodes_.get(node->id()) : node; }
  Block* copy_of(const Block* block) const { return blocks_.get(block->id()); }
  // Once all edges are in place: gives each use outside the region the original or copy that reaches it, with phis
  // where they meet.
  void finish();

 private:
  struct Definition {
    Block* block;
    Node* value;
  };

  void include_successors(Block* block);
  void copy_nodes(Block* block);
  void repair(Node* value, std::span<const Definition> definitions);
  Node* value_at_end(Block* block, Type type);
  bool is_outside(const Block* block) const { return !inside_.get(block->id()); }

  Graph& graph_;
  StateEditor states_;
  std::vector<Block*> region_;
  std::vector<Node*> values_;            // Those of the region.
  std::vector<Definition> definitions_;  // For each copy, one for each of values_.
  IdMap<bool> inside_;                   // The region and its copies.
  IdMap<Node*> nodes_;
  IdMap<Block*> blocks_;
  IdMap<Node*> reaching_;
  std::vector<Node*> new_phis_;
};

// Replaces those of the phis that merge only one value, until none is left, and empties the list.
void remove_trivial_phis(Graph& graph, std::vector<Node*>& phis);

}  // namespace hexart::compiler
