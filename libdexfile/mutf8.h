// Modified UTF-8, the text of dex files, class files and JNI: NUL takes two bytes, and each surrogate three.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hexart::dex {

bool is_ascii(std::string_view text);
bool is_valid_mutf8(std::string_view text);

// Decoding also takes standard UTF-8's four-byte sequences, and reads a byte that fits no sequence as Latin-1.
size_t utf16_length(std::string_view mutf8);
// `out` has room for `utf16_length(mutf8)` units.
void decode_mutf8(std::string_view mutf8, char16_t* out);
std::u16string to_utf16(std::string_view mutf8);

size_t mutf8_length(std::u16string_view utf16);
// `out` has room for `mutf8_length(utf16)` bytes. No terminator is added.
void encode_mutf8(std::u16string_view utf16, char* out);
std::string to_mutf8(std::u16string_view utf16);

}  // namespace hexart::dex
