#include "tools/terminal.h"

#include <fmt/color.h>
#include <unistd.h>

#include <cstdlib>

namespace hexart {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fmt::text_style style_of(Tone tone) {
  switch (tone) {
    case Tone::good: return fg(fmt::terminal_color::green);
    case Tone::doubtful: return fg(fmt::terminal_color::yellow);
    case Tone::bad: return fg(fmt::terminal_color::red) | fmt::emphasis::bold;
    default: return fmt::emphasis::bold;
  }
}

}  // namespace

std::string in_tone(Tone tone, std::string_view text, std::FILE* stream) {
  const bool is_wanted = isatty(fileno(stream)) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  return is_wanted ? fmt::format(style_of(tone), "{}", text) : std::string(text);
}

void print_help(std::string_view text, std::FILE* stream) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    const size_t word = line.find_first_of(": \n");
    const size_t heading = word != std::string_view::npos && line[word] == ':' ? word + 1 : 0;
    fmt::print(stream, "{}{}", heading != 0 ? in_tone(Tone::heading, line.substr(0, heading), stream) : "",
               line.substr(heading));
    text.remove_prefix(line.size());
  }
}

}  // namespace hexart
