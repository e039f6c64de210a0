// Reads zip archives (jars and APKs) as leniently as Android's installer does.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/archive/bytes.h"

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

  static Checked<Zip> open(const std::string& path);
  static Checked<Zip> open(Bytes bytes, std::string location);

  const std::string& location() const { return location_; }
  // In the directory's order.
  std::span<const Entry> entries() const { return entries_; }
  const Entry* find(std::string_view name) const;
  // A stored entry is not copied. The result may outlive the archive.
  Checked<Bytes> read(const Entry& entry) const;

 private:
  Zip(Bytes bytes, std::string location) : bytes_(std::move(bytes)), location_(std::move(location)) {}
  Checked<> read_directory();
  size_t slot_of(std::string_view name) const;

  Bytes bytes_;
  std::string location_;
  std::vector<Entry> entries_;
  std::vector<uint32_t> slots_;  // Open addressing: an entry's number plus one, or zero.
};

}  // namespace hexart::dex
