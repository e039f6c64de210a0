// A growing buffer of little-endian data.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace hexart::dex {

class ByteWriter {
 public:
  uint32_t position() const { return static_cast<uint32_t>(bytes_.size()); }
  std::span<const uint8_t> bytes() const { return bytes_; }
  std::vector<uint8_t> take() && { return std::move(bytes_); }
  void clear() { bytes_.clear(); }

  // Every supported host is little-endian.
  template <typename T>
  void append(std::span<const T> items) {
    const auto* first = reinterpret_cast<const uint8_t*>(items.data());
    bytes_.insert(bytes_.end(), first, first + items.size_bytes());
  }
  void text(std::string_view text) { append(std::span(text)); }
  void u8(uint64_t value) { bytes_.push_back(static_cast<uint8_t>(value)); }
  void le16(uint64_t value) { little(value, 2); }
  void le32(uint64_t value) { little(value, 4); }
  void little(uint64_t value, int size) {
    for (; size > 0; --size, value >>= 8) u8(value);
  }

  void uleb128(uint64_t value) {
    for (; value >= 0x80; value >>= 7) u8(value | 0x80);
    u8(value);
  }
  void sleb128(int64_t value) {
    for (; value < -0x40 || value >= 0x40; value >>= 7) u8(static_cast<uint64_t>(value) | 0x80);
    u8(static_cast<uint64_t>(value) & 0x7f);
  }

  void zeros(size_t count) { bytes_.resize(bytes_.size() + count); }
  void align(size_t alignment) { zeros(-bytes_.size() & (alignment - 1)); }
  template <typename T>
  void overwrite(uint32_t position, const T& value) {
    std::memcpy(&bytes_[position], &value, sizeof(T));
  }

 private:
  std::vector<uint8_t> bytes_;
};

}  // namespace hexart::dex
