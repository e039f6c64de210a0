// Says what was null, in HotSpot's words, from the bytecode of the method that threw.
#pragma once

#include <string>

#include "libdexfile/classfile/translator.h"

namespace hexart::dex {

// The method has been verified. Empty unless the instruction at that offset is one that fails on null.
std::string describe_null_pointer(const JvmMethod& method, uint32_t offset);

}  // namespace hexart::dex
