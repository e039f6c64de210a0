#include "tools/plain_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <ctime>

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

std::string printable(std::string_view text) {
  std::string result;
  for (const char* at = text.begin(); at != text.end();) {
    const char* next = at;
    if (is_harmless(utf::utf_traits<char>::decode(next, text.end()))) {
      result.append(at, next);
      at = next;
    } else {
      result += fmt::format("\\x{:02x}", static_cast<uint8_t>(*at++));
    }
  }
  return result;
}

std::string describe_size(uint64_t bytes) {
  if (bytes < 1U << 20) return fmt::format("{} KiB", (bytes + 1023) / 1024);
  const double mebibytes = static_cast<double>(bytes) / (1U << 20);
  return mebibytes < 1024 ? fmt::format("{:.1f} MiB", mebibytes) : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

std::string describe_age(int64_t time) {
  constexpr std::pair<int64_t, const char*> kUnits[] = {
      {86'400, "day"}, {3'600, "hour"}, {60, "minute"}, {1, "second"}};
  const int64_t age = std::time(nullptr) - time;
  for (const auto& [seconds, name] : kUnits) {
    if (age >= seconds) return fmt::format("{} {}{} ago", age / seconds, name, age / seconds == 1 ? "" : "s");
  }
  return "just now";
}

}  // namespace hexart
