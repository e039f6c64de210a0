// Instruction selection, for every target.
#pragma once

#include "compiler/codegen/machine_ir.h"
#include "libdexfile/base/result.h"

namespace hexart::compiler {

class Graph;
class Target;

// Fills the empty `function`. The error names an op that has no machine form.
Checked<> select_instructions(Graph& graph, const Target& target, MachineFunction& function);

}  // namespace hexart::compiler
