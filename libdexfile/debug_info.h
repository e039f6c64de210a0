// What a debugger wants to know about code, whichever format it came in.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "libdexfile/bytecode/code.h"

namespace hexart::dex {

class ClassDefinition;

// Nothing proves that the register holds such a value, or even exists.
struct LocalVariable {
  uint32_t start, end;  // Pcs.
  std::string_view name;
  std::string_view descriptor;
  uint32_t reg;
  std::string_view signature = {};
};

struct DebugInfo {
  std::vector<LineEntry> lines;  // Of every instruction, where `Code::lines` may have only those that can throw.
  std::vector<LocalVariable> locals;
};

// For a method that `has_code`. It is read anew each time, and is empty if the code is malformed.
DebugInfo debug_info_of(const ClassDefinition& definition, uint32_t method);
// The map to a source in another language than Java, or empty.
std::string_view source_debug_extension_of(const ClassDefinition& definition);

}  // namespace hexart::dex
