// In a counted loop, an index that moves by a constant is within bounds throughout if it is at both ends. Those two
// tests go before the loop. They may fail although the loop would have left early; the next compilation then keeps
// the checks.
#include "compiler/ir/dominators.h"
#include "compiler/passes/induction.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

class Predicator {
 public:
  Predicator(Graph& graph, const Loop& loop, const CounterTest& counter)
      : graph_(graph), loop_(loop), counter_(counter), entry_(graph, loop), r_(graph, loop.preheader->last()) {}

  // The number of iterations bounds only the checks that come after the counter's test.
  void run() {
    for (const Block* block : loop_.blocks) {
      if (!graph_.dominators().dominates(counter_.test->block(), block)) continue;
      for (Node* node : ListRange<Node>(block == counter_.test->block() ? counter_.test->next() : block->first())) {
        if (node->is(Op::Guard)) try_to_replace(node);
      }
    }
  }

 private:
  Node* widen(Node* value) { return value == start_ ? wide_start_ : r_.make(Op::SignExtend, value); }

  void require(Node* condition, Origin origin) {
    if (condition->is_constant(1)) return;
    r_.builder().guard(condition, Reason::predicate, entry_.state())->set_origin(origin);
  }

  Node* iterations(Origin origin) {
    if (iterations_ != nullptr) return iterations_;
    const bool up = counter_.counts_up();
    require(r_.compare_imm(up ? Cond::le : Cond::ge, counter_.limit, counter_.farthest_safe_limit()), origin);
    start_ = r_.make_imm(Op::Add, counter_.phi->input(0), counter_.offset);
    wide_start_ = r_.make(Op::SignExtend, start_);
    return iterations_ = iteration_count(r_, counter_, wide_start_);
  }

  void try_to_replace(Node* guard) {
    const Node* compare = guard->input(0);
    if (!compare->is(Op::Compare) || compare->cond() != Cond::ult) return;
    Node* index = compare->input(0);
    Node* length = compare->input(1)->unrefined();
    if (index->type() != Type::I32 || !graph_.loops().is_invariant(loop_, length)) return;
    const std::optional<int64_t> stride = stride_of(graph_.loops(), loop_, index);
    if (!stride || *stride == 0) return;
    const std::optional<Origin> origin = entry_.blame(guard, Reason::predicate);
    if (!origin) return;

    // Each end is tested only on its own side, so that a loop that does not run at all still passes.
    Node* travel = r_.make_imm(Op::Mul, iterations(*origin), *stride);
    Node* first = in_first_iteration(r_, graph_.loops(), loop_, index);
    Node* beyond = r_.make(Op::Add, widen(first), travel);
    if (*stride > 0) {
      require(r_.compare_imm(Cond::ge, first, 0), *origin);
      require(r_.compare(Cond::le, r_.make_imm(Op::Add, beyond, 1 - *stride), widen(length)), *origin);
    } else {
      require(r_.compare(Cond::lt, first, length), *origin);
      require(r_.compare_imm(Cond::ge, beyond, *stride), *origin);
    }
    if (guard->refined_value() != nullptr) {
      turn_into_pi(graph_, guard);
    } else {
      graph_.remove(guard);
    }
  }

  Graph& graph_;
  const Loop& loop_;
  const CounterTest& counter_;
  LoopEntry entry_;
  Rewriter r_;
  Node* start_ = nullptr;  // The first value that the counter's test sees.
  Node* wide_start_ = nullptr;
  Node* iterations_ = nullptr;
};

}  // namespace

void predicate_loops(Graph& graph) {
  if (graph.loops().loops().empty()) return;
  normalize_loops(graph);
  compute_frequencies(graph);
  for (const Loop* loop : graph.loops().loops()) {
    if (const std::optional<CounterTest> counter = counting_test(graph, *loop))
      Predicator(graph, *loop, *counter).run();
  }
}

}  // namespace hexart::compiler
