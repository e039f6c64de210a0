#include "libdexfile/writer/id_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kFirstVersionWithSpaces = 40;

constexpr bool is_within(char16_t unit, char16_t first, char16_t last) { return first <= unit && unit <= last; }

// The slash parts the names in a class's name, and the JVM's rules have kept it out of any other.
constexpr bool is_plain(char16_t unit) {
  return is_within(unit, 'a', 'z') || is_within(unit, 'A', 'Z') || is_within(unit, '/', '9') || unit == '$' ||
         unit == '_' || unit == '-';
}

constexpr bool is_space(char16_t unit) {
  return unit == ' ' || unit == 0xa0 || is_within(unit, 0x2000, 0x200a) || unit == 0x202f;
}

constexpr bool is_foreign_letter(char16_t unit) {
  return is_within(unit, 0xa1, 0x1fff) || is_within(unit, 0x2010, 0x2027) || is_within(unit, 0x2030, 0xd7ff) ||
         is_within(unit, 0xe000, 0xffef);
}

// By UTF-16 units. That is the order of the bytes, but for NUL, which alone starts with 0xc0.
bool comes_before(std::string_view a, std::string_view b) {
  const auto [left, right] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  if (left == a.end() || right == b.end()) return right != b.end();
  const auto weight = [](char byte) { return byte == '\xc0' ? 0 : static_cast<uint8_t>(byte); };
  return weight(*left) < weight(*right);
}

// Sorts the items, and returns where each one went.
template <typename Item, typename Less = std::less<>>
std::vector<uint32_t> sort_items(std::vector<Item>& items, Less less = {}) {
  std::vector<std::pair<Item, uint32_t>> numbered;
  numbered.reserve(items.size());
  for (Item& item : items) numbered.emplace_back(std::move(item), numbered.size());
  std::sort(numbered.begin(), numbered.end(), [&](const auto& a, const auto& b) { return less(a.first, b.first); });
  std::vector<uint32_t> positions(items.size());
  for (uint32_t position = 0; position < items.size(); ++position) {
    items[position] = std::move(numbered[position].first);
    positions[numbered[position].second] = position;
  }
  return positions;
}

}  // namespace

uint32_t IdTables::intern_text(TextTable& table, std::string_view text) {
  const uint32_t* id = table.find(text);
  return id != nullptr ? *id : table.intern(texts_.emplace_back(text));
}

uint32_t IdTables::string(std::string_view text) { return intern_text(strings_, text); }

uint32_t IdTables::type(std::string_view descriptor) {
  const size_t known = types_.keys().size();
  const uint32_t id = types_.intern(string(descriptor));
  if (id == known) check_name(name_of_descriptor(descriptor.substr(descriptor.find_first_not_of('['))));
  return id;
}

uint32_t IdTables::type_named(std::string_view name) {
  if (name.starts_with('[') ? !is_valid_field_descriptor(name) : !is_valid_class_name(name)) {
    fail(fmt::format("\"{}\" names no class", name));
    return 0;
  }
  return type(name[0] == '[' ? name : descriptor_buffer_.assign("L").append(name).append(";"));
}

uint32_t IdTables::proto(std::string_view descriptor) {
  const uint32_t id = intern_text(proto_descriptors_, descriptor);
  if (id < protos_.size()) return id;
  ProtoItem& item = protos_.emplace_back();
  item.return_type = type(return_type(descriptor));
  for (const std::string_view parameter : Parameters(descriptor)) item.parameters.push_back(type(parameter));
  item.shorty = string(shorty_of(descriptor));
  return id;
}

uint32_t IdTables::field(uint32_t owner, std::string_view name, std::string_view descriptor) {
  return fields_.intern({owner, member_name(name), type(descriptor)});
}

uint32_t IdTables::method(uint32_t owner, std::string_view name, std::string_view descriptor) {
  const bool is_initializer = name == "<init>" || name == "<clinit>";
  return methods_.intern({owner, is_initializer ? string(name) : member_name(name), proto(descriptor)});
}

