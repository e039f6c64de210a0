#include "compiler/passes/simplify.h"

#include <algorithm>
#include <vector>

#include "compiler/ir/facts.h"
#include "compiler/passes/edits.h"
#include "compiler/passes/evaluate.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

Node* apply_rules(Graph& graph, Node* node) {
  if (node->input_count() == 0 || node->is(Op::Phi) || is_vector(node->type())) return nullptr;
  Rewriter rewriter(graph, node);
  if (node->op() >= Op::Pi) return simplify_object_op(rewriter, node);
  if (node->is(Op::Reduce)) return nullptr;
  if (Node* constant = evaluate(graph, node)) return constant;
  if (node->is(Op::Compare)) return simplify_compare(rewriter, node);
  return node->is(Op::Select) ? simplify_select(rewriter, node) : simplify_arithmetic(rewriter, node);
}

bool is_true(const Node* condition) { return condition->is_constant() && condition->imm() != 0; }

Node* remove_passed_guard(Graph& graph, Node* guard) {
  Node* value = guard->refined_value();
  if (value == nullptr) {
    graph.remove(guard);
    return nullptr;
  }
  // These checks test the value itself, so its own definition is what decided them.
  if (guard->reason() == Reason::bounds_check || guard->reason() == Reason::zero_divisor) {
    graph.replace(guard, value);
    return value;
  }
  turn_into_pi(graph, guard);
  return simplify_node(graph, guard);
}

uint32_t switch_target(const Node* node, int64_t value) {
  for (const SwitchCase& entry : node->cases()) {
    if (entry.value == value) return entry.successor;
  }
  return 0;
}

// Sweeps the blocks in order, so that most inputs are final before their users are seen. A later sweep visits only
// the nodes whose inputs have changed.
class Simplifier {
 public:
  explicit Simplifier(Graph& graph) : graph_(graph) {}

  void run() {
    constexpr int kMaxSweeps = 12;
    for (int sweep = 0; sweep < kMaxSweeps && std::exchange(again_, false); ++sweep) {
      const std::span<Block* const> blocks = graph_.blocks();
      reached_.assign(graph_.block_count(), 0);
      for (Block* block : blocks) visit(block);
      tidy_blocks();
    }
  }

 private:
  void visit(Block* block) {
    current_ = block;
    const std::span<const Edge> edges = block->predecessors();
    if (block != graph_.entry() &&
        std::none_of(edges.begin(), edges.end(), [&](Block* b) { return reached_[b->id()]; })) {
      // Dead code may be cyclic, so it is left alone; without its edges, the phis below simplify in this same sweep.
      while (edges.empty() && block->successor_count() > 0) graph_.remove_edge(block, block->successor_count() - 1);
      again_ = true;
      return;
    }
    reached_[block->id()] = 1;
    for (Node* phi : block->phis()) simplify_phi(phi);
    for (Node* node : block->nodes()) {
      if (node->is(Op::Guard) && node->input(0)->is_constant(0)) return always_deoptimize(node);
      if (!node->is_terminator() && !is_settled(node)) simplify_value(node);
    }
    if (block->last()->is(Op::Branch)) simplify_branch(block);
    if (block->last()->is(Op::Switch)) simplify_switch(block);
  }

  // Also marks it so.
  bool is_settled(const Node* node) {
    if (node->id() >= settled_.size()) settled_.resize(graph_.node_count());
    return std::exchange(settled_[node->id()], 1) != 0;
  }

  void unsettle_users(const Node* value) {
    for (const Use* use : value->uses()) {
      const Node* user = use->user();
      if (user->block() == nullptr) continue;
      if (user->id() < settled_.size()) settled_[user->id()] = 0;
      again_ |= reached_[user->block()->id()] != 0 && (user->block() != current_ || user->is(Op::Phi));
    }
  }

  void replace(Node* node, Node* value) {
    unsettle_users(node);
    graph_.replace(node, value);
  }

  void simplify_value(Node* node) {
    if (node->is(Op::Guard)) {
      if (!is_true(node->input(0))) return;
      unsettle_users(node);
      remove_passed_guard(graph_, node);
    } else if (node->effects() == kNone && !node->has_uses()) {
      graph_.remove(node);
    } else {
      Node* result = apply_rules(graph_, node);
      while (result == node) result = apply_rules(graph_, node);
      if (result != nullptr) replace(node, result);
    }
  }

  void simplify_phi(Node* phi) {
    Node* only = nullptr;
    bool identical = true;
    for (Node* input : phi->inputs()) {
      if (input->unrefined() == phi) continue;
      if (only != nullptr && input->unrefined() != only->unrefined()) return;
      identical &= only == nullptr || input == only;
      only = input;
    }
    if (only == nullptr) return;
    if (identical) return replace(phi, only);
    // Each path has checked the same value in its own way.
    Node* pi = Builder::before(graph_, phi->block()->first()).pi(only->unrefined());
    if (phi->type() == Type::Ref) pi->set_fact(type_fact(graph_, phi));
    replace(phi, pi);
  }

