#include "compiler/passes/pipeline.h"

#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/simplify.h"

namespace hexart::compiler {
namespace {

constexpr Pass kSimplify{"simplify", simplify};
constexpr Pass kDeadCode{"dead-code", eliminate_dead_code};
constexpr Pass kThreadJumps{"thread-jumps", thread_jumps};
constexpr Pass kNumberValues{"number-values", number_values};
constexpr Pass kEliminateChecks{"eliminate-checks", eliminate_checks};
constexpr Pass kMergeInitializations{"merge-initializations", merge_initializations};
constexpr Pass kReplaceAllocations{"replace-allocations", replace_allocations};
constexpr Pass kSinkAllocations{"sink-allocations", sink_allocations};
constexpr Pass kUnswitchLoops{"unswitch-loops", unswitch_loops};
constexpr Pass kRemoveBoxes{"remove-boxes", remove_boxes};
constexpr Pass kHoistInvariants{"hoist-invariants", hoist_invariants};
constexpr Pass kPredicateLoops{"predicate-loops", predicate_loops};
constexpr Pass kPeelLoops{"peel-loops", peel_loops};
constexpr Pass kVectorizeLoops{"vectorize-loops", vectorize_loops};
constexpr Pass kSplitMerges{"split-merges", split_merges};
constexpr Pass kUnrollLoops{"unroll-loops", unroll_loops};
constexpr Pass kCarryValues{"carry-values", carry_values};
constexpr Pass kRemoveLoops{"remove-loops", remove_loops};
constexpr Pass kRemovePolls{"remove-polls", remove_polls};
constexpr Pass kStripRefinements{"strip-refinements", strip_refinements};
constexpr Pass kReduceStrength{"reduce-strength", reduce_strength};
constexpr Pass kFormSelects{"form-selects", form_selects};

constexpr Pass kPasses[] = {
    kSimplify,           kDeadCode,        kThreadJumps,     kNumberValues,   kEliminateChecks,  kMergeInitializations,
    kReplaceAllocations, kRemoveBoxes,     kHoistInvariants, kPredicateLoops, kPeelLoops,        kVectorizeLoops,
    kSplitMerges,        kUnrollLoops,     kCarryValues,     kRemovePolls,    kStripRefinements, kReduceStrength,
    kFormSelects,        kSinkAllocations, kUnswitchLoops,   kRemoveLoops};

constexpr int kMaxInliningRounds = 4;

void finish(Graph& graph, PassDriver& driver) {
  driver.run_required(graph, "finish", [&] {
    graph.split_critical_edges();
    compute_frequencies(graph);
  });
}

}  // namespace

std::span<const Pass> all_passes() { return kPasses; }

void optimize(Graph& graph, PassDriver& driver, const PipelineSteps& steps) {
  const auto run = [&](std::initializer_list<Pass> passes) {
    for (const Pass& pass : passes) driver.run(graph, pass);
  };

  // What the inliner learns from these, constants and receiver types, lets it go further.
  bool inlined = true;
  for (int round = 0; inlined; ++round) {
    run({kMergeInitializations, kSimplify, kNumberValues, kEliminateChecks, kSimplify});
    inlined = false;
    if (round < kMaxInliningRounds) driver.run_required(graph, "inline", [&] { inlined = steps.inline_calls(graph); });
  }
  run({kDeadCode, kThreadJumps, kPeelLoops, kSplitMerges, kReplaceAllocations, kSinkAllocations, kRemoveBoxes});
  if (!graph.loops().loops().empty()) {
    run({kHoistInvariants, kUnswitchLoops, kCarryValues, kEliminateChecks, kPredicateLoops, kHoistInvariants,
         kNumberValues, kEliminateChecks, kSimplify, kFormSelects, kDeadCode, kRemoveLoops, kVectorizeLoops,
         kRemovePolls});
  }

  driver.run_required(graph, "lower", [&] { steps.lower(graph); });
  run({kThreadJumps, kHoistInvariants});
  driver.run_required(graph, kStripRefinements.name, [&] { strip_refinements(graph); });
  run({kSimplify, kFormSelects, kUnrollLoops, kReduceStrength, kNumberValues});
  driver.run_required(graph, kDeadCode.name, [&] { eliminate_dead_code(graph); });
  finish(graph, driver);
}

void optimize_quickly(Graph& graph, PassDriver& driver, const PipelineSteps& steps) {
  driver.run_required(graph, "lower", [&] { steps.lower(graph); });
  driver.run_required(graph, kStripRefinements.name, [&] { strip_refinements(graph); });
  driver.run(graph, kSimplify);
  finish(graph, driver);
}

}  // namespace hexart::compiler
