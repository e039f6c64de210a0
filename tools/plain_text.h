// Text and numbers as the commands show them to a person.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hexart {

// A program chooses its names, so one may hold a line break, a terminal's escape, or bytes that are not UTF-8. Those
// become \xNN.
std::string printable(std::string_view text);

// Such as "12.3 MiB".
std::string describe_size(uint64_t bytes);
// Such as "5 minutes ago", for a time in Unix seconds.
std::string describe_age(int64_t time);

}  // namespace hexart
