#include "libdexfile/writer/dex_layout.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <boost/uuid/detail/sha1.hpp>

#include "libdexfile/descriptor.h"
#include "libdexfile/dex/dex_format.h"
#include "libdexfile/mutf8.h"
#include "libdexfile/writer/byte_writer.h"
#include "libdexfile/writer/code_item.h"

namespace hexart::dex {
namespace {

// Each section refers only to those before it, and the id tables at the front are filled in last.
class Layout {
 public:
  explicit Layout(DexContents& contents) : contents_(contents), ids_(contents.ids.sort()) {}

  Checked<std::vector<uint8_t>> write() && {
    HEXART_TRY(order_classes());
    reserve_tables();
    const uint32_t data_start = out_.position();
    HEXART_TRY(write_code_items());
    write_type_lists();
    write_strings();
    write_class_data();
    write_arrays();
    write_annotations();
    write_annotation_sets();
    write_parameter_lists();
    write_directories();
    write_map();
    if (out_.bytes().size() > UINT32_MAX) return Error{"a dex file would exceed 4 GiB"};
    header_.data = {out_.position() - data_start, data_start};
    fill_tables();
    seal();
    return std::move(out_).take();
  }

 private:
  struct Class {
    ClassItem& item;
    ClassDef definition = {};
    std::vector<uint32_t> code_offsets = {};  // By method.
  };

  // The offsets that one section has made, for a later one to take in the same order.
  class Offsets {
   public:
    void add(uint32_t offset) { offsets_.push_back(offset); }
    uint32_t take() { return offsets_[next_++]; }

   private:
    std::vector<uint32_t> offsets_;
    size_t next_ = 0;
  };

  uint32_t index(IndexKind kind, uint32_t id) const { return id == kNoIndex ? kNoIndex : ids_.index(kind, id); }

  std::string name_of(const ClassItem& item) const {
    return pretty_descriptor(ids_.strings[ids_.types[index(IndexKind::type, item.type)]]);
  }

  // A class comes after those of its supertypes that are in the file.
  Checked<> order_classes() {
    enum class State : uint8_t { waiting, open, placed };
    std::vector<ClassItem*> by_type(ids_.types.size());
    std::vector<State> states(ids_.types.size());
    std::vector<ClassItem*> stack;
    for (ClassItem& item : contents_.classes) by_type[item.type] = &item;
    for (size_t i = contents_.classes.size(); i-- > 0;) stack.push_back(&contents_.classes[i]);
    while (!stack.empty()) {
      ClassItem& item = *stack.back();
      if (states[item.type] != State::waiting) {
        stack.pop_back();
        if (std::exchange(states[item.type], State::placed) == State::open) classes_.push_back({item});
        continue;
      }
      states[item.type] = State::open;
      std::vector<uint32_t> supertypes = item.interfaces;
      if (item.super_type != kNoIndex) supertypes.push_back(item.super_type);
      for (const uint32_t type : supertypes) {
        if (states[type] == State::open) return Error{fmt::format("class {}: it is its own supertype", name_of(item))};
        if (by_type[type] != nullptr) stack.push_back(by_type[type]);
      }
      item.sort_members(ids_);
    }
    return {};
  }

  // Starts an item, and with the first of its type a section. Returns its offset.
  uint32_t start_item(ItemType type, uint32_t alignment) {
    out_.align(alignment);
    if (map_.empty() || map_.back().type != type) {
      map_.push_back({type, 0, {0, out_.position()}});
      shared_.clear();
    }
    ++map_.back().section.count;
    return out_.position();
  }

  // Moves `item_` into the file, unless the section has its like already. Returns its offset.
  uint32_t share_item(ItemType type, uint32_t alignment) {
    std::string bytes(as_text(item_.bytes()));
    item_.clear();
    if (map_.back().type == type) {
      if (const auto found = shared_.find(bytes); found != shared_.end()) return found->second;
    }
    const uint32_t offset = start_item(type, alignment);
    out_.text(bytes);
    shared_.emplace(std::move(bytes), offset);
    return offset;
  }

