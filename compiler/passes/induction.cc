#include "compiler/passes/induction.h"

#include "compiler/ir/dominators.h"
#include "compiler/ir/oracle.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

constexpr int64_t kMaxStep = 1 << 20;
// The search for a loop's counters passes through all the loops inside it.
constexpr uint32_t kMaxDepthOfCounters = 16;

// `value` as a node plus a small constant.
std::pair<Node*, int64_t> split_offset(Node* value) {
  int64_t offset = 0;
  for (value = value->unrefined(); has_constant_operand(value, Op::Add); value = value->input(0)->unrefined()) {
    const int64_t addend = value->input(1)->imm();
    if (addend < -kMaxStep || addend > kMaxStep || std::abs(offset + addend) > kMaxStep) break;
    offset += addend;
  }
  return {value, offset};
}

void add_tests(const Loop& loop, Node* test, bool passes_if, std::vector<CounterTest>& tests) {
  const Node* compare = test->input(0);
  if (!compare->is(Op::Compare) || !is_integer(compare->input(0)->type())) return;
  const Cond cond = passes_if ? compare->cond() : negate(compare->cond(), Type::I32);
  for (int side = 0; side < 2; ++side) {
    const auto [phi, offset] = split_offset(compare->input(side));
    if (const std::optional<int64_t> step = step_of(loop, phi)) {
      tests.push_back(
          {test, phi, *step, offset, side == 0 ? cond : commute(cond), compare->input(1 - side)->unrefined()});
    }
  }
}

std::optional<int64_t> find_stride(const LoopForest& forest, const Loop& loop, Node* value, int depth) {
  value = value->unrefined();
  if (forest.is_invariant(loop, value)) return 0;
  if (value->is(Op::Phi)) return step_of(loop, value);
  const bool scales = has_constant_operand(value, Op::Mul) || has_constant_operand(value, Op::Shl);
  if (depth == 0 || !(scales || value->is(Op::Add) || value->is(Op::Sub))) return std::nullopt;
  const std::optional<int64_t> left = find_stride(forest, loop, value->input(0), depth - 1);
  const std::optional<int64_t> right = find_stride(forest, loop, value->input(1), depth - 1);
  if (!left || !right) return std::nullopt;
  int64_t stride = value->is(Op::Sub) ? *left - *right : *left + *right;
  if (scales) stride *= value->is(Op::Mul) ? value->input(1)->imm() : int64_t{1} << (value->input(1)->imm() & 31);
  return std::abs(stride) <= kMaxStep ? std::optional(stride) : std::nullopt;
}

}  // namespace

std::optional<int64_t> stride_of(const LoopForest& forest, const Loop& loop, Node* value) {
  constexpr int kMaxDepth = 5;
  return value->type() == Type::I32 ? find_stride(forest, loop, value, kMaxDepth) : std::nullopt;
}

Node* in_first_iteration(Rewriter& rewriter, const LoopForest& forest, const Loop& loop, Node* value) {
  value = value->unrefined();
  if (forest.is_invariant(loop, value)) return value;
  if (value->is(Op::Phi)) return value->input(0);
  Node* left = in_first_iteration(rewriter, forest, loop, value->input(0));
  return rewriter.make(value->op(), left, in_first_iteration(rewriter, forest, loop, value->input(1)));
}

std::optional<int64_t> step_of(const Loop& loop, const Node* phi) {
  if (!phi->is(Op::Phi) || phi->block() != loop.header || !is_integer(phi->type())) return std::nullopt;
  const auto [base, step] = split_offset(phi->input(1));
  return base == phi && step != 0 ? std::optional(step) : std::nullopt;
}

int64_t CounterTest::farthest_safe_limit() const {
  const Range all = Range::of(phi->type());
  const int64_t slack = is_inclusive() ? 0 : 1;
  return counts_up() ? all.max - step + slack : all.min - step - slack;
}

