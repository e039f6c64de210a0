// Finds where the references are at each safepoint, for the collector.
#pragma once

#include "compiler/regalloc/allocation.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

// Fills `allocation.references` from its assignment and homes. `is_slot_current(vreg, block)` is asked about a value
// that has a register: whether its slot holds it too.
void find_references(const MachineFunction& function, const LiveIntervals& intervals,
                     FunctionRef<bool(VReg, uint32_t)> is_slot_current, Allocation& allocation);

}  // namespace hexart::compiler
