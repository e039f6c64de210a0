// When a merge is followed by a test whose outcome is known on some of the incoming paths, those paths get their own
// copy of the test, which then folds. This is what inlining a method that returns a boolean or null leaves behind.
#include <vector>

#include "compiler/ir/loops.h"
#include "compiler/passes/edits.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

constexpr int kMaxCopiedNodes = 6;
constexpr uint32_t kMaxPredecessors = 16;

// The Branch or Guard near the start of the block that tests one of its phis; or null.
Node* find_test(const Block* block) {
  const auto is_own_phi = [&](Node* node) {
    return node->unrefined()->is(Op::Phi) && node->unrefined()->block() == block;
  };
  int count = 0;
  for (Node* node : block->nodes()) {
    if (node->is(Op::Branch) || node->is(Op::Guard)) {
      Node* condition = node->input(0);
      const bool has_operand = condition->is(Op::Compare) || condition->is(Op::InstanceOf);
      if (is_own_phi(has_operand ? condition->input(0) : condition)) return node;
    }
    if (++count > kMaxCopiedNodes || node->has_effect(kSafepoint) || node->is(Op::AddressOf)) break;
  }
  return nullptr;
}

std::optional<bool> outcome_from(Graph& graph, Node* condition, const Block* block, uint32_t predecessor) {
  const auto incoming = [&](Node* value) {
    const Node* phi = value->unrefined();
    return phi->is(Op::Phi) && phi->block() == block ? phi->input(predecessor) : value;
  };
  if (condition->is(Op::InstanceOf)) return decide_instance_of(graph, condition, incoming(condition->input(0)));
  if (!condition->is(Op::Compare)) return decide_compare(graph, Cond::ne, incoming(condition), graph.i32(0));
  return decide_compare(graph, condition->cond(), incoming(condition->input(0)), incoming(condition->input(1)));
}

// Returns whether it copied the block.
bool thread_block(Graph& graph, RegionCopier& copier, Block* block, Node* test) {
  std::vector<std::pair<Edge, bool>> known;
  for (uint32_t i = 0; i < block->predecessor_count(); ++i) {
    const std::optional<bool> outcome = outcome_from(graph, test->input(0), block, i);
    if (outcome) known.emplace_back(block->predecessors()[i], *outcome);
  }
  if (known.size() == block->predecessor_count()) known.pop_back();  // The original serves that path.
  if (known.empty()) return false;
  if (test->is(Op::Guard)) Builder(graph, block).jump(graph.split_before(test->next()));

  copier.start({&block, 1});
  std::vector<Node*> values;
  for (const auto& [edge, outcome] : known) {
    values.clear();
    for (const Node* phi : block->phis()) values.push_back(phi->input(edge->successors()[edge.index].index));
    graph.redirect_edge(edge.block, edge.index, copier.copy(values));
    if (test->is(Op::Branch)) graph.fold_to_jump(copier.copy_of(block), outcome ? 0 : 1);
  }
  copier.finish();
  return true;
}

}  // namespace

void thread_jumps(Graph& graph) {
  constexpr int kMaxRounds = 3;
  RegionCopier copier(graph);
  for (int round = 0; round < kMaxRounds; ++round) {
    const LoopForest& loops = graph.loops();
    bool changed = false;
    for (Block* block : graph.blocks()) {
      const uint32_t count = block->predecessor_count();
      // A copy of a loop's header would be a second way into the loop.
      if (count < 2 || count > kMaxPredecessors || !block->has_phis() || loops.is_header(block)) continue;
      if (Node* test = find_test(block)) changed |= thread_block(graph, copier, block, test);
    }
    if (!changed) return;
    simplify(graph);
  }
}

}  // namespace hexart::compiler
