#include "libdexfile/dex/dex_tables.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>

#include "libdexfile/base/check.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/dex/dex_class.h"
#include "libdexfile/dex/encoded_value.h"
#include "libdexfile/mutf8.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kContainerVersion = 41;
constexpr uint32_t kHeaderSize = sizeof(DexHeader);
constexpr uint32_t kContainerHeaderSize = 0x78;
constexpr uint32_t kChecksumEnd = 12;
constexpr size_t kDescriptorGrowth = 16;

// Zero if it is none that Android has defined.
uint32_t parse_version(const DexHeader& header) {
  for (const uint32_t version : {35, 37, 38, 39, 40, 41}) {
    const char digits[] = {'0', static_cast<char>('0' + version / 10), static_cast<char>('0' + version % 10), '\0'};
    if (std::equal(header.version, header.version + 4, digits)) return version;
  }
  return 0;
}

}  // namespace

// Finds the tables, and checks what they hold.
class DexTables::Checker {
 public:
  explicit Checker(DexTables& dex) : dex_(dex), bytes_(dex.bytes_.span()) {}

  Checked<> find_tables(size_t header_offset) {
    dex_.header_offset_ = header_offset;
    const DexHeader header = HEXART_TRY(read_header(header_offset));
    HEXART_TRY(locate(dex_.strings_, header.strings, "string"));
    HEXART_TRY(locate(dex_.types_, header.types, "type"));
    HEXART_TRY(locate(dex_.protos_, header.protos, "prototype"));
    HEXART_TRY(locate(dex_.fields_, header.fields, "field"));
    HEXART_TRY(locate(dex_.methods_, header.methods, "method"));
    HEXART_TRY(locate(dex_.classes_, header.classes, "class"));
    dex_.descriptors_.resize(dex_.protos_.size());
    return read_map(header.map_offset);
  }

  Checked<> check(size_t header_offset) {
    const DexHeader header = HEXART_TRY(read_header(header_offset));
    if (libdeflate_adler32(1, &bytes_[header_offset + kChecksumEnd], header.file_size - kChecksumEnd) !=
        header.checksum) {
      return Error{"bad checksum: the dex file is corrupt"};
    }
    HEXART_TRY(find_tables(header_offset));
    roles_.resize(dex_.strings_.size());
    HEXART_TRY(check_each(dex_.strings_.size(), "string", &Checker::is_valid_string));
    HEXART_TRY(check_each(dex_.types_.size(), "type", &Checker::is_valid_type));
    HEXART_TRY(check_each(dex_.protos_.size(), "prototype", &Checker::is_valid_proto));
    HEXART_TRY(check_each(dex_.fields_.size(), "field reference", &Checker::is_valid_field));
    HEXART_TRY(check_each(dex_.methods_.size(), "method reference", &Checker::is_valid_method));
    HEXART_TRY(check_each(dex_.method_handles_.size(), "method handle", &Checker::is_valid_handle));
    HEXART_TRY(check_each(dex_.call_sites_.size(), "call site", &Checker::is_valid_call_site));
    return check_each(dex_.classes_.size(), "class definition", &Checker::is_valid_class);
  }

 private:
  enum Role : uint8_t { kType = 1, kFieldName = 2, kMethodName = 4 };

  Checked<DexHeader> read_header(size_t offset) {
    ByteReader reader(bytes_, offset);
    const size_t available = reader.remaining();
    if (!has_dex_magic(bytes_.subspan(offset))) return Error{"not a dex file"};
    const auto header = reader.little<DexHeader>();
    if (!reader.ok()) return Error{"truncated: the dex header is incomplete"};
    dex_.version_ = parse_version(header);
    dex_.checksum_ = header.checksum;
    if (dex_.version_ == 0) return Error{"unsupported dex version: only 035 and 037 to 041 are known"};
    if (header.endian_tag != kLittleEndian) return Error{"the dex file is not little-endian"};
    if (header.file_size > available) {
      return Error{
          fmt::format("truncated: the header promises {} bytes, but there are {}", header.file_size, available)};
    }
    const bool is_container = dex_.version_ >= kContainerVersion;
    if (header.header_size != (is_container ? kContainerHeaderSize : kHeaderSize) ||
        header.file_size < header.header_size) {
      return Error{"bad header size"};
    }
    if (is_container) {
      const uint32_t container_size = reader.le32();
      if (container_size > bytes_.size()) return Error{"truncated: the dex container is incomplete"};
      if (reader.le32() != offset) return Error{"bad header offset"};
      if (offset + header.file_size < container_size) dex_.next_header_ = offset + header.file_size;
    }
    return header;
  }

  template <typename Item>
  Checked<> locate(std::span<const Item>& table, Section section, std::string_view name) const {
    if (section.count == 0) return {};
    const std::span<const uint8_t> data =
        ByteReader(bytes_, section.offset).take(uint64_t{section.count} * sizeof(Item));
    if (data.empty() || section.offset % 4 != 0) {
      return Error{fmt::format("the {} table is misaligned or out of bounds", name)};
    }
    table = {reinterpret_cast<const Item*>(data.data()), section.count};
    return {};
  }

