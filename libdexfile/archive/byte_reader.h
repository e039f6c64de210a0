// A cursor over untrusted bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace hexart::dex {

// Every supported host is little-endian.
template <typename T>
T load_le(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return value;
}
inline uint16_t load_be16(const uint8_t* bytes) { return __builtin_bswap16(load_le<uint16_t>(bytes)); }
inline uint32_t load_be32(const uint8_t* bytes) { return __builtin_bswap32(load_le<uint32_t>(bytes)); }
inline uint64_t load_be64(const uint8_t* bytes) { return __builtin_bswap64(load_le<uint64_t>(bytes)); }

inline std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// A read past the end gives zero or nothing, and the reader stays failed. So a parser may read a whole structure and
// ask once; a loop over a count that was read must ask in each round.
class ByteReader {
 public:
  explicit ByteReader(std::span<const uint8_t> bytes, uint64_t offset = 0)
      : next_(bytes.data()), end_(bytes.data() + bytes.size()) {
    take(offset);
  }

  bool ok() const { return ok_; }
  const uint8_t* position() const { return next_; }
  size_t remaining() const { return static_cast<size_t>(end_ - next_); }
  // Whether all was read and nothing more.
  bool finished() const { return ok_ && next_ == end_; }
  void fail() {
    ok_ = false;
    next_ = end_;
  }

  std::span<const uint8_t> take(uint64_t size) {
    if (size > remaining()) {
      fail();
      return {};
    }
    next_ += size;
    return {next_ - size, static_cast<size_t>(size)};
  }

  template <typename T>
  T little() {
    const std::span<const uint8_t> bytes = take(sizeof(T));
    return bytes.empty() ? T{} : load_le<T>(bytes.data());
  }
  uint8_t u8() { return little<uint8_t>(); }
  uint16_t le16() { return little<uint16_t>(); }
  uint32_t le32() { return little<uint32_t>(); }
  uint64_t le64() { return little<uint64_t>(); }
  uint16_t be16() { return __builtin_bswap16(le16()); }
  uint32_t be32() { return __builtin_bswap32(le32()); }

  uint32_t uleb128() { return leb128(false); }
  int32_t sleb128() { return static_cast<int32_t>(leb128(true)); }

 private:
  uint32_t leb128(bool is_signed) {
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
      const uint32_t byte = u8();
      value |= (byte & 0x7f) << shift;
      if (byte >= 0x80) continue;
      return is_signed && (byte & 0x40) != 0 && shift + 7 < 32 ? value | UINT32_MAX << (shift + 7) : value;
    }
    fail();
    return 0;
  }

  const uint8_t* next_;
  const uint8_t* end_;
  bool ok_ = true;
};

}  // namespace hexart::dex
