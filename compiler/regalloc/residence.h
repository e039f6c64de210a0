// Decides where each value is worth a register, before graph colouring decides which. A value then lives in memory
// across calls and wherever more valuable ones fill the registers, so a colouring seldom fails and the interference
// graph has a bounded number of edges for each instruction.
#pragma once

#include <boost/container/small_vector.hpp>
#include <vector>

#include "compiler/regalloc/live_intervals.h"

namespace hexart::compiler {

// Sorted and apart. They obey the rules for an `Assignment`'s segments, and cover each operand that needs a register.
using Residence = boost::container::small_vector<LiveRange, 2>;

// One for each virtual register; that of a temporary is empty.
std::vector<Residence> plan_residences(const MachineFunction& function, const LiveIntervals& intervals,
                                       RegSet allocatable);

}  // namespace hexart::compiler