  Checked<> read_map(uint32_t offset) {
    ByteReader reader(bytes_, offset);
    std::span<const MapItem> items;
    HEXART_TRY(locate(items, {reader.le32(), offset + 4}, "map"));
    if (items.empty()) return Error{"the map is missing"};
    for (const MapItem& item : items) {
      if (item.type == ItemType::call_site_id) HEXART_TRY(locate(dex_.call_sites_, item.section, "call site"));
      if (item.type == ItemType::method_handle) HEXART_TRY(locate(dex_.method_handles_, item.section, "method handle"));
    }
    return {};
  }

  Checked<> check_each(size_t count, std::string_view name, bool (Checker::*is_valid)(uint32_t)) {
    budget_ = bytes_.size();
    for (uint32_t index = 0; index < count; ++index) {
      if (!(this->*is_valid)(index)) return Error{fmt::format("{} {} is malformed", name, index)};
    }
    return {};
  }

  // Items that overlap could make a small file take quadratic time.
  bool spend(size_t amount) {
    if (amount > budget_) return false;
    budget_ -= amount;
    return true;
  }

  bool is_valid_string(uint32_t index) {
    ByteReader reader(bytes_, dex_.strings_[index]);
    const uint32_t length = reader.uleb128();
    const std::string_view rest = as_text(reader.take(reader.remaining()));
    const std::string_view text = rest.substr(0, rest.find('\0'));
    return text.size() < rest.size() && spend(text.size()) && is_valid_mutf8(text) && utf16_length(text) == length;
  }

  static bool suits(std::string_view text, Role role) {
    if (text.size() > UINT16_MAX) return false;
    if (role == kType) return text == "V" || is_valid_field_descriptor(text);
    return role == kFieldName ? is_valid_field_name(text) : is_valid_method_name(text);
  }

  bool is_text(uint32_t index, Role role) {
    if (index >= roles_.size() || ((roles_[index] & role) == 0 && !suits(dex_.string(index), role))) return false;
    roles_[index] |= role;
    return true;
  }

  bool is_value_type(uint32_t index) const {
    return index < dex_.types_.size() && dex_.type_descriptor(index)[0] != 'V';
  }

  bool is_valid_type(uint32_t index) { return is_text(dex_.types_[index], kType); }

  bool is_valid_proto(uint32_t index) {
    const ProtoId& proto = dex_.protos_[index];
    const std::optional<std::span<const uint16_t>> parameters = dex_.type_list(proto.parameters_offset);
    if (proto.shorty >= dex_.strings_.size() || proto.return_type >= dex_.types_.size() || !parameters ||
        parameters->size() > UINT8_MAX) {
      return false;
    }
    size_t length = dex_.type_descriptor(proto.return_type).size() + 2;
    for (const uint16_t type : *parameters) {
      if (!is_value_type(type)) return false;
      length += dex_.type_descriptor(type).size();
    }
    // It will be spelled out, which may take far more room than it does in the file.
    return length <= UINT16_MAX && spend(length / kDescriptorGrowth);
  }

  bool is_valid_field(uint32_t index) {
    const MemberId& id = dex_.fields_[index];
    return dex_.is_class_type(id.owner) && is_value_type(id.type) && is_text(id.name, kFieldName);
  }

  bool is_valid_method(uint32_t index) {
    const MemberId& id = dex_.methods_[index];
    return id.owner < dex_.types_.size() && !dex_.type(id.owner).is_primitive && id.type < dex_.protos_.size() &&
           is_text(id.name, kMethodName);
  }

  bool is_valid_handle(uint32_t index) {
    if (dex_.method_handles_[index].type >= std::size(kHandleKinds)) return false;
    const MethodHandleRef handle = dex_.method_handle(index);
    if (handle.is_field()) return handle.member < dex_.fields_.size();
    if (handle.member >= dex_.methods_.size()) return false;
    const std::string_view name = dex_.string(dex_.methods_[handle.member].name);
    return handle.kind == HandleKind::new_invoke_special ? name == "<init>" : name[0] != '<';
  }

  bool is_valid_call_site(uint32_t index) {
    const std::optional<BootstrapCall> call = dex_.read_call_site(index);
    return call && spend(call->arguments.size());
  }

  bool is_valid_class(uint32_t number) { return dex_.is_class_type(dex_.classes_[number].type); }

  DexTables& dex_;
  const std::span<const uint8_t> bytes_;
  std::vector<uint8_t> roles_;  // That each string is known to suit.
  size_t budget_ = 0;
};

Checked<std::unique_ptr<DexTables>> DexTables::open(Bytes bytes, size_t header_offset, std::string location) {
  auto dex = std::make_unique<DexTables>(std::move(bytes), std::move(location));
  const Checked<> outcome = Checker(*dex).check(header_offset);
  if (!outcome.ok()) return Error{fmt::format("{}: {}", dex->location(), outcome.error().message)};
  return dex;
}

