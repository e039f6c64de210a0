#include "tools/commands.h"

#include <fmt/core.h>

#include "tools/terminal.h"

namespace hexart {

int fail(int status, std::string_view message) {
  fmt::print(stderr, "{} {}\n", in_tone(Tone::bad, "hexart:", stderr), message);
  return status;
}

}  // namespace hexart
