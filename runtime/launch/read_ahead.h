// Lets other threads inflate and parse the class files that one thread is about to define.
#pragma once

#include <string_view>

#include "runtime/launch/class_path.h"

namespace hexart {

// Thread-safe, and has no effect but on the time that `find_application_class` takes.
void read_class_ahead(std::string_view name);

// What `application_class_path` has of that name. It must have been opened without error.
Checked<FoundClass> find_application_class(std::string_view name);

}  // namespace hexart
