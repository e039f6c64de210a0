// When all iterations are peeled, each copy of the body sees its counter as a constant, so its tests fold and small
// arrays can be replaced.
#include "compiler/ir/oracle.h"
#include "compiler/passes/evaluate.h"
#include "compiler/passes/induction.h"
#include "compiler/passes/memory.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/simplify.h"

namespace hexart::compiler {
namespace {

constexpr int kMaxIterations = 8;
constexpr int kMaxNodesPerLoop = 160;
constexpr int kMaxNodesPerGraph = 800;

// How often the header runs, if that is known and small.
std::optional<int> count_visits(Graph& graph, const CounterTest& counter) {
  const Node* init = counter.phi->input(0);
  if (!init->is_constant() || !counter.limit->is_constant() || !counter.test->is(Op::Branch)) return std::nullopt;
  for (int passed = 0; passed <= kMaxIterations; ++passed) {
    const Node* tested = graph.constant(Type::I32, init->imm() + counter.offset + passed * counter.step);
    if (!evaluate_compare(counter.cond, tested, counter.limit)) return passed + 1;
  }
  return std::nullopt;
}

// Puts copies of the first `count` iterations before the loop.
void peel(Graph& graph, RegionCopier& copier, const Loop& loop, int count) {
  copier.start(loop.blocks.view());
  const uint32_t back_edge = loop.header->predecessors()[1].index;
  Edge entry = loop.header->predecessors()[0];
  std::vector<Node*> values;
  for (int i = 0; i < count; ++i) {
    values.clear();
    for (const Node* phi : loop.header->phis()) values.push_back(phi->input(entry->successors()[entry.index].index));
    graph.redirect_edge(entry.block, entry.index, copier.copy(values));
    entry = {copier.copy_of(loop.latches[0]), back_edge};
    if (Node* poll = header_poll(loop)) graph.remove(copier.copy_of(poll));
  }
  copier.finish();
}

// Whether each iteration leaves a new object to the next, while the first gets an old one.
bool starts_with_old_object(const Loop& loop) {
  for (const Node* phi : loop.header->phis()) {
    const Node* next = phi->input(1)->unrefined();
    if (!next->is(Op::NewInstance) || phi->input(0)->unrefined()->is(Op::NewInstance)) continue;
    const auto is_kept_elsewhere = [&](const Node* object) {
      for (const Use* use : object->uses()) {
        const Node* user = use->user();
        const bool is_often = user->block() != nullptr && user->block()->frequency() > loop.header->frequency() / 2;
        if (is_often && user != phi && !user->is(Op::Guard) && !looks_without_keeping(*use)) return true;
      }
      return false;
    };
    if (!is_kept_elsewhere(next) && !is_kept_elsewhere(phi)) return true;
  }
  return false;
}

// The first iteration makes the checks that could not be hoisted, and those of the loop are then redundant. Or it
// leaves the loop with nothing but new objects, which can be replaced.
bool wants_first_iteration_peeled(Graph& graph, const Loop& loop) {
  constexpr float kMinIterations = 4;
  const Node* poll = header_poll(loop);
  return poll != nullptr && expected_iterations(loop) >= kMinIterations &&
         (graph.oracle().has_failed(poll->origin(), Reason::hoisted) || starts_with_old_object(loop));
}

// When the last copy leaves the loop, simplification finds the loop itself to be dead.
int iterations_to_peel(Graph& graph, const Loop& loop) {
  if (!loop.innermost || loop.irreducible || loop.header->is_cold()) return 0;
  const std::optional<CounterTest> counter = counting_test(graph, loop);
  const std::optional<int> visits = counter ? count_visits(graph, *counter) : std::nullopt;
  if (visits && (*visits - 1) * code_size(loop.blocks.view()) <= kMaxNodesPerLoop) return *visits;
  return wants_first_iteration_peeled(graph, loop) && code_size(loop.blocks.view()) <= kMaxNodesPerLoop ? 1 : 0;
}

}  // namespace

void peel_loops(Graph& graph) {
  if (graph.loops().loops().empty()) return;
  normalize_loops(graph);
  compute_frequencies(graph);
  std::vector<std::pair<const Loop*, int>> chosen;
  int budget = kMaxNodesPerGraph;
  for (const Loop* loop : graph.loops().loops()) {
    const int count = budget > 0 ? iterations_to_peel(graph, *loop) : 0;
    if (count == 0) continue;
    budget -= count * code_size(loop->blocks.view());
    chosen.emplace_back(loop, count);
  }
  RegionCopier copier(graph);
  for (const auto& [loop, count] : chosen) peel(graph, copier, *loop, count);
  if (!chosen.empty()) simplify(graph);
}

}  // namespace hexart::compiler
