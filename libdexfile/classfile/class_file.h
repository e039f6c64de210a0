// Reads class files, of versions 45 to 61.
#pragma once

#include <memory>
#include <string>

#include "libdexfile/archive/bytes.h"
#include "libdexfile/class_definition.h"

namespace hexart::dex {

// A trusted class (the JDK's own) is spared the checks of names, descriptors and flags, and its booleans are taken to
// be 0 or 1. One that has been parsed as untrusted before is spared only the checks.
enum class Trust : uint8_t { untrusted, trusted, checked_before };

// That of a class which uses preview features. Whether they are enabled is for the runtime to say.
constexpr uint16_t kPreviewMinorVersion = 0xffff;

struct ClassFileError {
  enum class Kind : uint8_t { malformed, unsupported_version, describes_module };

  Kind kind = Kind::malformed;
  std::string message;  // Does not name the file.
};

Expected<std::unique_ptr<ClassDefinition>, ClassFileError> parse_class_file(Bytes bytes, Trust trust);

// The length of a method's JVM bytecode. The method has code.
uint32_t bytecode_size(const ClassDefinition& class_file, uint32_t method);

}  // namespace hexart::dex
