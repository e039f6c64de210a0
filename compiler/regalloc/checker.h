// Proves an allocation right by following every value through registers, slots and moves. It trusts neither the
// intervals nor the allocator.
#pragma once

#include "compiler/regalloc/allocation.h"
#include "libdexfile/base/result.h"

namespace hexart::compiler {

// Names the first operand, frame state or reference map that does not hold what it should.
Checked<> check_allocation(const MachineFunction& function, const Allocation& allocation);

}  // namespace hexart::compiler
