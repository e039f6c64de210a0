// Resolves an op's operand at its first execution.
#pragma once

#include "interpreter/threaded_code.h"

namespace hexart::interpreter {

// Gives the op its operands and its handler. It may have to be linked again if a class is not initialized yet.
Result<> link(Thread& self, Method* method, SiteOp& op);

}  // namespace hexart::interpreter
