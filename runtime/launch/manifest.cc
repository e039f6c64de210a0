#include "runtime/launch/manifest.h"

#include <strings.h>

#include <algorithm>

namespace hexart {
namespace {

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && strncasecmp(a.data(), b.data(), a.size()) == 0;
}

template <typename Visit>
void for_each_value(std::string_view lines, std::string_view name, Visit visit) {
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(lines.size(), line.size() + 1));
    if (line.size() <= name.size() || line[name.size()] != ':') continue;
    if (!equals_ignoring_case(line.substr(0, name.size()), name)) continue;
    const std::string_view value = line.substr(name.size() + 1);
    visit(value.substr(value.starts_with(' ') ? 1 : 0));
  }
}

std::optional<std::string_view> last_value(std::string_view section, std::string_view name) {
  std::optional<std::string_view> last;
  for_each_value(section, name, [&](std::string_view value) { last = value; });
  return last;
}

}  // namespace

Manifest::Manifest(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  text_.reserve(text.size() + 1);
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const bool continues = text.starts_with(' ') && !text_.empty();
    if (continues) text_.pop_back();
    text_.append(text.substr(continues ? 1 : 0, continues ? end - 1 : end));
    if (!text_.empty()) text_ += '\n';
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  // A signed archive has a section for each of its files too.
  constexpr std::string_view kHeading = "\n\nName: ";
  for (size_t at = 0; (at = text_.find(kHeading, at)) != std::string::npos;) {
    at += kHeading.size();
    const size_t end = text_.find('\n', at);
    if (text_[end - 1] == '/') package_sections_.emplace(text_.substr(at, end - 1 - at), end);
  }
}

std::string_view Manifest::main_section() const { return std::string_view(text_).substr(0, text_.find("\n\n")); }

std::optional<std::string_view> Manifest::main_attribute(std::string_view name) const {
  return last_value(main_section(), name);
}

std::optional<std::string_view> Manifest::package_attribute(std::string_view package, std::string_view name) const {
  if (const auto section = package_sections_.find(package); section != package_sections_.end()) {
    const std::string_view rest = std::string_view(text_).substr(section->second);
    if (const auto value = last_value(rest.substr(0, rest.find("\n\n")), name)) return value;
  }
  return main_attribute(name);
}

bool Manifest::seals(std::string_view package) const {
  return equals_ignoring_case(package_attribute(package, "Sealed").value_or(""), "true");
}

bool Manifest::ever_enables(std::string_view name) const {
  bool enabled = false;
  for_each_value(text_, name, [&](std::string_view value) { enabled |= equals_ignoring_case(value, "true"); });
  return enabled;
}

}  // namespace hexart
