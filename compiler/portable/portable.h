// The portable back end, in which LLVM makes the code. See docs/portable.md.
#pragma once

#include "compiler/codegen/generate_code.h"

namespace hexart::compiler {

// Loads the module that links LLVM, unless that has been done. The error tells the user what is missing.
Checked<> load_portable_backend();

// As `generate_code`, for the host's target or an ISA's baseline. Its only listing is LLVM's input. The error
// is the reason for declining, after which the graph is of no further use.
Checked<MachineCode> generate_portable_code(Graph& graph, const Target& target, const CodegenOptions& options);

}  // namespace hexart::compiler
