// --add-opens, --add-exports and --add-reads, for a boot layer that came ready-made from an image.
#pragma once

#include <string_view>

#include "runtime/value.h"

namespace hexart {

class Thread;

// Whether the system property stands for one of these, and so does not rule out an image.
bool is_late_module_option(std::string_view property);

// After the JDK has booted. Without an image it has applied them itself.
Result<> apply_late_module_options(Thread& self);

}  // namespace hexart
