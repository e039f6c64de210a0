// Reads the JDK's lib/modules.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "libdexfile/archive/bytes.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::dex {

// Immutable, so threads may share it. Views live as long as the image.
class JImage {
 public:
  // Refuses a compressed image.
  static Checked<JImage> open(const std::string& path);

  // `path` is like "java/lang/Object.class".
  std::optional<std::span<const uint8_t>> find_resource(std::string_view module, std::string_view path) const;
  // `name` is like "java/lang/Object".
  std::optional<std::span<const uint8_t>> find_class(std::string_view module, std::string_view name) const;
  // `package` is like "java/lang". Empty if no module has classes in it.
  std::string_view module_of_package(std::string_view package) const;
  // Visits the module's classes but for module-info, in no useful order.
  void for_each_class(std::string_view module,
                      FunctionRef<void(std::string_view name, std::span<const uint8_t> bytes)> visit) const;
  // The whole file.
  std::span<const uint8_t> bytes() const { return bytes_.span(); }

 private:
  struct Location;

  JImage() = default;
  Location location(uint32_t slot) const;
  std::string_view string_at(uint64_t offset) const;
  std::optional<std::span<const uint8_t>> content(const Location& location) const;
  std::optional<std::span<const uint8_t>> find(std::string_view module, std::string_view stem,
                                               std::string_view suffix) const;

  Bytes bytes_;
  uint32_t slot_count_ = 0;
  std::span<const uint8_t> redirects_, offsets_, locations_, strings_, contents_;
};

}  // namespace hexart::dex
