// A mispredicted branch costs more than computing both sides. A biased branch stays: a select would make all that
// follows wait for its condition.
#include "compiler/passes/edits.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

constexpr float kMinProbability = 0.15F;
constexpr int kMaxCost = 7;  // The nodes of both sides, and the selects.

// One side of a branch: an edge to the join, or a block of its own.
struct Side {
  Block* block;  // Null for an edge.
  Block* join;
  uint32_t index;  // Among the join's predecessors.
};

Side side_of(const Block* block, uint32_t successor) {
  const Edge& edge = block->successors()[successor];
  if (edge->predecessor_count() != 1 || !edge->last()->is(Op::Jump)) return {nullptr, edge.block, edge.index};
  return {edge.block, edge->successor(0), edge->successors()[0].index};
}

bool is_cheap_and_safe(const Node* node) {
  const bool divides = node->op() >= Op::Div && node->op() <= Op::URem;
  return node->op() >= Op::Add && node->op() <= Op::Select && !node->has_effect(kPinned) && !divides &&
         is_integer(node->type());
}

int cost_of(const Side& side) {
  if (side.block == nullptr) return 0;
  if (side.block->is_cold() || side.block->has_phis()) return kMaxCost + 1;
  int cost = 0;
  for (const Node* node = side.block->first(); node != side.block->last() && cost <= kMaxCost; node = node->next()) {
    cost += is_cheap_and_safe(node) ? 1 : kMaxCost + 1;
  }
  return cost;
}

// Whether the select would be the condition itself, or a minimum or maximum.
bool is_one_operation(const Node* condition, const Node* a, const Node* b) {
  if (a->type() == Type::I32 && a->is_constant() && b->is_constant()) return (a->imm() | b->imm()) == 1;
  if (!condition->is(Op::Compare) || condition->cond() < Cond::lt || condition->cond() > Cond::ge) return false;
  const auto [left, right] = condition->inputs<2>();
  return (a == left && b == right) || (a == right && b == left);
}

bool is_worthwhile(const Block* block, const Side& if_true, const Side& if_false) {
  int cost = cost_of(if_true) + cost_of(if_false);
  bool is_free = cost == 0;
  for (const Node* phi : if_true.join->phis()) {
    const Node* a = phi->input(if_true.index);
    const Node* b = phi->input(if_false.index);
    if (a == b) continue;
    if (is_float(phi->type()) || is_vector(phi->type())) return false;
    is_free &= is_one_operation(block->last()->input(0), a, b);
    ++cost;
  }
  const float rarer = std::min(block->probability(0), block->probability(1));
  return is_free || (cost <= kMaxCost && rarer >= kMinProbability);
}

// Merging moves the later block's nodes, which along a chain of diamonds would be all that follow, again and again.
bool is_short(const Block* block) {
  constexpr int kMaxMovedNodes = 512;
  const Node* node = block->first();
  for (int count = 0; node != nullptr && count < kMaxMovedNodes; ++count) node = node->next();
  return node == nullptr;
}

bool try_to_convert(Graph& graph, Block* block) {
  const Side if_true = side_of(block, 0);
  const Side if_false = side_of(block, 1);
  if (if_true.join != if_false.join || !is_worthwhile(block, if_true, if_false)) return false;
  for (const Side& side : {if_true, if_false}) {
    while (side.block != nullptr && side.block->first() != side.block->last()) move_to_end(side.block->first(), block);
  }
  Rewriter r(graph, block->last());
  for (Node* phi : if_true.join->phis()) {
    Node* select = r.builder().select(block->last()->input(0), phi->input(if_true.index), phi->input(if_false.index));
    phi->set_input(if_true.index, r.simplified(select));
  }
  if (if_false.block != nullptr) graph.remove_edge(if_false.block, 0);
  graph.fold_to_jump(block, 0);
  if (if_true.block != nullptr) graph.merge_with_successor(block);
  if (if_true.join->predecessor_count() == 1 && is_short(if_true.join)) graph.merge_with_successor(block);
  return true;
}

}  // namespace

// Backwards, so that an inner diamond is gone before the one around it is judged.
void form_selects(Graph& graph) {
  const std::span<Block* const> blocks = graph.blocks();
  bool changed = false;
  for (size_t i = blocks.size(); i-- > 0;) {
    if (blocks[i]->last()->is(Op::Branch)) changed |= try_to_convert(graph, blocks[i]);
  }
  if (changed) simplify(graph);
}

}  // namespace hexart::compiler