  void always_deoptimize(Node* guard) {
    Node* deoptimize = Builder::before(graph_, guard).emit(Op::Deoptimize, {}, {}, guard->state());
    deoptimize->set_kind(guard->reason());
    deoptimize->set_origin(guard->origin());
    cut_.push_back(guard);
    Block* block = guard->block();
    while (block->successor_count() > 0) graph_.remove_edge(block, block->successor_count() - 1);
    again_ = true;
  }

  void fold(Block* block, uint32_t successor) {
    graph_.fold_to_jump(block, successor);
    again_ = true;
  }

  static bool lead_to_the_same_place(const Block* block) {
    const Edge& first = block->successors()[0];
    for (const Edge& edge : block->successors()) {
      if (edge.block != first.block) return false;
      for (const Node* phi : first->phis()) {
        if (phi->input(edge.index) != phi->input(first.index)) return false;
      }
    }
    return true;
  }

  void simplify_branch(Block* block) {
    Node* branch = block->last();
    Node* condition = branch->input(0);
    if (condition->is_constant()) return fold(block, is_true(condition) ? 0 : 1);
    if (lead_to_the_same_place(block)) return fold(block, 0);
    if (!condition->is(Op::Compare) || condition->cond() != Cond::eq || !condition->input(1)->is_constant(0)) return;
    if (const Node* test = condition->input(0); test->is(Op::InstanceOf) || test->is(Op::CanStore)) {
      branch->set_input(0, condition->input(0));
      graph_.swap_successors(block);
    }
  }

  void simplify_switch(Block* block) {
    const Node* node = block->last();
    if (node->input(0)->is_constant()) return fold(block, switch_target(node, node->input(0)->imm()));
    if (lead_to_the_same_place(block)) fold(block, 0);
  }

  void tidy_blocks() {
    // Only now, since the sweep may have looked at these nodes through the phis of dead loops.
    for (Node* guard : cut_) graph_.truncate(guard);
    cut_.clear();
    for (Block* block : graph_.blocks()) {
      if (block->is_removed()) continue;
      while (block->last()->is(Op::Jump) && block->successor(0)->predecessor_count() == 1) {
        for (const Node* phi : block->successor(0)->phis()) {
          unsettle_users(phi);
          again_ = true;
        }
        graph_.merge_with_successor(block);
      }
      bypass_if_empty(block);
    }
  }

  // Loop headers keep their preheaders and latches.
  void bypass_if_empty(Block* block) {
    if (!block->first()->is(Op::Jump) || block == graph_.entry()) return;
    Block* target = block->successor(0);
    for (const Block* from : target->predecessors()) {
      if (from->order() >= target->order()) return;
    }
    for (const Block* from : block->predecessors()) {
      if (from->last()->has_exception_edge() || from->order() >= block->order()) return;
    }
    const uint32_t index = block->successors()[0].index;
    for (const Node* phi : block->phis()) {
      const Use* use = phi->first_use();
      if (use != nullptr && !(phi->has_one_use() && use->user()->is(Op::Phi) && use->user()->block() == target)) return;
    }
    while (block->predecessor_count() > 0) {
      const uint32_t last = block->predecessor_count() - 1;
      for (Node* phi : target->phis()) {
        Node* value = phi->input(index);
        graph_.append_input(phi, value->block() == block ? value->input(last) : value);
      }
      const Edge edge = block->predecessors()[last];
      if (block->is_cold() && edge->successor_count() == 2 && !edge->is_cold()) edge->set_probability(edge.index, 0);
      graph_.redirect_edge(edge.block, edge.index, target);
      again_ |= edge->last()->is(Op::Branch) && lead_to_the_same_place(edge.block);
    }
    graph_.remove_edge(block, 0);
  }

  Graph& graph_;
  Block* current_ = nullptr;
  bool again_ = true;
  std::vector<uint8_t> settled_;
  std::vector<uint8_t> reached_;
  std::vector<Node*> cut_;  // Guards that always fail, and now follow a Deoptimize.
};

}  // namespace

Node* simplify_node(Graph& graph, Node* node) {
  if (node->is(Op::Guard)) return is_true(node->input(0)) ? remove_passed_guard(graph, node) : node;
  Node* result = apply_rules(graph, node);
  while (result == node) result = apply_rules(graph, node);
  if (result == nullptr) return node;
  graph.replace(node, result);
  return result;
}

void simplify(Graph& graph) { Simplifier(graph).run(); }

}  // namespace hexart::compiler
