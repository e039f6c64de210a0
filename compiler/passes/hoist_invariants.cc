// Loop-invariant code motion. A load may move wherever its inputs are, since they include the checks that make it safe.
// A guard moves by taking the state in which the loop is entered: if it fails, the interpreter runs the loop.
#include <algorithm>

#include "compiler/passes/induction.h"
#include "compiler/passes/memory.h"
#include "compiler/passes/passes.h"

namespace hexart::compiler {
namespace {

// What runs less often than this, for each entry of the loop, is cheaper where it is.
constexpr float kMinRunsPerEntry = 0.25F;

void hoist_guard(Node* guard, const Loop& loop, LoopEntry& entry) {
  const std::optional<Origin> origin = entry.blame(guard, Reason::hoisted);
  if (!origin) return;
  guard->set_kind(Reason::hoisted);
  guard->set_origin(*origin);
  guard->set_state(entry.state());
  move_to_end(guard, loop.preheader);
}

void hoist_from(Graph& graph, const Loop& loop, const WriteSet& writes) {
  const LoopForest& forest = graph.loops();
  const auto is_invariant = [&](const Node* value) { return forest.is_invariant(loop, value); };
  LoopEntry entry(graph, loop);
  for (const Block* block : loop.blocks) {
    if (forest.loop_of(block) != &loop) continue;
    if (block->frequency() < kMinRunsPerEntry * loop.preheader->frequency()) continue;
    for (Node* node : block->nodes()) {
      if (!std::all_of(node->inputs().begin(), node->inputs().end(), is_invariant)) continue;
      if (node->is(Op::Guard)) {
        hoist_guard(node, loop, entry);
      } else if (!node->has_effect(kPinned) && !(node->has_effect(kReads) && writes.may_change(node->alias()))) {
        move_to_end(node, loop.preheader);
      }
    }
  }
}

}  // namespace

// Inner loops come first, so what leaves one gets its chance to leave the next.
void hoist_invariants(Graph& graph) {
  if (graph.loops().loops().empty()) return;
  normalize_loops(graph);
  compute_frequencies(graph);
  const std::vector<WriteSet> writes = WriteSet::of_loops(graph.loops());
  for (const Loop* loop : graph.loops().loops()) {
    if (!loop->irreducible) hoist_from(graph, *loop, writes[loop->index]);
  }
}

}  // namespace hexart::compiler
