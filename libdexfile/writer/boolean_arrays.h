// The JVM has one load and one store for both byte[] and boolean[], and dex has two of each.
#pragma once

#include <vector>

#include "libdexfile/class_definition.h"

namespace hexart::dex {

class MethodFlow;

// By pc: whether an aget-byte-or-boolean or aput-byte-or-boolean is there, and its array is a boolean[].
std::vector<bool> find_boolean_accesses(const Pool& pool, const MemberDefinition& method, const MethodFlow& flow);

}  // namespace hexart::dex
