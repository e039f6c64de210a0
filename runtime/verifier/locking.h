// Decides whether a method's locking is structured enough for the compiler.
#pragma once

#include "libdexfile/class_definition.h"

namespace hexart::verifier {

// Whether every path, exceptional ones too, unlocks what it locked, in reverse order, before it leaves the method, and
// paths that meet hold equally many locks. A monitor-exit then cannot throw. The code has passed `check_types`.
bool has_balanced_locks(const dex::Pool& pool, const dex::MemberDefinition& method, const dex::Code& code);

// For each lock that is held just before `pc`, oldest first: the registers that have its object. Empty unless the
// method's locks are balanced.
std::vector<std::vector<uint32_t>> locked_registers(const dex::Pool& pool, const dex::MemberDefinition& method,
                                                    const dex::Code& code, uint32_t pc);

}  // namespace hexart::verifier
