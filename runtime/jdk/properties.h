// System properties from C++.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/value.h"

namespace hexart {

class Thread;

// Those that the VM starts with: names and values in turn. Of two with one name, the later holds.
std::vector<std::string> vm_property_texts();

Result<> set_system_property(Thread& self, std::string_view name, std::string_view value);

}  // namespace hexart
