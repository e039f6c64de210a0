// Infers the type of each register at each instruction, and checks every use against it.
#pragma once

#include "libdexfile/class_definition.h"
#include "runtime/verifier/hierarchy.h"

namespace hexart::verifier {

// `code` is well-formed. What passes is also fit for MethodFlow.
Checked<> check_types(const dex::ClassDefinition& holder, const dex::MemberDefinition& method, const dex::Code& code,
                      Hierarchy& hierarchy);

}  // namespace hexart::verifier
