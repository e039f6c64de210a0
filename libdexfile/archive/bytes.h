// Read-only bytes that keep their storage alive, be it a mapped file or a buffer.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"

namespace hexart::dex {

class Bytes {
 public:
  Bytes() = default;
  explicit Bytes(std::vector<uint8_t> buffer);
  static Bytes copy_of(std::span<const uint8_t> bytes) {
    return Bytes(std::vector<uint8_t>(bytes.begin(), bytes.end()));
  }
  // The caller keeps `bytes` alive.
  static Bytes borrow(std::span<const uint8_t> bytes) { return {bytes, nullptr}; }
  // For files that nobody writes to; see input_file.h for the others. Errors name the file.
  static Checked<Bytes> map_file(const std::string& path);

  // The same as `mapped`, which shows that part of the open file. Touching a mapping makes the kernel map up to 2 MiB
  // around the spot, so reading a few scattered pieces takes no longer, and leaves the process far smaller.
  static Bytes read_instead_of(std::span<const uint8_t> mapped, int file, uint64_t offset);

  const uint8_t* data() const { return view_.data(); }
  size_t size() const { return view_.size(); }
  std::span<const uint8_t> span() const { return view_; }
  std::string_view text() const { return {reinterpret_cast<const char*>(data()), size()}; }
  Bytes slice(size_t offset, size_t size) const { return {view_.subspan(offset, size), owner_}; }

 private:
  Bytes(std::span<const uint8_t> view, std::shared_ptr<const void> owner) : view_(view), owner_(std::move(owner)) {}

  std::span<const uint8_t> view_;
  std::shared_ptr<const void> owner_;
};

}  // namespace hexart::dex