  Section reserve(ItemType type, size_t count, size_t item_size) {
    if (count == 0) return {};
    map_.push_back({type, 0, {static_cast<uint32_t>(count), out_.position()}});
    out_.zeros(count * item_size);
    return map_.back().section;
  }

  void reserve_tables() {
    reserve(ItemType::header, 1, sizeof(DexHeader));
    header_.strings = reserve(ItemType::string_id, ids_.strings.size(), sizeof(uint32_t));
    header_.types = reserve(ItemType::type_id, ids_.types.size(), sizeof(uint32_t));
    header_.protos = reserve(ItemType::proto_id, ids_.protos.size(), sizeof(ProtoId));
    header_.fields = reserve(ItemType::field_id, ids_.fields.size(), sizeof(MemberId));
    header_.methods = reserve(ItemType::method_id, ids_.methods.size(), sizeof(MemberId));
    header_.classes = reserve(ItemType::class_def, classes_.size(), sizeof(ClassDef));
    call_sites_ = reserve(ItemType::call_site_id, contents_.call_sites.size(), sizeof(uint32_t));
    handles_ = reserve(ItemType::method_handle, ids_.handles.size(), sizeof(MethodHandleItem));
  }

  template <typename Item>
  void fill(Section table, size_t position, const Item& item) {
    out_.overwrite(static_cast<uint32_t>(table.offset + position * sizeof(Item)), item);
  }

  Checked<> write_code_items() {
    ByteWriter debug;
    std::vector<std::pair<uint32_t, uint32_t>> debug_users;  // A code item, and where its part of `debug` starts.
    for (Class& klass : classes_) {
      for (MethodItem& method : klass.item.methods) {
        klass.code_offsets.push_back(method.code ? start_item(ItemType::code, 4) : 0);
        if (!method.code) continue;
        const uint32_t debug_start = debug.position();
        const Checked<> outcome = write_code(std::move(*method.code), ids_, out_, debug);
        if (!outcome.ok()) {
          const std::string_view name = ids_.strings[std::get<1>(ids_.methods[index(IndexKind::method, method.id)])];
          return Error{fmt::format("class {}: method {}: {}", name_of(klass.item), name, outcome.error().message)};
        }
        if (debug.position() != debug_start) debug_users.emplace_back(klass.code_offsets.back(), debug_start);
      }
    }
    for (const auto& [code, start] : debug_users) {
      out_.overwrite(code + kDebugInfoField, start_item(ItemType::debug_info, 1) + start);
    }
    out_.append(debug.bytes());
    return {};
  }

  uint32_t write_type_list(std::span<const uint32_t> types) {
    if (types.empty()) return 0;
    item_.le32(types.size());
    for (const uint32_t type : types) item_.le16(type);
    return share_item(ItemType::type_list, 4);
  }

  void write_type_lists() {
    for (size_t i = 0; i < ids_.protos.size(); ++i) {
      const ProtoItem& proto = ids_.protos[i];
      fill(header_.protos, i, ProtoId{proto.shorty, proto.return_type, write_type_list(proto.parameters)});
    }
    for (Class& klass : classes_) {
      for (uint32_t& type : klass.item.interfaces) type = index(IndexKind::type, type);
      klass.definition.interfaces_offset = write_type_list(klass.item.interfaces);
    }
  }

  void write_strings() {
    for (size_t i = 0; i < ids_.strings.size(); ++i) {
      fill(header_.strings, i, start_item(ItemType::string_data, 1));
      out_.uleb128(utf16_length(ids_.strings[i]));
      out_.text(ids_.strings[i]);
      out_.u8(0);
    }
  }

  template <typename Member>
  void write_counts(const std::vector<Member>& members) {
    const auto direct = static_cast<size_t>(std::ranges::count(members, true, &Member::is_direct));
    out_.uleb128(direct);
    out_.uleb128(members.size() - direct);
  }

