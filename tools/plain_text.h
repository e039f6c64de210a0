// Text and numbers as the commands show them to a person.
#pragma once

#include <cstdint>
#include <string>

#include "libdexfile/base/printable.h"

namespace hexart {

// Such as "12.3 MiB".
std::string describe_size(uint64_t bytes);
// Such as "5 minutes ago", for a time in Unix seconds.
std::string describe_age(int64_t time);

}  // namespace hexart
