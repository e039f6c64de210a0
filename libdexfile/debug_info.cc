#include "libdexfile/debug_info.h"

#include "libdexfile/classfile/described_code.h"
#include "libdexfile/dex/dex_class.h"

namespace hexart::dex {

DebugInfo debug_info_of(const ClassDefinition& definition, uint32_t method) {
  if (definition.format() == ClassFormat::dex) return dex_debug_info(definition, method);
  if (definition.format() != ClassFormat::class_file) return {};
  Checked<DescribedCode> described = describe_code(definition, method);
  if (!described.ok()) return {};
  return {std::move(described.value().code.lines), std::move(described.value().locals)};
}

std::string_view source_debug_extension_of(const ClassDefinition& definition) {
  if (definition.format() == ClassFormat::dex) return dex_debug_extension(definition);
  return definition.format() == ClassFormat::class_file ? class_file_debug_extension(definition) : std::string_view();
}

}  // namespace hexart::dex
