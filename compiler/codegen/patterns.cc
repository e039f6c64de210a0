#include "compiler/codegen/patterns.h"

#include <utility>

#include "compiler/ir/dominators.h"
#include "compiler/ir/facts.h"
#include "compiler/target/target.h"

namespace hexart::compiler {
namespace {

bool has_small_constant(const Node* node, Op op) {
  return node->is(op) && node->input(1)->is_constant() && std::in_range<int32_t>(node->input(1)->imm());
}

// If so, folding it into their addresses saves computing it at all.
bool is_used_only_as_index(const Node* node) {
  for (const Use* use : node->uses()) {
    if (!is_access(use->user()->op()) || use->user()->index() != node) return false;
  }
  return true;
}

bool is_same_address(const Node* a, const Node* b) {
  return a->base() == b->base() && a->index() == b->index() && a->offset() == b->offset() && a->shift() == b->shift() &&
         byte_size(a->memory()) == byte_size(b->memory());
}

}  // namespace

Patterns::Patterns(Graph& graph, const Target& target)
    : target_(target),
      word_type_(graph.word_type()),
      zero_(graph.i32(0)),
      dominators_(graph.dominators()),
      epochs_(graph.node_count()),
      ranks_(graph.node_count()),
      first_indexed_(graph.node_count()) {
  uint32_t epoch = 0;
  uint32_t rank = 0;
  for (const Block* block : graph.blocks()) {
    for (const Node* node : block->nodes()) {
      epochs_[node->id()] = epoch;
      ranks_[node->id()] = rank++;
      const Node* index = is_access(node->op()) ? node->index() : nullptr;
      if (index != nullptr && first_indexed_[index->id()] == nullptr) first_indexed_[index->id()] = node;
      if ((node->effects() & (kWritesBit | kClobbersBit | kSafepointBit)) != 0 || node->has(kVolatile)) ++epoch;
    }
  }
}

bool Patterns::can_cover_load(const Node* node) const {
  return node->is(Op::Load) && can_cover(node) && !node->has(kVolatile | kOpaque) && !node->has_effect(kRequired) &&
         epochs_[node->id()] == epochs_[root_->id()];
}

bool Patterns::prefers_swapped(const Node* left, const Node* right) const {
  const auto rank = [this](const Node* node) {
    return known_bits(node) ? 2 : node->is_floating() || can_cover_load(node);
  };
  return rank(left) > rank(right);
}

// An index is never negative, so an earlier access proves as much of its own.
bool Patterns::is_not_negative(Node* value) const {
  const Node* access = first_indexed_[value->id()];
  const bool is_proven = access != nullptr && dominators_.dominates(access->block(), root_->block()) &&
                         ranks_[access->id()] <= ranks_[root_->id()];
  return is_proven || range_of(value).min >= 0;
}

bool Patterns::try_address(AddressPattern& address, const AddressPattern& candidate, MemoryType memory) const {
  const AddressShape shape{candidate.base != nullptr, candidate.index != nullptr, candidate.shift, candidate.offset};
  if (!target_.can_encode(shape, memory)) return false;
  address = candidate;
  return true;
}

// Arithmetic wraps at its own width. A memory address is a word, so a narrower sum is exact only if it cannot wrap: the
// index is not negative, which leaves one way to go wrong, in which the variable is negative. It does so with a
// positive constant where registers are zero-extended, and with a negative one where they are not.
bool Patterns::fold_into_index(AddressPattern& address, MemoryType memory) const {
  const auto [base, index, shift, offset] = address;
  if (index == nullptr) return false;
  const bool is_exact = memory == MemoryType::None || index->type() == word_type_;
  if (index->is_constant() && std::in_range<int32_t>(index->imm())) {
    return try_address(address, {base, nullptr, 0, offset + (index->imm() << shift)}, memory);
  }
  if (has_small_constant(index, Op::Add) && (can_cover(index) || is_used_only_as_index(index))) {
    const int64_t term = index->input(1)->imm();
    return (is_exact || (term < 0) != target_.sign_extends_ints() || is_not_negative(index->input(0))) &&
           try_address(address, {base, index->input(0), shift, offset + (term << shift)}, memory) &&
           is_exact;  // What remains of a narrower index may look negative, so it must not be folded again.
  }
  if (is_exact && has_small_constant(index, Op::Shl) && can_cover(index)) {
    const auto more = static_cast<uint8_t>(index->input(1)->imm() & (bit_size(index->type()) - 1));
    return try_address(address, {base, index->input(0), static_cast<uint8_t>(shift + more), offset}, memory);
  }
  return false;
}

bool Patterns::fold_into_base(AddressPattern& address, MemoryType memory) const {
  const auto [base, index, shift, offset] = address;
  if (base == nullptr) return false;
  if (const std::optional<int64_t> known = known_bits(base); known && std::in_range<int32_t>(*known)) {
    return try_address(address, {nullptr, index, shift, offset + *known}, memory);
  }
  if (!base->is(Op::Add)) return false;
  if (has_small_constant(base, Op::Add) && (memory != MemoryType::None || can_cover(base))) {
    return try_address(address, {base->input(0), index, shift, offset + base->input(1)->imm()}, memory);
  }
  if (index != nullptr || !can_cover(base)) return false;
  const size_t scaled = base->input(0)->is(Op::Shl) ? 0 : 1;
  return try_address(address, {base->input(1 - scaled), base->input(scaled), 0, offset}, memory);
}

std::optional<AddressPattern> Patterns::address_of(const Node* access) const {
  const MemoryType memory = access->memory();
  const auto shift = static_cast<uint8_t>(access->index() != nullptr ? access->shift() : 0);
  AddressPattern address;
  if (!try_address(address, {access->base(), access->index(), shift, access->offset()}, memory)) return std::nullopt;
  while (fold_into_base(address, memory)) continue;
  while (fold_into_index(address, memory)) continue;
  return address;
}

std::optional<AddressPattern> Patterns::as_address(const Node* add) const {
  auto [left, right] = add->inputs<2>();
  if (left->is(Op::Shl) && !right->is_constant()) std::swap(left, right);
  AddressPattern address;
  if (!try_address(address, {left, right, 0, 0}, MemoryType::None)) return std::nullopt;
  while (fold_into_index(address, MemoryType::None) || fold_into_base(address, MemoryType::None)) continue;
  const bool covers_more = address.base != left || (address.index != right && !right->is_constant());
  return covers_more ? std::optional(address) : std::nullopt;
}

ConditionPattern Patterns::refine(ConditionPattern condition) const {
  const bool tests_zero = (condition.cond == Cond::eq || condition.cond == Cond::ne) && condition.right->is_constant(0);
  if (tests_zero && condition.is_sole_use && condition.left->is(Op::And) && can_cover(condition.left)) {
    condition = {condition.cond, condition.left->input(0), condition.left->input(1), true};
  }
  if (prefers_swapped(condition.left, condition.right)) {
    std::swap(condition.left, condition.right);
    condition.cond = commute(condition.cond);
  }
  return condition;
}

ConditionPattern Patterns::comparison(const Node* compare) const {
  return refine({compare->cond(), compare->input(0), compare->input(1), false, compare == root_ || can_cover(compare)});
}

// Repeating a comparison costs no more than testing its result. Only one that was hoisted far is better kept, since
// that holds one register in place of two.
ConditionPattern Patterns::condition_of(Node* value) const {
  const bool needs_too_many_registers =
      root_->is(Op::Select) && value->is(Op::Compare) && value->input(0)->is(Op::Pair);
  if (value->is(Op::Compare) && !needs_too_many_registers &&
      (known_bits(value->input(1)) || root_->block()->frequency() <= 2 * value->block()->frequency())) {
    return comparison(value);
  }
  return refine({Cond::ne, value, zero_});
}

Node* Patterns::stored_bits(const Node* store) {
  Node* value = store->stored_value();
  const bool is_cut_anyway = value->is(Op::Narrow) && byte_size(value->memory()) >= byte_size(store->memory());
  return is_cut_anyway && value->has_one_use() ? value->input(0) : value;
}

std::optional<UpdatePattern> Patterns::as_update(const Node* store) const {
  const Node* value = stored_bits(store);
  const Op op = value->op();
  const bool is_simple = op == Op::Add || op == Op::Sub || op == Op::And || op == Op::Or || op == Op::Xor;
  if (!is_simple || !is_integer(value->type()) || !can_cover(value) || store->has(kVolatile | kOpaque))
    return std::nullopt;
  for (size_t side = 0; side < (op == Op::Sub ? 1U : 2U); ++side) {
    const Node* load = value->input(side);
    if (can_cover_load(load) && is_same_address(load, store)) return UpdatePattern{op, value->input(1 - side)};
  }
  return std::nullopt;
}

}  // namespace hexart::compiler
