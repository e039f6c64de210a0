#include "compiler/ir/loops.h"
#include "compiler/passes/edits.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/path_facts.h"

namespace hexart::compiler {
namespace {

// The guard's result becomes a Pi that stands as high as its facts allow, so that its users can still leave loops.
void remove_guard(Graph& graph, Node* guard, PathFacts::Support support) {
  Node* value = guard->refined_value();
  if (value == nullptr) return graph.remove(guard);
  if (Node* earlier = support.guard; earlier != nullptr && earlier->refined_value() != nullptr) {
    if (earlier->refined_value() == value && earlier->fact() == guard->fact()) return graph.replace(guard, earlier);
    return turn_into_pi(graph, guard, earlier);
  }
  turn_into_pi(graph, guard);
  Block* highest = defining_block(graph, value);
  if (support.block != nullptr && graph.dominators().dominates(highest, support.block)) highest = support.block;
  if (highest != guard->block()) move_to_end(guard, highest);
}

void visit(Graph& graph, PathFacts& facts, Node* node) {
  if (node->is(Op::Div) || node->is(Op::Rem)) {
    const bool matters = is_integer(node->type()) && node->input(1)->unrefined()->is_constant();
    if (matters && facts.is_non_negative(node->input(0))) node->add_flags(kNonNegative);
    return;
  }
  if (!node->is(Op::Guard) && !node->is(Op::Branch)) return;
  // Only this use of the condition is decided: its other uses may be under other facts.
  const std::optional<bool> outcome = facts.decide(node->input(0));
  if (node->is(Op::Guard) && outcome == true) {
    remove_guard(graph, node, facts.support());
  } else if (outcome) {
    node->set_input(0, graph.i32(*outcome ? 1 : 0));
  } else if (node->is(Op::Guard)) {
    facts.learn(node->input(0), true, node);
  }
}

}  // namespace

void eliminate_checks(Graph& graph) {
  normalize_loops(graph);
  PathFacts facts(graph);
  for (Block* block : graph.dominators().preorder()) {
    facts.enter(block);
    for (Node* phi : graph.loops().is_header(block) ? block->phis() : ListRange<Node>(nullptr)) {
      if (is_integer(phi->type()) && facts.is_non_negative(phi)) phi->add_flags(kNonNegative);
    }
    for (Node* node : block->nodes()) visit(graph, facts, node);
  }
}

}  // namespace hexart::compiler
