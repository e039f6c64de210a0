#include "libdexfile/base/check.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

namespace hexart {

void fatal(std::string_view message) {
  fmt::print(stderr, "hexart: internal error: {}\n", message);
  std::abort();
}

void check_failed(const char* condition, const char* file, int line) {
  fatal(fmt::format("{}:{}: {}", file, line, condition));
}

}  // namespace hexart
