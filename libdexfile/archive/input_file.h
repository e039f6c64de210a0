// A file that its owner may truncate or rewrite at any moment. It is read and never mapped, so what has been checked
// stays as it is, and a read that fails is an error where a mapping would raise SIGBUS.
#pragma once

#include <cstdint>
#include <ctime>
#include <memory>
#include <string>
#include <vector>

#include "libdexfile/archive/bytes.h"

namespace hexart::dex {

// Cheap to copy, and threads may share it. Errors name the file.
class InputFile {
 public:
  // It stays open, so replacing the file by a rename changes nothing.
  static Checked<InputFile> open(const std::string& path);
  // One that is in memory already.
  InputFile(Bytes bytes, std::string location)
      : location_(std::move(location)), size_(bytes.size()), memory_(std::move(bytes)) {}

  const std::string& location() const { return location_; }
  uint64_t size() const { return size_; }
  bool contains(uint64_t offset, uint64_t size) const { return offset <= size_ && size <= size_ - offset; }
  // Whether it has been written to since it was opened.
  bool has_changed() const;

  Checked<Bytes> read(uint64_t offset, uint64_t size) const;
  Checked<Bytes> read_all() const { return read(0, size_); }
  // False, too, if that much cannot be read.
  bool has_text_at(uint64_t offset, std::string_view text) const;

  Error failure(std::string_view cause) const;
  Error changed() const { return failure("the file was truncated or rewritten while in use"); }

 private:
  friend class Bytes;  // Maps it.

  struct Descriptor {
    explicit Descriptor(int number) : number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    const int number;
    timespec modified{};
  };

  std::string location_;
  uint64_t size_;
  Bytes memory_;
  std::shared_ptr<const Descriptor> descriptor_;
};

Checked<Bytes> read_file(const std::string& path);

// Zeroed room for a file's contents, within the limit on their size. An error names no file.
Checked<std::vector<uint8_t>> allocate_contents(uint64_t size);

// To the hard limit, which is also what Java programs expect.
void raise_open_file_limit();

}  // namespace hexart::dex