  // An index is stored as its distance from the one before in the same list.
  template <typename Member>
  void write_members(const std::vector<Member>& members, IndexKind kind, std::span<const uint32_t> code_offsets) {
    for (size_t i = 0; i < members.size(); ++i) {
      const bool is_first = i == 0 || members[i].is_direct != members[i - 1].is_direct;
      out_.uleb128(index(kind, members[i].id) - (is_first ? 0 : index(kind, members[i - 1].id)));
      out_.uleb128(members[i].flags);
      if (!code_offsets.empty()) out_.uleb128(code_offsets[i]);
    }
  }

  void write_class_data() {
    for (Class& klass : classes_) {
      const ClassItem& item = klass.item;
      if (item.fields.empty() && item.methods.empty()) continue;
      klass.definition.data_offset = start_item(ItemType::class_data, 1);
      write_counts(item.fields);
      write_counts(item.methods);
      write_members(item.fields, IndexKind::field, {});
      write_members(item.methods, IndexKind::method, klass.code_offsets);
    }
  }

  void write_arrays() {
    // Call sites must be in the order of their offsets, so these are not shared.
    for (size_t i = 0; i < contents_.call_sites.size(); ++i) {
      fill(call_sites_, i, start_item(ItemType::encoded_array, 1));
      write_array(contents_.call_sites[i].elements, ids_, out_);
    }
    for (Class& klass : classes_) {
      std::vector<ValueItem> values;
      for (const FieldItem& field : klass.item.fields) {
        if (field.is_direct) values.push_back(field.initial_value);
      }
      const auto is_default = [](const ValueItem& value) {
        return value.bits == 0 && value.type != ValueItem::Type::string;
      };
      while (!values.empty() && is_default(values.back())) values.pop_back();
      if (values.empty()) continue;
      write_array(values, ids_, item_);
      klass.definition.static_values_offset = share_item(ItemType::encoded_array, 1);
    }
  }

  // In the order in which the parameter lists and then the directories take them.
  template <typename Visit>
  void for_each_annotation_set(Visit visit) {
    for (const Class& klass : classes_) {
      for (MethodItem& method : klass.item.methods) std::ranges::for_each(method.parameter_annotations, visit);
    }
    for (const Class& klass : classes_) {
      visit(klass.item.annotations);
      for (FieldItem& field : klass.item.fields) visit(field.annotations);
      for (MethodItem& method : klass.item.methods) visit(method.annotations);
    }
  }

  void write_annotations() {
    for_each_annotation_set([&](AnnotationSetItem& set) {
      std::ranges::sort(set, {}, [&](const AnnotationItem& annotation) {
        return index(IndexKind::type, static_cast<uint32_t>(annotation.value.bits));
      });
      for (const AnnotationItem& annotation : set) {
        item_.u8(static_cast<uint8_t>(annotation.visibility));
        write_annotation(annotation.value, ids_, item_);
        annotations_.add(share_item(ItemType::annotation, 1));
      }
    });
  }

  uint32_t write_offset_list(ItemType type, size_t count, Offsets& offsets) {
    if (count == 0) return 0;
    item_.le32(count);
    for (size_t i = 0; i < count; ++i) item_.le32(offsets.take());
    return share_item(type, 4);
  }

  void write_annotation_sets() {
    for_each_annotation_set([&](const AnnotationSetItem& set) {
      sets_.add(write_offset_list(ItemType::annotation_set, set.size(), annotations_));
    });
  }

  void write_parameter_lists() {
    for (const Class& klass : classes_) {
      for (const MethodItem& method : klass.item.methods) {
        parameter_lists_.add(
            write_offset_list(ItemType::annotation_set_list, method.parameter_annotations.size(), sets_));
      }
    }
  }

  using Directory = std::vector<std::pair<uint32_t, uint32_t>>;  // A member's index, and an offset.

  template <typename Member>
  Directory directory_of(const std::vector<Member>& members, IndexKind kind, Offsets& offsets) const {
    Directory directory;
    for (const Member& member : members) {
      if (const uint32_t offset = offsets.take()) directory.emplace_back(index(kind, member.id), offset);
    }
    std::ranges::sort(directory);
    return directory;
  }

