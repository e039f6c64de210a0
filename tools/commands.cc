#include "tools/commands.h"

#include <fmt/core.h>

namespace hexart {

int fail(int status, std::string_view message) {
  fmt::print(stderr, "hexart: {}\n", message);
  return status;
}

}  // namespace hexart
