// Keeps a class definition as bytes, and makes it again from them.
#pragma once

#include <map>
#include <memory>

#include "libdexfile/archive/bytes.h"
#include "libdexfile/class_definition.h"

namespace hexart::dex {

class DexFile;

// Not thread-safe; the definitions must not outlive it.
class DefinitionRestorer {
 public:
  // An image's dex files were checked when it was built, and checking one again would read all of it.
  enum class Source : uint8_t { image, profile };

  explicit DefinitionRestorer(Source source);
  ~DefinitionRestorer();

  // `bytes` and `detail` are those of a `StoredForm`. `name` picks the class in a dex file.
  Checked<std::unique_ptr<ClassDefinition>> restore(ClassFormat format, const Bytes& bytes, uint32_t detail,
                                                    std::string_view name);

 private:
  Source source_;
  std::map<const uint8_t*, std::unique_ptr<DexFile>> dex_files_;  // By header.
};

}  // namespace hexart::dex
