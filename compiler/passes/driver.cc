#include <fmt/core.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <chrono>

#include "compiler/ir/printer.h"
#include "compiler/ir/verifier.h"
#include "compiler/passes/pipeline.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

bool is_listed(std::string_view list, std::string_view name) {
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find(','));
    if (item == name || item == "all") return true;
    list.remove_prefix(std::min(item.size() + 1, list.size()));
  }
  return false;
}

bool is_watched(const PassOptions& options, const Graph& graph) {
  return graph.name().find(options.filter) != std::string::npos;
}

// Differs if a node has come, gone or moved, or has other inputs.
size_t fingerprint_of(Graph& graph) {
  size_t hash = 0;
  const auto add = [&](const Node* node) { boost::hash_combine(hash, node != nullptr ? node->id() : UINT32_MAX); };
  for (const Block* block : graph.blocks()) {
    boost::hash_combine(hash, block->id());
    for (const ListRange<Node> nodes : {block->phis(), block->nodes()}) {
      for (const Node* node : nodes) {
        add(node);
        add(node->state());
        for (const Node* input : node->inputs()) add(input);
      }
    }
  }
  return hash;
}

}  // namespace

PassDriver::PassDriver(PassOptions options, const Names* names) : options_(std::move(options)), names_(names) {}

void PassDriver::run(Graph& graph, const Pass& pass) {
  if (is_listed(options_.disabled, pass.name)) return;
  if (options_.limit >= 0 && is_watched(options_, graph)) {
    if (++optional_runs_ > options_.limit) return;
    if (optional_runs_ == options_.limit) {
      fmt::print(options_.dump_file, "// the last pass within the limit: {} on {}\n", pass.name, graph.name());
    }
  }
  graph.set_phis_complete(true);
  run_required(graph, pass.name, [&] { pass.run(graph); });
  graph.set_phis_complete(false);
}

void PassDriver::run_required(Graph& graph, std::string_view name, FunctionRef<void()> step) {
  if (options_.time && is_watched(options_, graph)) {
    const auto start = std::chrono::steady_clock::now();
    step();
    const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - start;
    const size_t before = std::exchange(fingerprint_, fingerprint_of(graph));
    record_run(name, time.count(), fingerprint_ != before);
  } else {
    step();
  }
  graph.set_current_source(0);
  if (observer_ != nullptr) observer_->after_pass(name, graph);
  const auto dump = [&] {
    fmt::print(options_.dump_file, "// after {}\n{}", name, to_text(graph, names_ != nullptr ? *names_ : Names()));
  };
  if (is_listed(options_.dump_after, name) && is_watched(options_, graph)) dump();
  if (!options_.verify) return;
  if (const Checked<> verdict = verify(graph); !verdict.ok()) {
    dump();
    fatal(fmt::format("bad IR for {} after {}: {}", graph.name(), name, verdict.error().message));
  }
}

void PassDriver::record_run(std::string_view name, uint64_t nanoseconds, bool has_changed) {
  auto timing = std::find_if(timings_.begin(), timings_.end(), [&](const Timing& t) { return t.name == name; });
  if (timing == timings_.end()) timing = timings_.insert(timing, {.name = name});
  ++timing->runs;
  timing->changes += has_changed ? 1 : 0;
  timing->nanoseconds += nanoseconds;
}

std::string PassDriver::timing_report() const {
  uint64_t total = 1;
  for (const Timing& timing : timings_) total += timing.nanoseconds;
  std::string report = fmt::format("{:<24}{:>8}{:>12}{:>8}{:>9}\n", "pass", "runs", "ms", "%", "changes");
  for (const Timing& timing : timings_) {
    const auto nanoseconds = static_cast<double>(timing.nanoseconds);
    report += fmt::format("{:<24}{:>8}{:>12.2f}{:>8.1f}{:>9}\n", timing.name, timing.runs, nanoseconds / 1e6,
                          100 * nanoseconds / static_cast<double>(total), timing.changes);
  }
  return report;
}

}  // namespace hexart::compiler
