// Classes that --patch-module and -Xbootclasspath/a put among the JDK's. Runs with either use no image.
#pragma once

#include <string_view>

#include "runtime/classes/loader.h"

namespace hexart {

// The boot class path counts as a patch of this module.
constexpr std::string_view kUnnamedModule;

// Null if no patch of the module has such a class.
Result<Class*> define_from_patch(Thread& self, Loader* loader, std::string_view module, std::string_view name);

}  // namespace hexart
