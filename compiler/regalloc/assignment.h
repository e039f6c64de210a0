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

}  // namespace hexart::compiler
