// Works out which class a file's program starts in.
#pragma once

#include <string>

#include "runtime/launch/class_path.h"
#include "tools/run_options.h"

namespace hexart {

std::optional<std::string_view> declared_main_class(const Manifest& manifest);

// The class path is the request's.
Checked<std::string> choose_main_class(const RunRequest& request, const ClassPath& class_path);

}  // namespace hexart
