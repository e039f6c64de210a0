// Induction variables, counted loops, and guards before a loop. All of it expects normalize_loops() to have run.
#pragma once

#include <optional>
#include <vector>

#include "compiler/ir/facts.h"
#include "compiler/ir/loops.h"
#include "compiler/passes/edits.h"

namespace hexart::compiler {

class Rewriter;

// What a header's phi gains in each iteration, if that is a constant.
std::optional<int64_t> step_of(const Loop& loop, const Node* phi);

// The same for any I32 that is a sum of constant multiples of such phis and of values from outside the loop.
std::optional<int64_t> stride_of(const LoopForest& forest, const Loop& loop, Node* value);
// For a value that has a stride: computes what it is when the loop is entered.
Node* in_first_iteration(Rewriter& rewriter, const LoopForest& forest, const Loop& loop, Node* value);

// A test that must pass in each iteration for the loop to go on: `phi + offset cond limit`, wrapping around.
struct CounterTest {
  Node* test;  // A Branch that leaves the loop, or a Guard.
  Node* phi;
  int64_t step;
  int64_t offset;
  Cond cond;
  Node* limit;

  bool counts_up() const { return step > 0; }
  // Whether the counter moves toward the limit, which it may also reach if the test is inclusive.
  bool is_bounding() const {
    return counts_up() ? cond == Cond::lt || cond == Cond::le : cond == Cond::gt || cond == Cond::ge;
  }
  // For a bounding test: whether no limit that it may have lets the counter wrap around.
  bool cannot_wrap(Range limits) const {
    return counts_up() ? limits.max <= farthest_safe_limit() : limits.min >= farthest_safe_limit();
  }
  bool is_inclusive() const { return cond == Cond::le || cond == Cond::ge; }
  // For a bounding test: the farthest limit from which the counter cannot wrap around.
  int64_t farthest_safe_limit() const;
};

// From the last in the loop to the first.
std::vector<CounterTest> counter_tests(Graph& graph, const Loop& loop);
// The test that makes it a counted loop: bounding, on an I32, with a limit from outside the loop.
std::optional<CounterTest> counting_test(Graph& graph, const Loop& loop);
// How often the counting test passes, if the counter cannot wrap around: an I64, of zero or less if it never does.
// `start` is the first value that the test sees, as an I64.
Node* iteration_count(Rewriter& rewriter, const CounterTest& counter, Node* start);
// How often the header runs for each entry of the loop, as of the latest compute_frequencies().
inline float expected_iterations(const Loop& loop) {
  return loop.preheader->frequency() > 0 ? loop.header->frequency() / loop.preheader->frequency() : 1;
}
// For a loop that now only finishes what another one leaves over: makes its exit likely.
void expect_few_iterations(const LoopForest& forest, const Loop& loop, const CounterTest& counter);
// The Poll that starts the header, or null.
Node* header_poll(const Loop& loop);

// A copy of the state at the start of the loop's header, with what `value_of` gives for each of the header's phis.
// Null if the loop has no such state.
Node* header_state(Graph& graph, const Loop& loop, FunctionRef<Node*(Node*)> value_of);

// Lets a pass put guards at the end of a loop's preheader.
class LoopEntry {
 public:
  LoopEntry(Graph& graph, const Loop& loop) : graph_(graph), loop_(loop) {}

  // The frame state in which the loop is entered, or null if it has none.
  Node* state();
  // Where to record a failure of a guard before the loop that stands for `guard`; nothing if that is not worth trying.
  // The loop answers for the guards that run in each iteration, since their own origin may be inlined all over the
  // program. The others fail more easily, and answer for themselves.
  std::optional<Origin> blame(const Node* guard, Reason reason);

 private:
  Graph& graph_;
  const Loop& loop_;
  std::optional<Node*> state_;
};

}  // namespace hexart::compiler
