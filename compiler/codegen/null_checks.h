// Makes null checks free, by letting the next access to the object fault.
#pragma once

#include "compiler/codegen/machine_ir.h"

namespace hexart::compiler {

void fold_null_checks(MachineFunction& function);

}  // namespace hexart::compiler
