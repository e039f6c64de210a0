// System properties from C++.
#pragma once

#include <string_view>

#include "runtime/value.h"

namespace hexart {

class Thread;

Result<> set_system_property(Thread& self, std::string_view name, std::string_view value);

}  // namespace hexart
