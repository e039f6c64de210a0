// Turns class files into standard dex files. The same classes in the same order give the same bytes.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "libdexfile/class_definition.h"

namespace hexart::dex {

struct DexContents;

class DexWriter {
 public:
  using File = std::vector<uint8_t>;

  DexWriter();
  ~DexWriter();

  // Takes a class file or a synthetic class whose name is new, and keeps nothing of it. Starts a further file when the
  // class does not fit. An error names the class, and leaves the writer as it was.
  Checked<> add(const ClassDefinition& class_file);
  // None if there was no class.
  Checked<std::vector<File>> finish() &&;

 private:
  Checked<> close_file();

  std::unique_ptr<DexContents> open_;
  std::vector<File> files_;
};

}  // namespace hexart::dex
