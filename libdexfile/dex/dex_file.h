// Reads dex files, of versions 035 to 041.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/archive/bytes.h"
#include "libdexfile/base/function_ref.h"
#include "libdexfile/class_definition.h"

namespace hexart::dex {

class InputFile;
class Zip;

// Thread-safe. Opening checks the header and the id tables; a class is checked when it is asked for, and a method's
// code likewise. Errors name the file.
class DexFile : public Pool {
 public:
  virtual const std::string& location() const = 0;
  virtual uint32_t version() const = 0;
  virtual uint32_t checksum() const = 0;
  virtual StoredForm stored_form() const = 0;

  // Classes are numbered from zero, and have their JVM names.
  virtual uint32_t class_count() const = 0;
  virtual std::string_view class_name(uint32_t number) const = 0;
  virtual std::optional<uint32_t> find_class(std::string_view name) const = 0;
  // The file must outlive the definition.
  virtual Checked<std::unique_ptr<ClassDefinition>> define_class(uint32_t number) const = 0;
};

using DexFiles = std::vector<std::unique_ptr<DexFile>>;

bool has_dex_magic(std::span<const uint8_t> bytes);
// Whether it is meant as a dex file and not as an archive: by its contents, else by its name.
bool is_bare_dex(const InputFile& file);

// One dex file, or all those of a version 041 container.
Checked<DexFiles> open_dex(Bytes bytes, const std::string& location);
// classes.dex, classes2.dex and so on, up to the first that is missing. None for a plain jar.
Checked<DexFiles> open_dex(const Zip& archive);
// The same, but `checked_before(n)` may have the bytes of the nth, from zero, which are then neither read nor checked.
Checked<DexFiles> open_dex(const Zip& archive, FunctionRef<std::span<const uint8_t>(uint32_t)> checked_before);
// For bytes that `open_dex` has accepted before, and that outlive the result. It reads only their headers.
Checked<DexFiles> reopen_dex(std::span<const uint8_t> bytes, const std::string& location);
// A dex file or an archive, told apart by content.
Checked<DexFiles> open_dex_path(const std::string& path);

}  // namespace hexart::dex
