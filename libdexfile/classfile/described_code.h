// A class file's method as dex code, with what a debugger wants to know about it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "libdexfile/class_definition.h"
#include "libdexfile/debug_info.h"

namespace hexart::dex {

struct DescribedCode {
  OwnedCode code;
  uint32_t stack_size;  // How many of the lowest registers hold the operand stack.
  std::vector<LocalVariable> locals;
};

// Translates a method that `has_code` anew. The definition must have come from `parse_class_file`.
Checked<DescribedCode> describe_code(const ClassDefinition& class_file, uint32_t method);
// The body of its SourceDebugExtension attribute, or empty.
std::string_view class_file_debug_extension(const ClassDefinition& class_file);

}  // namespace hexart::dex
