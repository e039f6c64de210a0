// Translates the IR's frame states into the form that stack maps have.
#pragma once

#include "compiler/codegen/machine_ir.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

class Node;

MachineFrameState translate_frame_state(Node* state, FunctionRef<VReg(Node*)> vreg_of);

}  // namespace hexart::compiler
