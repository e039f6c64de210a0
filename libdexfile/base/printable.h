// Names from a program, made fit for a terminal or for a line of a file.
#pragma once

#include <string>
#include <string_view>

namespace hexart {

// A program chooses its names, so one may hold a line break, a terminal's escape, or bytes that are not UTF-8. Those
// become \xNN, and so do the ASCII characters that a format has `reserved`.
std::string printable(std::string_view text, std::string_view reserved = {});

}  // namespace hexart
