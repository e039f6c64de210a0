// Keeps a class definition as bytes, and makes it again from them.
#pragma once

#include <map>
#include <memory>

#include "libdexfile/class_definition.h"

namespace hexart::dex {

class DexFile;

// Takes the bytes on trust, and borrows them. Not thread-safe; the definitions must not outlive it.
class DefinitionRestorer {
 public:
  DefinitionRestorer();
  ~DefinitionRestorer();

  // `name` picks the class in a dex file.
  Checked<std::unique_ptr<ClassDefinition>> restore(ClassFormat format, const StoredForm& form, std::string_view name);

 private:
  std::map<const uint8_t*, std::unique_ptr<DexFile>> dex_files_;  // By header.
};

}  // namespace hexart::dex
