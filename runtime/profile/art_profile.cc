#include "runtime/profile/art_profile.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/descriptor.h"
#include "runtime/launch/class_path.h"
#include "runtime/profile/program_classes.h"

namespace hexart {
namespace {

using dex::ByteReader;

constexpr std::string_view kMagic{"pro\0", 4};
constexpr size_t kVersionSize = 4;
// In place of the size of an inline cache.
constexpr uint8_t kMissingTypes = 6, kMegamorphic = 7;
// ART itself refuses an app's profile long before this.
constexpr uint32_t kMaxInflatedSize = 64 << 20;

enum Section : uint32_t { kDexFiles, kExtraDescriptors, kClasses, kMethods, kKnownSections };

Checked<dex::Bytes> inflate(std::span<const uint8_t> deflated, uint32_t size) {
  if (size > kMaxInflatedSize) return Error{"it is implausibly large"};
  std::vector<uint8_t> bytes(size);
  uLongf produced = size;
  if (uncompress(bytes.data(), &produced, deflated.data(), deflated.size()) != Z_OK || produced != size) {
    return Error{"its compressed data is damaged or cut short"};
  }
  return dex::Bytes(std::move(bytes));
}

// A dex file is known by the checksum in its header, or by the CRC-32 of the whole, which an archive has ready.
boost::unordered_flat_map<uint32_t, const dex::DexFile*> dex_files_by_checksum(const ClassPath& class_path) {
  boost::unordered_flat_map<uint32_t, const dex::DexFile*> files;
  for (const auto& entry : class_path.entries()) {
    for (const auto& file : entry->dex_files) {
      files.emplace(file->checksum(), file.get());
      if (entry->archive) {
        const std::string& location = file->location();
        if (const auto* stored = entry->archive->find(location.substr(location.rfind('!') + 1))) {
          files.emplace(stored->crc32, file.get());
        }
      } else if (const Checked<dex::Bytes> bytes = dex::read_file(entry->path); bytes.ok()) {
        files.emplace(static_cast<uint32_t>(crc32_z(0, bytes.value().data(), bytes.value().size())), file.get());
      }
    }
  }
  return files;
}

// What the profile says of one dex file.
struct Part {
  const dex::DexFile* file;  // Null if the program has no such file.
  uint32_t type_count;
  uint32_t method_count;
};

// An index that is out of range fails the reader that it came from.
class ArtProfileReader {
 public:
  ArtProfileReader(const std::string& location, const ClassPath& class_path)
      : location_(location), files_(dex_files_by_checksum(class_path)), classes_({.class_path = &class_path}) {}

  Checked<ImportedProfile> read(std::span<const uint8_t> bytes) && {
    ByteReader in(bytes, kMagic.size());
    const std::string_view version = dex::as_text(in.take(kVersionSize)).substr(0, 3);
    if (version == "010") {
      HEXART_TRY(read_010(in));
    } else if (version == "015") {
      has_sections_ = true;
      HEXART_TRY(read_015(in, bytes));
    } else {
      const bool is_number = version.size() == 3 && version.find_first_not_of("0123456789") == std::string_view::npos;
      return Error{fmt::format("its version is {}, and only 010 and 015 can be read", is_number ? version : "unknown")};
    }
    return std::move(result_);
  }

 private:
  static Checked<> require(bool is_sound, std::string_view what) {
    if (!is_sound) return Error{fmt::format("its {} is malformed or cut short", what)};
    return {};
  }

  Checked<> read_010(ByteReader header) {
    const uint32_t part_count = header.u8();
    const uint32_t inflated_size = header.le32();
    const std::span<const uint8_t> deflated = header.take(header.le32());
    HEXART_TRY(require(header.ok(), "header"));
    const dex::Bytes body = HEXART_TRY(inflate(deflated, inflated_size));

    ByteReader in(body.span());
    std::vector<std::pair<uint32_t, uint32_t>> sizes;
    for (uint32_t i = 0; i < part_count; ++i) {
      const uint32_t key_size = in.le16();
      const uint32_t class_count = in.le16();
      sizes.emplace_back(class_count, in.le32());
      const uint32_t checksum = in.le32();
      const uint32_t method_count = in.le32();
      add_part(dex::as_text(in.take(key_size)), checksum, method_count);
    }
    for (uint32_t i = 0; i < part_count; ++i) {
      const auto [class_count, method_bytes] = sizes[i];
      ByteReader methods(in.take(method_bytes));
      read_hot_methods(methods, parts_[i]);
      HEXART_TRY(require(methods.ok(), "list of methods"));
      read_classes(in, parts_[i], class_count);
      read_bitmaps(in, parts_[i], usage::kStartup | usage::kPostStartup);
    }
    return require(in.ok(), "body");
  }

