#include "compiler/passes/pipeline.h"

#include "compiler/ir/loops.h"
#include "compiler/passes/passes.h"

namespace hexart::compiler {
namespace {

constexpr Pass kDeadCode{"dead-code", eliminate_dead_code};
constexpr Pass kPasses[] = {kDeadCode};

}  // namespace

std::span<const Pass> all_passes() { return kPasses; }

void optimize(Graph& graph, PassDriver& driver, const PipelineSteps& steps) {
  driver.run_required(graph, "inline", [&] { steps.inline_calls(graph); });
  driver.run_required(graph, "lower", [&] { steps.lower(graph); });
  driver.run_required(graph, "finish", [&] {
    strip_refinements(graph);
    eliminate_dead_code(graph);
    graph.split_critical_edges();
    compute_frequencies(graph);
  });
}

}  // namespace hexart::compiler
