// The records and codes of the dex format, for its reader and its writer.
#pragma once

#include <cstdint>
#include <string_view>

#include "libdexfile/pool.h"

namespace hexart::dex {

constexpr uint32_t kNoIndex = UINT32_MAX;
constexpr uint32_t kLittleEndian = 0x12345678;

struct Section {
  uint32_t count, offset;
};

struct DexHeader {
  char magic[4];
  char version[4];
  uint32_t checksum;
  uint8_t signature[20];
  uint32_t file_size, header_size, endian_tag;
  Section link;
  uint32_t map_offset;
  Section strings, types, protos, fields, methods, classes, data;
};

enum class ItemType : uint16_t {
  header,
  string_id,
  type_id,
  proto_id,
  field_id,
  method_id,
  class_def,
  call_site_id,
  method_handle,
  map = 0x1000,
  type_list,
  annotation_set_list,
  annotation_set,
  class_data = 0x2000,
  code,
  string_data,
  debug_info,
  annotation,
  encoded_array,
  annotations_directory,
};

struct MapItem {
  ItemType type;
  uint16_t unused;
  Section section;
};

struct ProtoId {
  uint32_t shorty, return_type, parameters_offset;
};

struct MemberId {
  uint16_t owner;
  uint16_t type;  // A proto index, for a method.
  uint32_t name;
};

struct MethodHandleItem {
  uint16_t type, unused, member, unused_too;
};

// By the type in a method handle item.
inline constexpr HandleKind kHandleKinds[] = {
    HandleKind::put_static,         HandleKind::get_static,     HandleKind::put_field,
    HandleKind::get_field,          HandleKind::invoke_static,  HandleKind::invoke_virtual,
    HandleKind::new_invoke_special, HandleKind::invoke_special, HandleKind::invoke_interface,
};

struct ClassDef {
  uint32_t type, flags, super_type, interfaces_offset, source_file;
  uint32_t annotations_offset, data_offset, static_values_offset;
};

enum DebugOpcode : uint8_t {
  kDebugEnd,
  kDebugAdvancePc,
  kDebugAdvanceLine,
  kDebugStartLocal,
  kDebugStartGenericLocal,
  kDebugEndLocal,
  kDebugRestartLocal,
  kDebugFirstSpecial = 10,  // From here on, each advances both the pc and the line.
};
constexpr int kDebugLineBase = -4;
constexpr int kDebugLineRange = 15;

// Our own class annotation, which other readers ignore. Dex sorts members by name, but programs count on reflection to
// list them as declared. So the elements `fields` and `methods` give each one's position in its class file.
constexpr std::string_view kMemberOrderAnnotation = "Lhexart/annotation/MemberOrder;";

}  // namespace hexart::dex
