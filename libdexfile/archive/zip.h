// Reads zip archives (jars and APKs) as leniently as Android's installer does.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/archive/input_file.h"

namespace hexart::dex {

// Immutable, so threads may share it. Errors name the archive.
class Zip {
 public:
  struct Entry {
    std::string_view name;
    uint64_t header_offset, compressed_size, size;
    uint32_t crc32;
    uint16_t method;
  };

  static Checked<Zip> open(InputFile file);
  static Checked<Zip> open(const std::string& path);
  static Checked<Zip> open(Bytes bytes, std::string location);

  const std::string& location() const { return file_.location(); }
  // In the directory's order.
  std::span<const Entry> entries() const { return entries_; }
  const Entry* find(std::string_view name) const;
  // The result may outlive the archive. It is an error if the entry has changed on disk since the archive was opened.
  Checked<Bytes> read(const Entry& entry) const;

  // A directory and an end record that strict readers accept, and that say of each entry what `read` takes it to be.
  // Offsets count from the start of the file. Entries whose names are not UTF-8 are left out.
  std::vector<uint8_t> standard_directory() const;

 private:
  explicit Zip(InputFile file) : file_(std::move(file)) {}
  Checked<> read_directory();
  Checked<Bytes> extract(const Entry& entry) const;
  size_t slot_of(std::string_view name) const;

  InputFile file_;
  Bytes directory_;  // The names are views of it.
  std::vector<Entry> entries_;
  std::vector<uint32_t> slots_;  // Open addressing: an entry's number plus one, or zero.
};

}  // namespace hexart::dex