Checked<std::unique_ptr<DexTables>> DexTables::reopen(Bytes bytes, size_t header_offset, std::string location) {
  auto dex = std::make_unique<DexTables>(std::move(bytes), std::move(location));
  HEXART_TRY(Checker(*dex).find_tables(header_offset));
  return dex;
}

std::optional<std::span<const uint16_t>> DexTables::type_list(uint32_t offset) const {
  if (offset == 0) return std::span<const uint16_t>();
  ByteReader reader = reader_at(offset);
  const std::span<const uint8_t> data = reader.take(uint64_t{2} * reader.le32());
  if (!reader.ok() || offset % 4 != 0) return std::nullopt;
  const std::span list(reinterpret_cast<const uint16_t*>(data.data()), data.size() / 2);
  if (std::any_of(list.begin(), list.end(), [&](size_t type) { return type >= types_.size(); })) return std::nullopt;
  return list;
}

std::optional<uint32_t> DexTables::find_class(std::string_view name) const {
  std::call_once(classes_indexed_, [this] {
    class_numbers_.reserve(classes_.size());
    // As on Android, the first of two classes with one name wins.
    for (uint32_t number = 0; number < class_count(); ++number) class_numbers_.try_emplace(class_name(number), number);
  });
  const auto found = class_numbers_.find(name);
  return found == class_numbers_.end() ? std::nullopt : std::optional(found->second);
}

Checked<std::unique_ptr<ClassDefinition>> DexTables::define_class(uint32_t number) const {
  Checked<std::unique_ptr<ClassDefinition>> definition = read_dex_class(*this, classes_[number]);
  if (definition.ok()) return definition;
  return Error{fmt::format("{}: class {}: {}", location_, class_name(number), definition.error().message)};
}

uint32_t DexTables::bound(IndexKind kind) const {
  switch (kind) {
    case IndexKind::string: return static_cast<uint32_t>(strings_.size());
    case IndexKind::type: return static_cast<uint32_t>(types_.size());
    case IndexKind::field: return static_cast<uint32_t>(fields_.size());
    case IndexKind::method: return static_cast<uint32_t>(methods_.size());
    case IndexKind::proto: return static_cast<uint32_t>(protos_.size());
    case IndexKind::method_handle: return static_cast<uint32_t>(method_handles_.size());
    case IndexKind::call_site: return static_cast<uint32_t>(call_sites_.size());
    default: return 0;
  }
}

std::string_view DexTables::string(uint32_t index) const {
  ByteReader reader = reader_at(strings_[index]);
  const uint32_t units = reader.uleb128();
  const auto* text = reinterpret_cast<const char*>(reader.position());
  // Each UTF-16 unit takes at least a byte, and in ASCII exactly one.
  return {text, text[units] == '\0' ? units : units + std::strlen(text + units)};
}

TypeRef DexTables::type(uint32_t index) const {
  const std::string_view descriptor = type_descriptor(index);
  return {name_of_descriptor(descriptor), descriptor.size() == 1};
}

FieldRef DexTables::field(uint32_t index) const {
  const MemberId& id = fields_[index];
  return {id.owner, string(id.name), type_descriptor(id.type)};
}

MethodRef DexTables::method(uint32_t index) const {
  const MemberId& id = methods_[index];
  return {id.owner, string(id.name), proto(id.type), OwnerKind::unknown};
}

std::string_view DexTables::proto(uint32_t index) const {
  const std::lock_guard lock(descriptors_mutex_);
  if (descriptors_[index] == nullptr) {
    const std::span<const uint16_t> parameters = *type_list(protos_[index].parameters_offset);
    std::string descriptor = "(";
    for (const uint16_t parameter : parameters) descriptor += type_descriptor(parameter);
    descriptor += ')';
    descriptor += type_descriptor(protos_[index].return_type);
    descriptors_[index] = std::make_unique<const std::string>(std::move(descriptor));
  }
  return *descriptors_[index];
}

MethodHandleRef DexTables::method_handle(uint32_t index) const {
  return {kHandleKinds[method_handles_[index].type], method_handles_[index].member};
}

BootstrapCall DexTables::dynamic(uint32_t) const { HEXART_UNREACHABLE(); }

std::optional<BootstrapCall> DexTables::read_call_site(uint32_t index) const {
  using Kind = Constant::Kind;
  std::optional<std::vector<Constant>> values = read_constants(*this, call_sites_[index]);
  if (!values || values->size() < 3) return std::nullopt;
  const Constant bootstrap = (*values)[0];
  const Constant name = (*values)[1];
  const Constant type = (*values)[2];
  if (bootstrap.kind != Kind::method_handle || name.kind != Kind::string || type.kind != Kind::method_type) {
    return std::nullopt;
  }
  values->erase(values->begin(), values->begin() + 3);
  return BootstrapCall{bootstrap.index(), string(name.index()), proto(type.index()), type.index(), std::move(*values)};
}

}  // namespace hexart::dex
