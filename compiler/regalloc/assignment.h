// The interface of a register allocator. It decides only when a value is in which register; slots, spills and moves
// follow from that, the same way for every allocator.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <vector>

#include "compiler/regalloc/live_intervals.h"

namespace hexart::compiler {

// A piece of a split interval that has a register.
struct Segment {
  Position from;
  Position to;
  Reg reg;
};

// Wherever a live value has no segment, it is in its spill slot or is rematerialized. A value may change place only at
// a read position, and a result starts in a register.
struct Assignment {
  using Segments = boost::container::small_vector<Segment, 1>;

  std::vector<Segments> segments;  // Sorted, for each virtual register. A temporary has one too.

  // After the value's other segments.
  void add(VReg vreg, Segment segment) {
    Segments& all = segments[vreg];
    if (!all.empty() && all.back().to == segment.from && all.back().reg == segment.reg) {
      all.back().to = segment.to;
    } else {
      all.push_back(segment);
    }
  }

  Reg reg_at(VReg vreg, Position position) const {
    const Segments& all = segments[vreg];
    if (all.empty()) return kNoReg;
    // Without a branch on the outcome, which the processor could not predict.
    const Segment* found = all.data();
    for (size_t left = all.size(); left > 1; left -= left / 2) found += found[left / 2].from <= position ? left / 2 : 0;
    return position - found->from < found->to - found->from ? found->reg : kNoReg;
  }
};

using RegisterAllocator = Assignment (*)(const MachineFunction&, const LiveIntervals&, RegSet allocatable);

Assignment linear_scan(const MachineFunction& function, const LiveIntervals& intervals, RegSet allocatable);
Assignment color_graph(const MachineFunction& function, const LiveIntervals& intervals, RegSet allocatable);

inline std::span<Operand> all_operands(const Inst& inst) {
  return {inst.operands, inst.temps().data() + inst.temp_count};
}

inline RegSet fixed_registers(std::span<const Operand> operands) {
  RegSet result = 0;
  for (const Operand& operand : operands) {
    if (operand.policy == Policy::fixed) result |= set_of(operand.location.reg());
  }
  return result;
}

// The registers that an instruction claims for itself.
inline RegSet reserved_registers(const Inst& inst) {
  return inst.clobbers | fixed_registers(inst.defs()) | fixed_registers(inst.inputs());
}

// Whether a result may replace any value that dies at its instruction.
inline bool shares_with_all(const Inst& inst, const Operand& result) {
  return (&result == inst.operands ? inst.overlap : inst.high_overlap) == kOverlapAll;
}

}  // namespace hexart::compiler
