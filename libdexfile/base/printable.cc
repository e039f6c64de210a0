#include "libdexfile/base/printable.h"

#include <fmt/core.h>

#include <boost/locale/utf.hpp>
#include <cstdint>

namespace hexart {
namespace {

namespace utf = boost::locale::utf;

// The controls, the separators of lines, and what changes the direction of the text after it.
bool is_harmless(utf::code_point code) {
  const auto is_in = [code](utf::code_point first, utf::code_point last) { return code >= first && code <= last; };
  return utf::is_valid_codepoint(code) && !is_in(0, 0x1F) && !is_in(0x7F, 0x9F) && !is_in(0x2028, 0x202E) &&
         !is_in(0x2066, 0x2069);
}

}  // namespace

std::string printable(std::string_view text, std::string_view reserved) {
  std::string result;
  for (const char* at = text.begin(); at != text.end();) {
    const char* next = at;
    if (reserved.find(*at) == std::string_view::npos && is_harmless(utf::utf_traits<char>::decode(next, text.end()))) {
      result.append(at, next);
      at = next;
    } else {
      result += fmt::format("\\x{:02x}", static_cast<uint8_t>(*at++));
    }
  }
  return result;
}

}  // namespace hexart
