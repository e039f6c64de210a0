#include "compiler/view/trace.h"

#include <algorithm>

#include "compiler/codegen/machine_printer.h"
#include "compiler/ir/dominators.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/printer.h"

namespace hexart::compiler {
namespace {

Trace::Block describe_block(Graph& graph, const Block* block) {
  Trace::Block result{.id = block->id(),
                      .frequency = block->frequency(),
                      .is_cold = block->is_cold(),
                      .is_landing_pad = block->is_landing_pad()};
  for (const Block* other : block->predecessors()) result.predecessors.push_back(other->id());
  for (const Block* other : block->successors()) result.successors.push_back(other->id());
  if (const Block* dominator = graph.dominators().parent(block)) result.dominator = dominator->id();
  if (const Loop* loop = graph.loops().loop_of(block)) {
    result.loop_header = loop->header->id();
    result.loop_depth = loop->depth;
  }
  return result;
}

Trace::Block describe_block(const MachineFunction& function, uint32_t index) {
  const MachineBlock& block = function.blocks[index];
  Trace::Block result{.id = index,
                      .predecessors = {block.predecessors.begin(), block.predecessors.end()},
                      .successors = {block.successors.begin(), block.successors.end()},
                      .frequency = block.frequency,
                      .is_cold = block.cold,
                      .positions = {read_position(block.first), read_position(block.end)}};
  if (block.dominator != kNoIndex) result.dominator = block.dominator;
  if (block.loop != kNoIndex) result.loop_header = function.loops[block.loop].header;
  for (uint32_t loop = block.loop; loop != kNoIndex; loop = function.loops[loop].parent) ++result.loop_depth;
  return result;
}

// Cuts the ranges wherever the value changes place.
Trace::Interval describe_interval(const MachineFunction& function, const LiveIntervals& intervals,
                                  const Allocation& allocation, VReg vreg, const Target& target) {
  Trace::Interval result{vreg, function.vregs[vreg].type};
  const std::span<const Segment> segments = {allocation.assignment.segments[vreg].data(),
                                             allocation.assignment.segments[vreg].size()};
  Location latest;
  for (const LiveRange range : intervals.ranges(vreg)) {
    for (Position from = range.from, to = 0; from < range.to; from = to) {
      const auto next = std::ranges::upper_bound(segments, from, {}, &Segment::to);
      to = next == segments.end() ? range.to : std::min(range.to, next->from > from ? next->from : next->to);
      const Location location = allocation.locate(vreg, from);
      if (std::exchange(latest, location) != location || result.pieces.empty()) {
        result.pieces.push_back({to_text(function, location, target), location.is_reg()});
      }
      result.pieces.back().ranges.push_back({from, to});
    }
  }
  for (const UsePoint use : intervals.uses_from(vreg, 0)) result.uses.push_back(read_position(use.inst));
  return result;
}

}  // namespace

void TraceRecorder::after_pass(std::string_view name, Graph& graph) {
  trace_.sources.assign(graph.sources().begin(), graph.sources().end());
  Trace::Stage& stage = trace_.stages.emplace_back(Trace::Stage{std::string(name), false});
  for (const Block* block : graph.blocks()) stage.blocks.push_back(describe_block(graph, block));
  for_each_line(graph, [&](const Block* block, const Node* node, std::string text) {
    uint32_t uses = 0;
    for ([[maybe_unused]] const Use* use : node->uses()) ++uses;
    stage.blocks[block->order()].lines.push_back({node->id(), std::move(text), node->source(), uses});
  });
}

void TraceRecorder::selected(const MachineFunction& function) {
  add_machine_stage("select-instructions", function, nullptr);
}

void TraceRecorder::allocated(const MachineFunction& function, const Allocation& allocation) {
  add_machine_stage("allocate-registers", function, &allocation);
  const LiveIntervals intervals(function);
  for (VReg vreg = 0; vreg < allocation.assignment.segments.size(); ++vreg) {
    if (function.vregs[vreg].is_rematerialized() || intervals.ranges(vreg).empty()) continue;
    trace_.intervals.push_back(describe_interval(function, intervals, allocation, vreg, target_));
  }
}

void TraceRecorder::add_machine_stage(std::string name, const MachineFunction& function, const Allocation* allocation) {
  Trace::Stage& stage = trace_.stages.emplace_back(Trace::Stage{std::move(name), true});
  for (uint32_t index = 0; index < function.blocks.size(); ++index) {
    Trace::Block& block = stage.blocks.emplace_back(describe_block(function, index));
    for (MachineLine& line : to_lines(function, function.blocks[index], target_, allocation)) {
      const bool is_move = line.kind == MachineLine::Kind::move;
      block.lines.push_back({line.inst, std::move(line.text), function.insts[line.inst].source, 0, is_move});
    }
  }
  for (const Safepoint& safepoint : function.safepoints) {
    if (safepoint.landing_pad != kNoIndex) stage.blocks[safepoint.landing_pad].is_landing_pad = true;
  }
}

}  // namespace hexart::compiler
