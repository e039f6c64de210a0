// The pass driver, and the order in which the passes run.
#pragma once

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/graph.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

struct Names;

struct PassOptions {
  // Pass names, separated by commas, or "all": print the graph after each of these.
  std::string dump_after;
  // Optional passes to skip, separated by commas.
  std::string disabled;
  // Restricts dumps and timing to graphs whose name contains this.
  std::string filter;
  FILE* dump_file = stderr;
  bool verify = false;
  bool time = false;
  // For bisection: how many optional passes may run in the driver's whole life. Negative for no limit.
  int64_t limit = -1;
};

// An optimization. The code is correct without it.
struct Pass {
  std::string_view name;
  void (*run)(Graph&);
};

std::span<const Pass> all_passes();

class PassObserver {
 public:
  virtual ~PassObserver() = default;
  virtual void after_pass(std::string_view name, Graph& graph) = 0;
};

// Runs passes, and dumps, verifies, times and counts them. One driver serves all compilations of one thread.
class PassDriver {
 public:
  explicit PassDriver(PassOptions options, const Names* names = nullptr);

  // Null for none.
  void set_observer(PassObserver* observer) { observer_ = observer; }
  // Runs an optimization, unless the options say otherwise.
  void run(Graph& graph, const Pass& pass);
  // Runs a step that is never skipped, such as building, lowering or the back end. `name` must outlive the driver.
  void run_required(Graph& graph, std::string_view name, FunctionRef<void()> step);
  // A table of the time spent in each pass so far, and of how often it changed a graph.
  std::string timing_report() const;

 private:
  struct Timing {
    std::string_view name;
    uint64_t runs = 0;
    uint64_t changes = 0;  // Runs that changed the graph.
    uint64_t nanoseconds = 0;
  };

  void record_run(std::string_view name, uint64_t nanoseconds, bool has_changed);

  PassOptions options_;
  const Names* names_;
  PassObserver* observer_ = nullptr;
  int64_t optional_runs_ = 0;
  size_t fingerprint_ = 0;  // Of the graph after the latest step that was timed.
  std::vector<Timing> timings_;
};

// The steps of the pipeline that know the runtime.
struct PipelineSteps {
  // Returns whether it changed the graph. If so, the graph is cleaned up and it is called again, a few times at most.
  FunctionRef<bool(Graph&)> inline_calls;
  FunctionRef<void(Graph&)> lower;
};

// From a graph as built to one for the back end: it has no Java ops, no Pi, no Guard with a result, no dead nodes and
// no critical edges, and its frequencies are current.
void optimize(Graph& graph, PassDriver& driver, const PipelineSteps& steps);
// The least that gives tidy code: no inlining rounds and no loop passes.
void optimize_quickly(Graph& graph, PassDriver& driver, const PipelineSteps& steps);

}  // namespace hexart::compiler