std::vector<CounterTest> counter_tests(Graph& graph, const Loop& loop) {
  std::vector<CounterTest> tests;
  if (loop.irreducible || loop.depth > kMaxDepthOfCounters) return tests;
  const LoopForest& forest = graph.loops();
  for (const Block* block = loop.latches[0]; block != loop.preheader; block = graph.dominators().parent(block)) {
    if (block->last()->is(Op::Branch)) {
      const bool stays_if_true = forest.contains(loop, block->successor(0));
      if (stays_if_true != forest.contains(loop, block->successor(1)))
        add_tests(loop, block->last(), stays_if_true, tests);
    }
    for (Node* node = block->last(); node != nullptr; node = node->previous()) {
      if (node->is(Op::Guard)) add_tests(loop, node, true, tests);
    }
  }
  return tests;
}

// A Guard counts only as an exit that the profile has not seen taken, and only if there is no other.
std::optional<CounterTest> counting_test(Graph& graph, const Loop& loop) {
  std::optional<CounterTest> best;
  for (const CounterTest& test : counter_tests(graph, loop)) {
    if (!test.is_bounding() || test.phi->type() != Type::I32 || !graph.loops().is_invariant(loop, test.limit)) continue;
    const bool beats_best = !best || best->test->is(Op::Guard);
    if (test.test->is(Op::Branch) || (beats_best && test.test->reason() == Reason::unreached)) best = test;
  }
  return best;
}

Node* iteration_count(Rewriter& rewriter, const CounterTest& counter, Node* start) {
  Node* limit = rewriter.make(Op::SignExtend, counter.limit);
  const int64_t step = std::abs(counter.step);
  Node* distance = counter.counts_up() ? rewriter.make(Op::Sub, limit, start) : rewriter.make(Op::Sub, start, limit);
  return rewriter.make_imm(Op::Div, rewriter.make_imm(Op::Add, distance, counter.is_inclusive() ? step : step - 1),
                           step);
}

void expect_few_iterations(const LoopForest& forest, const Loop& loop, const CounterTest& counter) {
  constexpr float kExitProbability = 0.4F;
  if (!counter.test->is(Op::Branch)) return;
  Block* block = counter.test->block();
  for (uint32_t i = 0; i < 2; ++i) {
    block->set_probability(i, forest.contains(loop, block->successor(i)) ? 1 - kExitProbability : kExitProbability);
  }
}

Node* header_poll(const Loop& loop) {
  for (Node* node : loop.header->nodes()) {
    if (node->is(Op::Poll)) return node;
    if (node->has_effect(kRequired)) break;
  }
  return nullptr;
}

Node* header_state(Graph& graph, const Loop& loop, FunctionRef<Node*(Node*)> value_of) {
  const Node* poll = header_poll(loop);
  if (poll == nullptr) return nullptr;
  bool available = true;
  Node* state = StateEditor(graph).rewrite(poll->state(), [&](Node* value) {
    if (value->block() == loop.header) value = value->unrefined();
    if (value->block() != loop.header) return value;
    available &= value->is(Op::Phi);
    return value->is(Op::Phi) ? value_of(value) : value;
  });
  return available ? state : nullptr;
}

Node* LoopEntry::state() {
  if (!state_) state_ = header_state(graph_, loop_, [](Node* phi) { return phi->input(0); });
  return *state_;
}

std::optional<Origin> LoopEntry::blame(const Node* guard, Reason reason) {
  constexpr float kMinRunsPerEntry = 0.75F;
  if (guard->block()->frequency() < kMinRunsPerEntry * loop_.preheader->frequency() || state() == nullptr)
    return std::nullopt;
  Oracle& oracle = graph_.oracle();
  if (oracle.has_failed(state()->origin(), reason)) return std::nullopt;
  if (graph_.dominators().dominates(guard->block(), loop_.latches[0])) return state()->origin();
  // A branch that was never taken may well depend on the one that leads to it.
  if (guard->reason() == Reason::unreached || oracle.has_failed(guard->origin(), reason)) return std::nullopt;
  return guard->origin();
}

}  // namespace hexart::compiler
