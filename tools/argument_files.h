// Arguments that reach a launch as text: from an @file, or from an environment variable.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"

namespace hexart {

// White space separates arguments, quotes join them, and # starts a comment. Within quotes a backslash escapes a
// character or continues the line.
Checked<std::vector<std::string>> read_argument_file(const std::string& path);

// The same with neither comments nor escapes. A variable that is not set has no arguments.
Checked<std::vector<std::string>> read_argument_variable(const char* name);

}  // namespace hexart
