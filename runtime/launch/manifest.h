// A jar's META-INF/MANIFEST.MF.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace hexart {

class Manifest {
 public:
  Manifest() = default;
  // Takes any line ending, and skips a byte-order mark and lines that are no attribute.
  explicit Manifest(std::string_view text);

  // Attribute names ignore case. The last of several wins.
  std::optional<std::string_view> main_attribute(std::string_view name) const;
  // From the package's section, else the main one. `package` is like "java/lang".
  std::optional<std::string_view> package_attribute(std::string_view package, std::string_view name) const;
  bool seals(std::string_view package) const;
  // Whether any section has the attribute with the value "true".
  bool ever_enables(std::string_view name) const;

 private:
  std::string_view main_section() const;

  std::string text_;  // With continuation lines joined, and each line ended by a newline alone.
  std::map<std::string, size_t, std::less<>> package_sections_;  // Where each starts.
};

}  // namespace hexart
