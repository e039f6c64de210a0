// A counted loop that does nothing but add constants, or values from outside, starts at its last test, which then
// fails.
#include "compiler/passes/induction.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

// What the phi gains in each iteration, or null.
Node* gain_of(Graph& graph, const Loop& loop, Node* phi) {
  if (const std::optional<int64_t> step = step_of(loop, phi)) return graph.constant(phi->type(), *step);
  const Node* sum = phi->input(1)->unrefined();
  if (!is_integer(phi->type()) || !sum->is(Op::Add)) return nullptr;
  for (const int side : {0, 1}) {
    Node* other = sum->input(1 - side);
    if (sum->input(side)->unrefined() == phi && graph.loops().is_invariant(loop, other)) return other;
  }
  return nullptr;
}

bool only_counts(Graph& graph, const Loop& loop, const CounterTest& counter) {
  if (!counter.test->is(Op::Branch) || !counter.cannot_wrap(range_of(counter.limit))) return false;
  for (const Block* block : loop.blocks) {
    for (Node* phi : block->phis()) {
      if (block != loop.header || gain_of(graph, loop, phi) == nullptr) return false;
    }
    for (const Node* node : block->nodes()) {
      const bool has_effect = node->has_effect(kRequired) || node->has_effect(kMayThrow);
      if (has_effect && node != counter.test && !node->is(Op::Jump) && !node->is(Op::Poll)) return false;
    }
  }
  return true;
}

void skip_iterations(Graph& graph, const Loop& loop, const CounterTest& counter) {
  Rewriter r(graph, loop.preheader->last());
  Node* start = r.make(Op::SignExtend, r.make_imm(Op::Add, counter.phi->input(0), counter.offset));
  Node* count = r.make_imm(Op::Max, iteration_count(r, counter, start), 0);
  for (Node* phi : loop.header->phis()) {
    Node* times = phi->type() == Type::I32 ? r.make(Op::Truncate, count) : count;
    phi->set_input(0, r.make(Op::Add, phi->input(0), r.make(Op::Mul, times, gain_of(graph, loop, phi))));
  }
  counter.test->set_input(0, r.boolean(!graph.loops().contains(loop, counter.test->block()->successor(0))));
  if (Node* poll = header_poll(loop)) graph.remove(poll);
}

}  // namespace

void remove_loops(Graph& graph) {
  for (;;) {
    bool has_removed = false;
    normalize_loops(graph);
    for (const Loop* loop : graph.loops().loops()) {
      const std::optional<CounterTest> counter = loop->innermost ? counting_test(graph, *loop) : std::nullopt;
      if (!counter || !only_counts(graph, *loop, *counter)) continue;
      skip_iterations(graph, *loop, *counter);
      has_removed = true;
    }
    if (!has_removed) return;
    // The loops around may now be such loops too.
    simplify(graph);
    eliminate_dead_code(graph);
    hoist_invariants(graph);
  }
}

}  // namespace hexart::compiler
