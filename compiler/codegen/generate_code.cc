#include "compiler/codegen/generate_code.h"

#include <fmt/core.h>

#include "compiler/codegen/assemble.h"
#include "compiler/codegen/machine_printer.h"
#include "compiler/codegen/null_checks.h"
#include "compiler/codegen/selector.h"
#include "compiler/codegen/split_longs.h"
#include "compiler/ir/graph.h"
#include "compiler/regalloc/checker.h"
#include "compiler/target/target.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

Allocation allocate(MachineFunction& function, const Target& target, AllocationStrategy strategy) {
  if (strategy == AllocationStrategy::single_pass) {
    // It shares fewer slots than the others, so they may fit a frame where it does not.
    Allocation allocation = allocate_in_one_pass(function, target);
    if (allocation.frame_size <= kMaxFrameSize) return allocation;
  }
  return allocate_registers(function, target, strategy == AllocationStrategy::graph_color ? color_graph : linear_scan);
}

}  // namespace

Checked<AllocationStrategy> find_allocation_strategy(std::string_view name) {
  if (name == "linear-scan") return AllocationStrategy::linear_scan;
  if (name == "graph-color") return AllocationStrategy::graph_color;
  if (name == "single-pass") return AllocationStrategy::single_pass;
  return Error{"expected linear-scan, graph-color or single-pass"};
}

Checked<MachineCode> generate_code(Graph& graph, const Target& target, const CodegenOptions& options) {
  if (target.word_type() == Type::I32) split_longs(graph, [&](Op op) { return target.keeps_pairs(op); });
  MachineFunction function;
  HEXART_TRY(select_instructions(graph, target, function));
  if (options.implicit_null_checks) fold_null_checks(function);
  if (options.selected_listing != nullptr) *options.selected_listing = to_text(function, target, nullptr);
  if (options.observer != nullptr) options.observer->selected(function);

  const Allocation allocation = allocate(function, target, options.strategy);
  if (options.allocated_listing != nullptr) *options.allocated_listing = to_text(function, target, &allocation);
  if (const Checked<> proof = options.verify ? check_allocation(function, allocation) : Checked<>{}; !proof.ok()) {
    fatal(fmt::format("{}{}wrong register allocation in {}: {}", to_text(function, target, nullptr),
                      to_text(function, target, &allocation), graph.name(), proof.error().message));
  }
  if (allocation.frame_size > kMaxFrameSize)
    return Error{fmt::format("its frame would take {} bytes", allocation.frame_size)};
  if (options.observer != nullptr) options.observer->allocated(function, allocation);
  MachineCode code = assemble(function, allocation, target, options.stubs);
  if (options.observer == nullptr) code.marks = std::vector<CodeMark>();
  return code;
}

}  // namespace hexart::compiler
