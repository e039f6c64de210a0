// A loop that branches on an invariant condition becomes two loops, one for each outcome, behind a single test.
#include <vector>

#include "compiler/passes/induction.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/simplify.h"

namespace hexart::compiler {
namespace {

constexpr int kMaxNodesPerLoop = 120;
constexpr int kMaxNodesPerGraph = 500;
constexpr int kMaxRounds = 2;
// A test must run this often for each entry of its loop.
constexpr float kMinRuns = 4;

// The Branch that runs most often, of those that are worth it; or null.
Node* invariant_branch(const LoopForest& forest, const Loop& loop) {
  Node* best = nullptr;
  float least = kMinRuns * loop.preheader->frequency();
  for (const Block* block : loop.blocks) {
    Node* branch = block->last();
    if (!branch->is(Op::Branch) || !forest.is_invariant(loop, branch->input(0)) || block->frequency() <= least)
      continue;
    best = branch;
    least = block->frequency();
  }
  return best;
}

// Whether that outcome of the condition is all that a Pi rests on.
bool establishes(const Node* condition, bool outcome, const Node* pi) {
  const auto is_subject = [&](Node* object) { return object == pi->input(0); };
  if (condition->is(Op::InstanceOf)) {
    return outcome && is_subject(condition->input(0)) && condition->input(1)->is_constant() &&
           pi->fact() == TypeFact{condition->input(1)->meta_value(), !condition->has(kNullPasses)};
  }
  if (!condition->is(Op::Compare) || is_integer(condition->input(0)->type())) return false;
  const auto [left, right] = condition->inputs<2>();
  const bool are_equal = outcome == (condition->cond() == Cond::eq);
  if (right->is_null()) return !are_equal && is_subject(left) && pi->fact() == TypeFact{.non_null = true};
  return are_equal && left->is(Op::LoadClass) && right->is_constant() && is_subject(left->input(0)) &&
         pi->fact() == TypeFact{right->meta_value(), true, true};
}

// Makes the branch go one way. What it said of an object then holds from `entry` on, so loads can leave the loop.
void decide(Graph& graph, Node* branch, bool outcome, Block* entry) {
  const Block* arm = branch->block()->successor(outcome ? 0 : 1);
  Node* first = arm->first();
  if (arm->predecessor_count() == 1 && first->is(Op::Pi) && first->input_count() == 1 &&
      establishes(branch->input(0), outcome, first)) {
    move_to_end(first, entry);
  }
  branch->set_input(0, graph.i32(outcome ? 1 : 0));
}

void unswitch(Graph& graph, RegionCopier& copier, const Loop& loop, Node* branch) {
  // With a block of its own before the header, the copy's back edge stays within the copy.
  std::vector<Block*> region = {graph.split_edge(loop.preheader, 0)};
  region.insert(region.end(), loop.blocks.begin(), loop.blocks.end());
  copier.start(region);
  Block* other_entry = copier.copy({});
  Node* other_branch = copier.copy_of(branch);

  Node* condition = branch->input(0);
  graph.remove(loop.preheader->last());
  loop.preheader->append(graph.new_node(Op::Branch, Type::Void, {condition}));
  loop.preheader->set_probability(0, branch->block()->probability(0));
  graph.add_edge(loop.preheader, other_entry, branch->block()->probability(1));
  copier.finish();
  decide(graph, branch, true, region[0]);
  decide(graph, other_branch, false, other_entry);
}

}  // namespace

void unswitch_loops(Graph& graph) {
  int budget = kMaxNodesPerGraph;
  for (int round = 0; round < kMaxRounds; ++round) {
    normalize_loops(graph);
    compute_frequencies(graph);
    const LoopForest& forest = graph.loops();
    std::vector<std::pair<const Loop*, Node*>> chosen;
    for (const Loop* loop : forest.loops()) {
      if (!loop->innermost || loop->irreducible || loop->header->is_cold()) continue;
      Node* branch = invariant_branch(forest, *loop);
      const int size = code_size(loop->blocks.view());
      if (branch == nullptr || size > std::min(kMaxNodesPerLoop, budget)) continue;
      budget -= size;
      chosen.emplace_back(loop, branch);
    }
    if (chosen.empty()) return;
    RegionCopier copier(graph);
    for (const auto& [loop, branch] : chosen) unswitch(graph, copier, *loop, branch);
    simplify(graph);
    eliminate_checks(graph);  // The loops may repeat the test.
    simplify(graph);
    hoist_invariants(graph);
  }
}

}  // namespace hexart::compiler