uint32_t IdTables::member_name(std::string_view name) {
  check_name(name);
  return string(name);
}

// Dex allows far fewer characters in a name than the JVM does.
void IdTables::check_name(std::string_view name) {
  if (std::all_of(name.begin(), name.end(), [](char byte) { return is_plain(static_cast<uint8_t>(byte)); })) return;
  const std::u16string units = to_utf16(name);
  for (size_t i = 0; i < units.size(); ++i) {
    if (is_within(units[i], 0xd800, 0xdbff) && is_within(units[i + 1], 0xdc00, 0xdfff)) {
      ++i;
    } else if (is_space(units[i])) {
      require_version(kFirstVersionWithSpaces);
    } else if (!is_plain(units[i]) && !is_foreign_letter(units[i])) {
      return fail(fmt::format("dex does not allow U+{:04X} in the name \"{}\"", uint32_t{units[i]}, name));
    }
  }
}

void IdTables::fail(std::string cause) {
  if (error_.empty()) error_ = std::move(cause);
}

std::string_view IdTables::overflow() const {
  if (methods_.keys().size() > kMaxIds) return "methods";
  if (fields_.keys().size() > kMaxIds) return "fields";
  if (handles_.keys().size() > kMaxIds) return "method handles";
  // Android keeps the last index of these two to mean none.
  if (types_.keys().size() >= kMaxIds) return "types";
  return protos_.size() >= kMaxIds ? "prototypes" : "";
}

IdTables::Checkpoint IdTables::checkpoint() const {
  return {strings_.keys().size(), types_.keys().size(),   protos_.size(), fields_.keys().size(),
          methods_.keys().size(), handles_.keys().size(), version_};
}

void IdTables::roll_back(const Checkpoint& checkpoint) {
  strings_.truncate(checkpoint.strings);
  types_.truncate(checkpoint.types);
  proto_descriptors_.truncate(checkpoint.protos);
  protos_.resize(checkpoint.protos);
  fields_.truncate(checkpoint.fields);
  methods_.truncate(checkpoint.methods);
  handles_.truncate(checkpoint.handles);
  version_ = checkpoint.version;
  error_.clear();
}

// Each table is sorted by the indices of those before it.
SortedIds IdTables::sort() const {
  SortedIds out{strings_.keys(), types_.keys(), protos_, fields_.keys(), methods_.keys(), handles_.keys(), {}};
  const auto indices = [&](IndexKind kind) -> auto& { return out.indices_by_id[static_cast<size_t>(kind)]; };
  const auto renumber = [&](IndexKind kind, uint32_t& id) { id = out.index(kind, id); };
  const auto sort_members = [&](std::vector<MemberItem>& members, IndexKind type_kind) {
    for (auto& [owner, name, type] : members) {
      renumber(IndexKind::type, owner);
      renumber(IndexKind::string, name);
      renumber(type_kind, type);
    }
    return sort_items(members);
  };

  indices(IndexKind::string) = sort_items(out.strings, [](auto a, auto b) { return comes_before(a, b); });
  for (uint32_t& descriptor : out.types) renumber(IndexKind::string, descriptor);
  indices(IndexKind::type) = sort_items(out.types);
  for (ProtoItem& proto : out.protos) {
    renumber(IndexKind::type, proto.return_type);
    for (uint32_t& parameter : proto.parameters) renumber(IndexKind::type, parameter);
    renumber(IndexKind::string, proto.shorty);
  }
  indices(IndexKind::proto) = sort_items(out.protos);
  indices(IndexKind::field) = sort_members(out.fields, IndexKind::type);
  indices(IndexKind::method) = sort_members(out.methods, IndexKind::proto);
  for (auto& [kind, member] : out.handles) {
    renumber(MethodHandleRef{kind, member}.is_field() ? IndexKind::field : IndexKind::method, member);
  }
  return out;
}

}  // namespace hexart::dex
