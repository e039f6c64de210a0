#include "tools/argument_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace hexart {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n\r\f";
constexpr std::string_view kLineEnds = "\n\r";
constexpr size_t kLargestFile = 64U << 20;

bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != std::string_view::npos; }

void skip_to(std::string_view& text, size_t position) { text.remove_prefix(std::min(position, text.size())); }

char take(std::string_view& text) {
  const char letter = text.front();
  text.remove_prefix(1);
  return letter;
}

// `text` starts after the backslash.
void append_escape(std::string& argument, std::string_view& text) {
  const char letter = take(text);
  if (is_one_of(letter, kLineEnds)) return skip_to(text, text.find_first_not_of(kWhiteSpace));
  const size_t named = std::string_view("nrtf").find(letter);
  argument += named != std::string_view::npos ? "\n\r\t\f"[named] : letter;
}

// In a file, the end of a line closes a quote too.
void append_quoted_in_file(std::string& argument, std::string_view& text, char quote) {
  while (!text.empty() && !is_one_of(text.front(), kLineEnds)) {
    const char letter = take(text);
    if (letter == quote) return;
    if (letter != '\\') {
      argument += letter;
    } else if (!text.empty()) {
      append_escape(argument, text);
    }
  }
}

enum class Syntax { file, variable };

Checked<std::vector<std::string>> split(std::string_view text, Syntax syntax) {
  const auto at_comment = [&] { return syntax == Syntax::file && text.starts_with('#'); };
  std::vector<std::string> arguments;
  while (skip_to(text, text.find_first_not_of(kWhiteSpace)), !text.empty()) {
    std::string argument;
    while (!text.empty() && !is_one_of(text.front(), kWhiteSpace) && !at_comment()) {
      const char letter = take(text);
      if (!is_one_of(letter, "\"'")) {
        argument += letter;
      } else if (syntax == Syntax::file) {
        append_quoted_in_file(argument, text, letter);
      } else {
        const size_t end = text.find(letter);
        if (end == std::string_view::npos) return Error{"a quote is not closed"};
        argument += text.substr(0, end);
        text.remove_prefix(end + 1);
      }
    }
    // As in java, a comment takes with it an argument that it touches.
    if (at_comment()) {
      skip_to(text, text.find_first_of(kLineEnds));
    } else {
      arguments.push_back(std::move(argument));
    }
  }
  return arguments;
}

}  // namespace

// The file may be a pipe, so it is not mapped.
Checked<std::vector<std::string>> read_argument_file(const std::string& path) {
  const std::unique_ptr<std::FILE, decltype(&std::fclose)> file(std::fopen(path.c_str(), "re"), &std::fclose);
  std::string text;
  char buffer[4096];
  for (size_t size = 0; file != nullptr && (size = std::fread(buffer, 1, sizeof(buffer), file.get())) != 0;) {
    if (text.append(buffer, size).size() > kLargestFile) return Error{fmt::format("@{}: larger than 64 MiB", path)};
  }
  if (file == nullptr || std::ferror(file.get()) != 0) return Error{fmt::format("@{}: {}", path, std::strerror(errno))};
  return split(text, Syntax::file);
}

Checked<std::vector<std::string>> read_argument_variable(const char* name) {
  const char* text = std::getenv(name);
  Checked<std::vector<std::string>> arguments = split(text != nullptr ? text : "", Syntax::variable);
  if (!arguments.ok()) return Error{fmt::format("{}: {}", name, arguments.error().message)};
  return arguments;
}

}  // namespace hexart
