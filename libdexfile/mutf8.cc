#include "libdexfile/mutf8.h"

#include <cstdint>
#include <cstring>

namespace hexart::dex {
namespace {

constexpr uint64_t kHighBits = 0x8080808080808080;
constexpr uint64_t kLowBits = 0x0101010101010101;

uint64_t eight_bytes_at(std::string_view text, size_t position) {
  uint64_t word = 0;
  std::memcpy(&word, text.data() + position, sizeof(word));
  return word;
}

// The length of the multi-byte sequence at `position`, or 1 if there is none.
size_t sequence_length(std::string_view text, size_t position) {
  const auto lead = static_cast<uint8_t>(text[position]);
  if (lead < 0xc0 || lead >= 0xf8) return 1;
  const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (length > text.size() - position) return 1;
  for (size_t i = 1; i < length; ++i) {
    if ((text[position + i] & 0xc0) != 0x80) return 1;
  }
  return length;
}

size_t encoded_length(char16_t unit) { return unit != 0 && unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3; }

}  // namespace

bool is_ascii(std::string_view text) {
  uint64_t bits = 0;
  size_t i = 0;
  for (; i + 8 <= text.size(); i += 8) bits |= eight_bytes_at(text, i);
  for (; i < text.size(); ++i) bits |= static_cast<uint8_t>(text[i]);
  return (bits & kHighBits) == 0;
}

bool is_valid_mutf8(std::string_view text) {
  size_t i = 0;
  // Skips words whose bytes are all from 1 to 127.
  for (; i + 8 <= text.size(); i += 8) {
    const uint64_t word = eight_bytes_at(text, i);
    if (((word | (word - kLowBits)) & kHighBits) != 0) break;
  }
  while (i < text.size()) {
    const size_t length = sequence_length(text, i);
    if (length == 4 || (length == 1 && static_cast<int8_t>(text[i]) <= 0)) return false;
    i += length;
  }
  return true;
}

size_t utf16_length(std::string_view mutf8) {
  if (is_ascii(mutf8)) return mutf8.size();
  size_t units = 0;
  for (size_t i = 0; i < mutf8.size();) {
    const size_t length = sequence_length(mutf8, i);
    units += length == 4 ? 2 : 1;
    i += length;
  }
  return units;
}

void decode_mutf8(std::string_view mutf8, char16_t* out) {
  for (size_t i = 0; i < mutf8.size();) {
    const size_t length = sequence_length(mutf8, i);
    uint32_t point = static_cast<uint8_t>(mutf8[i]);
    if (length > 1) point &= 0x7f >> length;
    for (size_t k = 1; k < length; ++k) point = point << 6 | (mutf8[i + k] & 0x3f);
    if (length == 4) {
      *out++ = static_cast<char16_t>(0xd7c0 + (point >> 10));
      point = 0xdc00 | (point & 0x3ff);
    }
    *out++ = static_cast<char16_t>(point);
    i += length;
  }
}

std::u16string to_utf16(std::string_view mutf8) {
  std::u16string text(utf16_length(mutf8), u'\0');
  decode_mutf8(mutf8, text.data());
  return text;
}

size_t mutf8_length(std::u16string_view utf16) {
  size_t length = 0;
  for (const char16_t unit : utf16) length += encoded_length(unit);
  return length;
}

void encode_mutf8(std::u16string_view utf16, char* out) {
  for (const char16_t unit : utf16) {
    const size_t length = encoded_length(unit);
    if (length == 1) {
      *out++ = static_cast<char>(unit);
      continue;
    }
    if (length == 3) *out++ = static_cast<char>(0xe0 | unit >> 12);
    *out++ = static_cast<char>((length == 3 ? 0x80 : 0xc0) | ((unit >> 6) & 0x3f));
    *out++ = static_cast<char>(0x80 | (unit & 0x3f));
  }
}

std::string to_mutf8(std::u16string_view utf16) {
  std::string text(mutf8_length(utf16), '\0');
  encode_mutf8(utf16, text.data());
  return text;
}

}  // namespace hexart::dex
