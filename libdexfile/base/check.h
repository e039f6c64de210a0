// Invariants. A broken one is a fault in hexart, never in the user's input, and aborts.
#pragma once

#include <string_view>

namespace hexart {

[[noreturn]] void fatal(std::string_view message);
[[noreturn]] void check_failed(const char* condition, const char* file, int line);

}  // namespace hexart

#define HEXART_CHECK(...)                                       \
  (__builtin_expect(static_cast<bool>(__VA_ARGS__), 1) ? void() \
                                                       : ::hexart::check_failed(#__VA_ARGS__, __FILE__, __LINE__))

#define HEXART_UNREACHABLE() ::hexart::check_failed("unreachable", __FILE__, __LINE__)
