// Finds the trees of IR nodes that one machine instruction can cover: addresses, conditions and loads.
#pragma once

#include <optional>
#include <vector>

#include "compiler/ir/graph.h"

namespace hexart::compiler {

class Target;

// The bits of a Constant, or the address of an object that never moves, which an Object marks with bit 0.
inline std::optional<int64_t> known_bits(const Node* node) {
  if (node->is(Op::Object) && (node->meta() & 1) != 0) return node->meta() - 1;
  return node->is_constant() ? std::optional(node->imm()) : std::nullopt;
}

// `base + (index << shift) + offset`. The base may be a Thread node, and both may be null.
struct AddressPattern {
  Node* base = nullptr;
  Node* index = nullptr;
  uint8_t shift = 0;
  int64_t offset = 0;
};

struct ConditionPattern {
  Cond cond;
  Node* left;
  Node* right;
  bool tests_bits = false;  // Compares `left & right` with zero.
  bool is_sole_use = true;  // No other instruction repeats the comparison, so a load may move into it.
};

// A Store that writes `its own memory <op> operand`.
struct UpdatePattern {
  Op op;
  Node* operand;
};

class Patterns {
 public:
  Patterns(Graph& graph, const Target& target);

  // The node being selected. Whatever it covers is computed in its place.
  void set_root(Node* root) { root_ = root; }

  Node* zero() const { return zero_; }

  // Whether `node` is needed by nothing but the tree that the root covers.
  bool can_cover(const Node* node) const { return node->has_one_use() && node->block() == root_->block(); }
  bool can_cover_load(const Node* node) const;

  // Empty if the target cannot encode even the access's own form.
  std::optional<AddressPattern> address_of(const Node* access) const;
  // For an integer Add that does the work of two or more nodes as an address.
  std::optional<AddressPattern> as_address(const Node* add) const;
  ConditionPattern condition_of(Node* value) const;
  ConditionPattern comparison(const Node* compare) const;
  std::optional<UpdatePattern> as_update(const Node* store) const;
  // A Store's value, less the conversions that leave the stored bits alone.
  static Node* stored_bits(const Node* store);
  // Whether two inputs that may be exchanged should be, so that the second is the one that an instruction can encode.
  bool prefers_swapped(const Node* left, const Node* right) const;

 private:
  bool is_not_negative(Node* value) const;
  bool try_address(AddressPattern& address, const AddressPattern& candidate, MemoryType memory) const;
  bool fold_into_index(AddressPattern& address, MemoryType memory) const;
  bool fold_into_base(AddressPattern& address, MemoryType memory) const;
  ConditionPattern refine(ConditionPattern condition) const;

  const Target& target_;
  Type word_type_;
  Node* zero_;
  Node* root_ = nullptr;
  const DominatorTree& dominators_;
  // For each node: how many before it may change memory or move objects, its place in reverse postorder, and the first
  // access that it is the index of.
  std::vector<uint32_t> epochs_;
  std::vector<uint32_t> ranks_;
  std::vector<const Node*> first_indexed_;
};

}  // namespace hexart::compiler
