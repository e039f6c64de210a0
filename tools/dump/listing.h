// What the listings of classes and of images share.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string>
#include <string_view>

#include "tools/plain_text.h"

namespace hexart {

struct DumpFilter {
  // What the names must contain. A class's has dots.
  std::string class_text;
  std::string method_text;
  bool shows_code = true;

  bool admits_class(std::string_view dotted_name) const { return dotted_name.find(class_text) != std::string::npos; }
  // `signature` is like "main([Ljava/lang/String;)V".
  bool admits_method(std::string_view signature) const { return signature.find(method_text) != std::string::npos; }
};

// Whatever the names hold, this prints one line of plain text. A failure shows in `ferror(stdout)`.
template <typename... Values>
void print_line(fmt::format_string<Values...> format, Values&&... values) {
  std::puts(printable(fmt::format(format, std::forward<Values>(values)...)).c_str());
}

}  // namespace hexart