  Checked<> read_015(ByteReader header, std::span<const uint8_t> bytes) {
    std::array<dex::Bytes, kKnownSections> sections;
    std::array<bool, kKnownSections> is_present{};
    for (uint32_t left = header.le32(); left != 0 && header.ok(); --left) {
      const uint32_t type = header.le32();
      ByteReader at(bytes, header.le32());
      const std::span<const uint8_t> content = at.take(header.le32());
      const uint32_t inflated_size = header.le32();
      if (type >= kKnownSections) continue;
      HEXART_TRY(require(header.ok() && at.ok() && !std::exchange(is_present[type], true), "table of sections"));
      sections[type] = inflated_size == 0 ? dex::Bytes::borrow(content) : HEXART_TRY(inflate(content, inflated_size));
    }
    HEXART_TRY(require(header.ok(), "table of sections"));

    ByteReader in(sections[kDexFiles].span());
    for (uint32_t left = in.le16(); left != 0 && in.ok(); --left) {
      const uint32_t checksum = in.le32();
      in.le32();  // The number of types, which the dex file tells too.
      const uint32_t method_count = in.le32();
      add_part(dex::as_text(in.take(in.le16())), checksum, method_count);
    }
    HEXART_TRY(require(in.ok(), "list of dex files"));

    in = ByteReader(sections[kExtraDescriptors].span());
    for (uint32_t left = in.remaining() == 0 ? 0 : in.le16(); left != 0 && in.ok(); --left) {
      if (!dex::is_valid_field_descriptor(extra_descriptors_.emplace_back(dex::as_text(in.take(in.le16()))))) in.fail();
    }
    HEXART_TRY(require(in.ok(), "list of descriptors"));

    for (in = ByteReader(sections[kClasses].span()); in.remaining() != 0;) {
      const Part part = part_at(in, in.le16());
      read_classes(in, part, in.le16());
    }
    HEXART_TRY(require(in.ok(), "list of classes"));

    for (in = ByteReader(sections[kMethods].span()); in.remaining() != 0;) {
      const Part part = part_at(in, in.le16());
      ByteReader methods(in.take(in.le32()));
      read_bitmaps(methods, part, methods.le16() & ~usage::kHot);
      read_hot_methods(methods, part);
      if (!methods.ok()) in.fail();
    }
    return require(in.ok(), "list of methods");
  }

  void add_part(std::string_view key, uint32_t checksum, uint32_t method_count) {
    const auto found = files_.find(checksum);
    if (found != files_.end() && found->second->bound(dex::IndexKind::method) == method_count) {
      parts_.push_back({found->second, found->second->bound(dex::IndexKind::type), method_count});
      return;
    }
    parts_.push_back({nullptr, 0, method_count});
    result_.unmatched.push_back(
        fmt::format("{}: all rules for {:?}: no dex file has the checksum {:08x}", location_, key, checksum));
  }

  Part part_at(ByteReader& in, uint32_t index) const {
    if (index >= parts_.size()) in.fail();
    return in.ok() ? parts_[index] : Part{};
  }

  // Empty for a primitive type, or one of a dex file that the program lacks.
  std::string_view class_at(ByteReader& in, const Part& part, uint32_t index) const {
    if (part.file == nullptr) return {};
    if (index < part.type_count) {
      const dex::TypeRef type = part.file->type(index);
      return type.is_primitive ? std::string_view() : type.name;
    }
    if (index - part.type_count >= extra_descriptors_.size()) in.fail();
    const std::string_view descriptor = in.ok() ? extra_descriptors_[index - part.type_count] : "";
    return descriptor.size() > 1 ? dex::name_of_descriptor(descriptor) : std::string_view();
  }

