// Emphasis for a person who reads a terminal. Pipes and files get plain text, as does everybody who sets NO_COLOR.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace hexart {

enum class Tone : uint8_t { heading, good, doubtful, bad };

// The text as it should be written to `stream`.
std::string in_tone(Tone tone, std::string_view text, std::FILE* stream = stdout);

// Emphasizes the headings, such as "Usage:".
void print_help(std::string_view text, std::FILE* stream = stdout);

}  // namespace hexart
