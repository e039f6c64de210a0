#include "libdexfile/archive/jimage.h"

#include <fmt/core.h>

#include <initializer_list>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/descriptor.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kMagic = 0xcafedada;
constexpr uint32_t kVersion = 0x10000;
constexpr uint32_t kHashPrime = 0x01000193;

using Path = std::initializer_list<std::string_view>;

uint32_t hash_of(Path path, uint32_t seed) {
  for (const std::string_view part : path) {
    for (const char c : part) seed = (seed * kHashPrime) ^ static_cast<uint8_t>(c);
  }
  return seed & INT32_MAX;
}

// Removes `path` from the front of `text`, if it starts so.
bool consume(std::string_view& text, Path path) {
  for (const std::string_view part : path) {
    if (!text.starts_with(part)) return false;
    text.remove_prefix(part.size());
  }
  return true;
}

}  // namespace

// A resource's name is /module/parent/base.extension.
struct JImage::Location {
  std::string_view module, parent, base, extension;
  uint64_t offset, compressed_size, size;
};

Checked<JImage> JImage::open(const std::string& path) {
  JImage image;
  image.bytes_ = HEXART_TRY(Bytes::map_file(path));
  ByteReader reader(image.bytes_.span());
  if (reader.le32() != kMagic || reader.le32() != kVersion) {
    return Error{fmt::format("{}: not a little-endian jimage of version 1.0", path)};
  }
  reader.take(8);  // The flags and the number of resources.
  image.slot_count_ = reader.le32();
  const uint32_t locations_size = reader.le32();
  const uint32_t strings_size = reader.le32();
  image.redirects_ = reader.take(uint64_t{4} * image.slot_count_);
  image.offsets_ = reader.take(uint64_t{4} * image.slot_count_);
  image.locations_ = reader.take(locations_size);
  image.strings_ = reader.take(strings_size);
  image.contents_ = reader.take(reader.remaining());
  if (!reader.ok() || image.slot_count_ == 0 || strings_size == 0 || image.strings_.back() != 0) {
    return Error{fmt::format("{}: the jimage's index is truncated or corrupt", path)};
  }
  if (!image.find_class("java.base", "java/lang/Object")) {
    return Error{fmt::format("{}: the jimage is compressed or truncated, or has no java.base", path)};
  }
  return image;
}

std::string_view JImage::string_at(uint64_t offset) const {
  if (offset >= strings_.size()) return {};
  return reinterpret_cast<const char*>(strings_.data() + offset);
}

JImage::Location JImage::location(uint32_t slot) const {
  // Each attribute is a byte with its kind and length, then a big-endian number. Kind 0 ends the list.
  uint64_t values[8] = {};
  ByteReader reader(locations_, load_le<uint32_t>(offsets_.data() + size_t{4} * slot));
  for (uint8_t tag = reader.u8(); tag >= 8 && tag < 64; tag = reader.u8()) {
    for (const uint8_t byte : reader.take((tag & 7) + 1)) values[tag >> 3] = values[tag >> 3] << 8 | byte;
  }
  return {string_at(values[1]),
          string_at(values[2]),
          string_at(values[3]),
          string_at(values[4]),
          values[5],
          values[6],
          values[7]};
}

std::optional<std::span<const uint8_t>> JImage::content(const Location& location) const {
  ByteReader reader(contents_, location.offset);
  const std::span<const uint8_t> bytes = reader.take(location.size);
  if (!reader.ok() || location.compressed_size != 0) return std::nullopt;
  return bytes;
}

std::optional<std::span<const uint8_t>> JImage::find(std::string_view module, std::string_view stem,
                                                     std::string_view suffix) const {
  // A perfect hash: the first level gives a slot directly, or the seed for a second hash.
  const Path path = {"/", module, "/", stem, suffix};
  const auto redirect = load_le<int32_t>(redirects_.data() + size_t{4} * (hash_of(path, kHashPrime) % slot_count_));
  if (redirect == 0) return std::nullopt;
  const uint32_t slot = redirect < 0 ? ~redirect : hash_of(path, redirect) % slot_count_;
  if (slot >= slot_count_) return std::nullopt;

  const Location found = location(slot);
  const bool has_extension = !found.extension.empty();
  const bool stem_matches = found.module == module && consume(stem, {found.parent, found.parent.empty() ? "" : "/"}) &&
                            consume(stem, {found.base}) && (stem.empty() || suffix.empty());
  std::string_view rest = suffix.empty() ? stem : suffix;
  if (!stem_matches || !consume(rest, {has_extension ? "." : "", found.extension}) || !rest.empty()) {
    return std::nullopt;
  }
  return content(found);
}

std::optional<std::span<const uint8_t>> JImage::find_resource(std::string_view module, std::string_view path) const {
  return find(module, path, "");
}

std::optional<std::span<const uint8_t>> JImage::find_class(std::string_view module, std::string_view name) const {
  return find(module, name, ".class");
}

std::string_view JImage::module_of_package(std::string_view package) const {
  const std::optional<std::span<const uint8_t>> modules = find("packages", dotted_name(package), "");
  if (!modules) return {};
  for (ByteReader reader(*modules); reader.remaining() > 0;) {
    const bool has_classes = reader.le32() == 0;
    const std::string_view module = string_at(reader.le32());
    if (has_classes) return module;
  }
  return {};
}

void JImage::for_each_class(std::string_view module,
                            FunctionRef<void(std::string_view name, std::span<const uint8_t> bytes)> visit) const {
  for (uint32_t slot = 0; slot < slot_count_; ++slot) {
    const Location entry = location(slot);
    if (entry.module != module || entry.extension != "class" || entry.parent.empty()) continue;
    if (const auto bytes = content(entry)) visit(fmt::format("{}/{}", entry.parent, entry.base), *bytes);
  }
}

}  // namespace hexart::dex
