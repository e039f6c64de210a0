#include "runtime/profile/profile_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/archive/input_file.h"
#include "runtime/profile/atomic_file.h"
#include "runtime/profile/profile_writer.h"

namespace hexart {
namespace {

using dex::ByteReader;
using profile_format::kMagic;
using profile_format::Section;

constexpr uint32_t kMaxNameLength = 0xffff;
constexpr uint32_t kMaxPc = (1U << 29) - 1;

// The version and the sections, if the checksum holds.
std::optional<ByteReader> open_envelope(std::span<const uint8_t> bytes) {
  if (bytes.size() < kMagic.size() + sizeof(uint32_t) + sizeof(uint64_t)) return std::nullopt;
  const std::span<const uint8_t> covered = bytes.first(bytes.size() - sizeof(uint64_t));
  if (profile_format::checksum(covered) != ByteReader(bytes, covered.size()).le64()) return std::nullopt;
  return ByteReader(covered, kMagic.size());
}

class Decoder {
 public:
  bool read_section(Section section, std::span<const uint8_t> bytes) {
    in_ = ByteReader(bytes);
    while (in_.remaining() != 0) {
      switch (section) {
        case Section::names: read_name(); break;
        case Section::classes: profile_.add_class(name()); break;
        case Section::methods: read_method(); break;
        case Section::failures: read_failure(); break;
        case Section::inline_caches: read_inline_cache(); break;
        case Section::extended_classes: profile_.add_extended_class(name()); break;
        case Section::defined_classes: read_defined_class(); break;
        case Section::defined_dex_files: read_defined_dex_file(); break;
        default: return true;  // A later release added it.
      }
    }
    return in_.ok();
  }

  SavedProfile finish() && {
    for (const MethodName& id : methods_with_failures_) {
      std::vector<SavedFailure>& failures = profile_.add_method(id).failures;
      std::sort(failures.begin(), failures.end());
      failures.erase(std::unique(failures.begin(), failures.end()), failures.end());
    }
    return std::move(profile_);
  }

 private:
  uint32_t number_up_to(size_t limit) {
    const uint32_t number = in_.uleb128();
    if (number > limit) in_.fail();
    return in_.ok() ? number : 0;
  }
  // Each item takes at least a byte.
  uint32_t item_count() { return number_up_to(in_.remaining()); }

  template <typename T>
  T one_of(const std::vector<T>& items) {
    const uint32_t index = in_.uleb128();
    if (index >= items.size()) in_.fail();
    return in_.ok() ? items[index] : T{};
  }
  std::string_view name() { return one_of(names_); }

  void read_name() { names_.push_back(profile_.intern(dex::as_text(in_.take(number_up_to(kMaxNameLength))))); }

  std::vector<uint32_t> sorted_indices() {
    std::vector<uint32_t> indices(item_count());
    uint32_t previous = 0;
    for (uint32_t& index : indices) index = previous += number_up_to(UINT32_MAX - previous);
    return indices;
  }

  std::vector<uint8_t> counted_bytes() {
    const std::span<const uint8_t> bytes = in_.take(item_count());
    return {bytes.begin(), bytes.end()};
  }

  void read_defined_class() {
    profile_.add_defined_class({std::string(dex::as_text(in_.take(number_up_to(kMaxNameLength)))), in_.uleb128(),
                                in_.uleb128(), in_.uleb128() != 0, sorted_indices(), sorted_indices(),
                                counted_bytes()});
  }

  void read_defined_dex_file() {
    profile_.add_defined_dex_file({in_.uleb128(), in_.uleb128(), sorted_indices(), counted_bytes()});
  }

  void read_method() {
    const MethodName id{name(), name(), name()};
    methods_.push_back(id);
    SavedMethod& method = profile_.add_method(id);
    // Two loaders may each have had a class of that name; the later record stands.
    method.sites.clear();
    method.usage = in_.uleb128();
    method.code_hash = in_.uleb128();
    method.invocations = in_.uleb128();
    method.back_edges = in_.uleb128();
    uint32_t next_pc = 0;
    while (const uint32_t head = in_.uleb128()) {
      next_pc += head >> 2;
      if (head >> 2 == 0 || next_pc > kMaxPc) return in_.fail();
      method.sites.push_back(read_site(next_pc - 1, static_cast<SiteKind>(head & 3)));
    }
  }

