// The machine IR as text, for dumps and tests.
#pragma once

#include <string>

#include "compiler/regalloc/allocation.h"

namespace hexart::compiler {

// With an allocation, it shows locations and moves in place of virtual registers.
std::string to_text(const MachineFunction& function, const Target& target, const Allocation* allocation);

}  // namespace hexart::compiler