  SavedMethod* add_method(ByteReader& in, const Part& part, uint32_t index, uint32_t usage) {
    if (index >= part.method_count) in.fail();
    if (part.file == nullptr || !in.ok()) return nullptr;
    const dex::MethodRef id = part.file->method(index);
    SavedMethod& method = result_.profile.add_method({part.file->type(id.owner).name, id.name, id.descriptor});
    method.usage |= usage;
    return &method;
  }

  void read_classes(ByteReader& in, const Part& part, uint32_t count) {
    for (uint32_t index = 0; count != 0 && in.ok(); --count) {
      index += in.le16();
      if (const std::string_view name = class_at(in, part, index); !name.empty()) result_.profile.add_class(name);
    }
  }

  // For each of `flags` in turn, a bit for every method.
  void read_bitmaps(ByteReader& in, const Part& part, uint32_t flags) {
    const std::span<const uint8_t> bits = in.take((uint64_t{part.method_count} * std::popcount(flags) + 7) / 8);
    if (part.file == nullptr || !in.ok()) return;
    size_t next = 0;
    for (const uint32_t flag : {usage::kStartup, usage::kPostStartup}) {
      for (uint32_t index = 0; (flags & flag) != 0 && index < part.method_count; ++index, ++next) {
        if ((bits[next / 8] >> next % 8 & 1) != 0) add_method(in, part, index, flag);
      }
    }
  }

  void read_hot_methods(ByteReader& in, const Part& part) {
    for (uint32_t index = 0; in.remaining() != 0;) {
      index += in.le16();
      SavedMethod* method = add_method(in, part, index, usage::kHot);
      uint32_t cache_count = in.le16();
      const bool has_caches = method != nullptr && cache_count != 0;
      const std::vector<VirtualCall> calls =
          has_caches ? classes_.calls_of(method->id).calls : std::vector<VirtualCall>();
      for (; cache_count != 0 && in.ok(); --cache_count) {
        const VirtualCall* call = call_at(calls, in.le16());
        InlineCache cache = read_inline_cache(in, part);
        if (call == nullptr) continue;
        cache.declared_type = call->declared_type;
        result_.profile.add_inline_cache(*method, cache);
      }
    }
  }

  InlineCache read_inline_cache(ByteReader& in, const Part& part) const {
    const uint8_t size = in.u8();
    if (size == kMissingTypes || size == kMegamorphic) return {.declared_type = {}, .has_others = true};
    InlineCache cache;
    const auto add = [&](const Part& owner, uint32_t index) {
      const std::string_view name = class_at(in, owner, index);
      cache.has_others |= name.empty();
      if (!name.empty()) cache.receivers.push_back(name);
    };
    for (uint32_t i = 0, index = 0; i < size; ++i) {
      if (has_sections_) {
        add(part, index += in.le16());
        continue;
      }
      // The older version groups classes by their dex file, and stores whole indices.
      const Part owner = part_at(in, in.u8());
      for (uint32_t left = in.u8(); left != 0; --left) add(owner, in.le16());
    }
    return cache;
  }

  const std::string& location_;
  boost::unordered_flat_map<uint32_t, const dex::DexFile*> files_;
  ProgramClasses classes_;
  bool has_sections_ = false;
  std::vector<Part> parts_;
  std::vector<std::string_view> extra_descriptors_;
  ImportedProfile result_;
};

}  // namespace

bool has_art_profile_magic(std::span<const uint8_t> bytes) { return dex::as_text(bytes).starts_with(kMagic); }

Checked<ImportedProfile> read_art_profile(std::span<const uint8_t> bytes, const std::string& location,
                                          const ClassPath& class_path) {
  Checked<ImportedProfile> result = ArtProfileReader(location, class_path).read(bytes);
  if (!result.ok()) return Error{fmt::format("{}: cannot read this ART profile: {}", location, result.error().message)};
  return result;
}

}  // namespace hexart