  SavedSite read_site(uint32_t pc, SiteKind kind) {
    SavedSite site{pc, kind, {}};
    site.counts.resize(kind == SiteKind::switch_cases ? item_count() : kind == SiteKind::calls ? 1 : 2);
    for (uint32_t& count : site.counts) count = in_.uleb128();
    if (kind == SiteKind::types) site.receivers.resize(item_count());
    for (SavedReceiver& receiver : site.receivers) receiver = {name(), in_.uleb128()};
    return site;
  }

  void read_failure() {
    SavedMethod& method = profile_.add_method(one_of(methods_));
    const uint32_t pc = number_up_to(kMaxPc);
    const std::optional<Speculation> speculation = speculation_named(name());
    if (!speculation) return;
    if (method.failures.empty()) methods_with_failures_.push_back(method.id);
    method.failures.push_back({pc, *speculation});
  }

  void read_inline_cache() {
    SavedMethod& method = profile_.add_method(one_of(methods_));
    InlineCache cache{.declared_type = name(), .has_others = in_.uleb128() != 0};
    cache.receivers.resize(item_count());
    for (std::string_view& receiver : cache.receivers) receiver = name();
    profile_.add_inline_cache(method, cache);
  }

  ByteReader in_{{}};
  SavedProfile profile_;
  std::vector<std::string_view> names_;
  std::vector<MethodName> methods_;
  std::vector<MethodName> methods_with_failures_;
};

}  // namespace

bool has_profile_magic(std::span<const uint8_t> bytes) { return dex::as_text(bytes).starts_with(kMagic); }

bool is_from_later_release(std::span<const uint8_t> bytes) {
  std::optional<ByteReader> in = open_envelope(bytes);
  return in && in->le32() > profile_format::kVersion;
}

std::vector<uint8_t> encode_profile(const SavedProfile& profile) {
  ProfileWriter out(profile.methods().size());
  for (const std::string_view name : profile.classes()) out.add_class(out.name(name));
  for (const std::string_view name : profile.extended_classes()) out.add_extended_class(out.name(name));
  for (const DefinedClass& defined : profile.defined_classes().all()) out.add_defined_class(defined);
  for (const auto& [hash, file] : profile.defined_classes().dex_files()) out.add_defined_dex_file(file);
  std::vector<ProfileWriter::Receiver> receivers;
  for (const SavedMethod& method : profile.methods()) {
    out.begin_method({out.name(method.id.holder), out.name(method.id.name), out.name(method.id.descriptor),
                      method.usage, method.code_hash, method.invocations, method.back_edges});
    for (const SavedSite& site : method.sites) {
      receivers.clear();
      for (const SavedReceiver& each : site.receivers) receivers.push_back({out.name(each.name), each.count});
      out.add_site(site.pc, site.kind, {site.counts.data(), site.counts.size()}, receivers);
    }
    for (const SavedFailure& failure : method.failures) out.add_failure(failure.pc, failure.speculation);
    for (const InlineCache& cache : method.inline_caches) out.add_inline_cache(cache);
    out.end_method();
  }
  return out.finish();
}

Checked<SavedProfile> decode_profile(std::span<const uint8_t> bytes) {
  if (!has_profile_magic(bytes)) return Error{"not a hexart profile"};
  std::optional<ByteReader> in = open_envelope(bytes);
  if (!in) return Error{"the profile is damaged or cut short: its checksum is wrong"};
  if (const uint32_t version = in->le32(); version != profile_format::kVersion) {
    return Error{fmt::format("the profile has version {}; this hexart reads {}", version, profile_format::kVersion)};
  }
  Decoder decoder;
  while (in->remaining() != 0) {
    const uint32_t section = in->le32();
    const std::span<const uint8_t> content = in->take(in->le32());
    if (!in->ok() || !decoder.read_section(static_cast<Section>(section), content)) {
      return Error{fmt::format("section {} of the profile is malformed", section)};
    }
  }
  return std::move(decoder).finish();
}

Checked<SavedProfile> read_profile_file(const std::string& path) {
  Checked<SavedProfile> profile = decode_profile(HEXART_TRY(dex::read_file(path)).span());
  if (!profile.ok()) return Error{fmt::format("{}: {}", path, profile.error().message)};
  return profile;
}

Checked<> write_profile_file(const std::string& path, const SavedProfile& profile) {
  return write_atomically(path, encode_profile(profile), Durability::on_disk);
}

}  // namespace hexart
