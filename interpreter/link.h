// Resolves an op's operand at its first execution.
#pragma once

#include "interpreter/threaded_code.h"

namespace hexart::interpreter {

// Gives the op its operands and its handler. It may have to be linked again if a class is not initialized yet.
Result<> link(Thread& self, Method* method, SiteOp& op);

// A check-cast or instance-of of null must not load its class, which may well be missing. Carries out such an op, and
// leaves it unlinked. False for any other.
bool passes_null_unlinked(const Method* method, const SiteOp& op, uint32_t* registers);

}  // namespace hexart::interpreter
