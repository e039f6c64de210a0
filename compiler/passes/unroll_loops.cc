// The original loop stays, and finishes what the unrolled one leaves over:
//
//   while (the counter's test would pass `count` more times) { poll; `count` copies without that test }
//   the original loop
#include "compiler/passes/induction.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

constexpr int kMaxCopies = 4;
constexpr int kMaxNodesPerLoop = 72;
constexpr int kMaxNodesPerGraph = 600;
// With fewer rounds than this, the second loop's mispredicted exit costs more than the copies save.
constexpr float kMinRounds = 6;

struct Unrolling {
  const Loop* loop;
  CounterTest counter;
  int count;
};

int copies_wanted(const Loop& loop) {
  const int size = code_size(loop.blocks.view());
  int count = kMaxCopies;
  while (count > 1 &&
         (count * size > kMaxNodesPerLoop || expected_iterations(loop) < kMinRounds * static_cast<float>(count))) {
    count /= 2;
  }
  return count;
}

// The tested value must be strictly short of this. It is held back from wrapping around, so that nothing passes then.
Node* unrolled_limit(Graph& graph, const Unrolling& plan) {
  Rewriter r(graph, plan.loop->preheader->last());
  const int64_t travel = (plan.count - 1) * plan.counter.step;
  Node* limit = plan.counter.counts_up() ? r.make_imm(Op::Max, plan.counter.limit, INT32_MIN + travel)
                                         : r.make_imm(Op::Min, plan.counter.limit, INT32_MAX + travel);
  return r.make_imm(Op::Add, limit, -travel);
}

// Appends the copies to the builder's open block, and returns the edge by which the last one leads to the original.
Edge emit_copies(Graph& graph, const LoopForest& forest, RegionCopier& copier, const Unrolling& plan, Builder& b,
                 std::vector<Node*> values) {
  const Loop& loop = *plan.loop;
  const uint32_t back_edge = loop.header->predecessors()[1].index;
  Node* test = plan.counter.test;
  Edge last;
  for (int i = 0; i < plan.count; ++i) {
    Block* first = copier.copy(values);
    i == 0 ? b.jump(first) : graph.redirect_edge(last.block, last.index, first);
    last = {copier.copy_of(loop.latches[0]), back_edge};
    if (Node* poll = header_poll(loop)) graph.remove(copier.copy_of(poll));
    if (test->is(Op::Branch)) {
      graph.fold_to_jump(copier.copy_of(test->block()), forest.contains(loop, test->block()->successor(0)) ? 0 : 1);
      if (test->block() == loop.latches[0]) last.index = 0;
    } else {
      copier.copy_of(test)->set_input(0, graph.i32(1));
    }
    values.clear();
    for (const Node* phi : loop.header->phis()) values.push_back(copier.copy_of(phi->input(1)));
  }
  return last;
}

void unroll(Graph& graph, const LoopForest& forest, RegionCopier& copier, const Unrolling& plan) {
  const Loop& loop = *plan.loop;
  Node* limit = unrolled_limit(graph, plan);
  // The new header takes over the original's entry, which its exit then replaces.
  Block* top = graph.split_edge(loop.preheader, 0);
  std::vector<Node*> phis;
  for (Node* phi : loop.header->phis()) {
    phis.push_back(new_phi_like(graph, top, phi));
    graph.append_input(phis.back(), phi->input(0));
    phi->set_input(0, phis.back());
  }
  Builder b = Builder::before(graph, top->last());
  const Label rest = b.split();
  if (header_poll(loop) != nullptr) {
    b.emit(Op::Poll, {}, {}, header_state(graph, loop, [](Node* phi) { return phi->input(0); }));
  }
  Node* tested = b.binary_imm(Op::Add, plan.counter.phi->input(0), plan.counter.offset);
  b.jump_unless(b.compare(plan.counter.counts_up() ? Cond::lt : Cond::gt, tested, limit), rest,
                static_cast<float>(plan.count) / expected_iterations(loop));

  copier.start(loop.blocks.view());
  const Edge last = emit_copies(graph, forest, copier, plan, b, phis);
  graph.redirect_edge(last.block, last.index, top);
  size_t next = 0;
  for (const Node* phi : loop.header->phis()) graph.append_input(phis[next++], copier.copy_of(phi->input(1)));
  copier.finish();

  Node* poll = header_poll(loop);
  if (poll != nullptr && plan.counter.cannot_wrap(range_of(plan.counter.limit))) graph.remove(poll);
  expect_few_iterations(forest, loop, plan.counter);
}

}  // namespace

void unroll_loops(Graph& graph) {
  if (graph.loops().loops().empty()) return;
  normalize_loops(graph);
  compute_frequencies(graph);
  const LoopForest& forest = graph.loops();
  std::vector<Unrolling> plans;
  int budget = kMaxNodesPerGraph;
  for (const Loop* loop : forest.loops()) {
    if (!loop->innermost || loop->irreducible || loop->header->is_cold() || budget <= 0) continue;
    const int count = copies_wanted(*loop);
    const std::optional<CounterTest> counter = count > 1 ? counting_test(graph, *loop) : std::nullopt;
    if (!counter || (header_poll(*loop) != nullptr && LoopEntry(graph, *loop).state() == nullptr)) continue;
    budget -= count * code_size(loop->blocks.view());
    plans.push_back({loop, *counter, count});
  }
  RegionCopier copier(graph);
  for (const Unrolling& plan : plans) unroll(graph, forest, copier, plan);
  if (!plans.empty()) simplify(graph);
}

}  // namespace hexart::compiler
