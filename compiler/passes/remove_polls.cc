#include "compiler/passes/induction.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

// A safepoint waits for at most this many iterations.
constexpr int64_t kMaxIterations = 4096;

bool ends_soon(const CounterTest& counter) {
  const Range init = range_of(counter.phi->input(0));
  const Range start{init.min + counter.offset, init.max + counter.offset};
  const Range limit = range_of(counter.limit);
  if (!start.within(Range::of(Type::I32)) || !counter.cannot_wrap(limit)) return false;
  return (counter.counts_up() ? limit.max - start.min : limit.min - start.max) / counter.step <= kMaxIterations;
}

}  // namespace

void remove_polls(Graph& graph) {
  normalize_loops(graph);
  for (const Loop* loop : graph.loops().loops()) {
    Node* poll = header_poll(*loop);
    if (poll == nullptr || !loop->innermost) continue;
    const std::optional<CounterTest> counter = counting_test(graph, *loop);
    if (counter && ends_soon(*counter)) graph.remove(poll);
  }
}

}  // namespace hexart::compiler