  void write_directories() {
    for (Class& klass : classes_) {
      const uint32_t own = sets_.take();
      const Directory parts[] = {directory_of(klass.item.fields, IndexKind::field, sets_),
                                 directory_of(klass.item.methods, IndexKind::method, sets_),
                                 directory_of(klass.item.methods, IndexKind::method, parameter_lists_)};
      if (own == 0 && std::ranges::all_of(parts, &Directory::empty)) continue;
      item_.le32(own);
      for (const Directory& part : parts) item_.le32(part.size());
      for (const Directory& part : parts) item_.append(std::span(part));
      klass.definition.annotations_offset = share_item(ItemType::annotations_directory, 4);
    }
  }

  void write_map() {
    header_.map_offset = start_item(ItemType::map, 4);
    out_.le32(map_.size());
    out_.append(std::span<const MapItem>(map_));
  }

  void fill_members(Section table, std::span<const MemberItem> members) {
    for (size_t i = 0; i < members.size(); ++i) {
      const auto [owner, name, type] = members[i];
      fill(table, i, MemberId{static_cast<uint16_t>(owner), static_cast<uint16_t>(type), name});
    }
  }

  void fill_tables() {
    for (size_t i = 0; i < ids_.types.size(); ++i) fill(header_.types, i, ids_.types[i]);
    fill_members(header_.fields, ids_.fields);
    fill_members(header_.methods, ids_.methods);
    for (size_t i = 0; i < ids_.handles.size(); ++i) {
      const auto [kind, member] = ids_.handles[i];
      const auto type = static_cast<uint16_t>(std::ranges::find(kHandleKinds, kind) - std::begin(kHandleKinds));
      fill(handles_, i, MethodHandleItem{type, 0, static_cast<uint16_t>(member), 0});
    }
    for (size_t i = 0; i < classes_.size(); ++i) {
      const ClassItem& item = classes_[i].item;
      ClassDef& definition = classes_[i].definition;
      definition.type = index(IndexKind::type, item.type);
      definition.flags = item.flags;
      definition.super_type = index(IndexKind::type, item.super_type);
      definition.source_file = index(IndexKind::string, item.source_file);
      fill(header_.classes, i, definition);
    }
  }

  // The signature covers all that follows it, and the checksum covers the signature too.
  void seal() {
    fmt::format_to(header_.magic, "dex\n");
    fmt::format_to(header_.version, "{:03}", contents_.ids.version());
    header_.file_size = out_.position();
    header_.header_size = sizeof(DexHeader);
    header_.endian_tag = kLittleEndian;
    out_.overwrite(0, header_);

    const std::span<const uint8_t> signed_part = out_.bytes().subspan(offsetof(DexHeader, file_size));
    boost::uuids::detail::sha1 hash;
    boost::uuids::detail::sha1::digest_type digest;
    hash.process_bytes(signed_part.data(), signed_part.size());
    hash.get_digest(digest);
    for (auto& word : digest) word = __builtin_bswap32(word);
    out_.overwrite(offsetof(DexHeader, signature), digest);

    const std::span<const uint8_t> summed = out_.bytes().subspan(offsetof(DexHeader, signature));
    out_.overwrite(offsetof(DexHeader, checksum), libdeflate_adler32(1, summed.data(), summed.size()));
  }

  DexContents& contents_;
  const SortedIds ids_;
  std::vector<Class> classes_;

  ByteWriter out_;
  DexHeader header_{};
  Section call_sites_{}, handles_{};
  std::vector<MapItem> map_;
  ByteWriter item_;
  boost::unordered_flat_map<std::string, uint32_t> shared_;  // The items of the current section.
  Offsets annotations_, sets_, parameter_lists_;
};

}  // namespace

Checked<std::vector<uint8_t>> lay_out(DexContents& contents) { return Layout(contents).write(); }

}  // namespace hexart::dex
