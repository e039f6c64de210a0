// Writes an allocated function's code and stack maps.
#pragma once

#include "compiler/codegen/generate_code.h"
#include "compiler/regalloc/allocation.h"

namespace hexart::compiler {

MachineCode assemble(const MachineFunction& function, const Allocation& allocation, const Target& target,
                     const Stubs& stubs);

}  // namespace hexart::compiler
