// The rules for flags, names and descriptors that class files and dex files share.
#pragma once

#include "libdexfile/class_definition.h"

namespace hexart::dex {

// The flags that mean something. Other bits are ignored.
constexpr uint32_t kClassFlags = 0x7631;
constexpr uint32_t kFieldFlags = 0x50df;
constexpr uint32_t kMethodFlags = 0x1dff;

// Refuses illegal names, descriptors and combinations of flags, and duplicate members or interfaces.
Checked<> check_declarations(const ClassDefinition& definition);

}  // namespace hexart::dex
