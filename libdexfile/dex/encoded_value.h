// The values of dex annotations, static fields and call sites.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "libdexfile/dex/dex_tables.h"

namespace hexart::dex {

struct EncodedValue {
  enum class Type : uint8_t {
    i8 = 0x00,
    i16 = 0x02,
    u16 = 0x03,
    i32 = 0x04,
    i64 = 0x06,
    f32 = 0x10,
    f64 = 0x11,
    method_type = 0x15,
    method_handle = 0x16,
    string = 0x17,
    type = 0x18,
    field = 0x19,
    method = 0x1a,
    enum_constant = 0x1b,
    array = 0x1c,
    annotation = 0x1d,
    null = 0x1e,
    boolean = 0x1f,
  };

  uint32_t index() const { return static_cast<uint32_t>(bits); }
  // An annotation's element. A missing one reads as null.
  const EncodedValue& operator[](std::string_view element) const;
  // Likewise for an array's element.
  const EncodedValue& at(size_t position) const;

  Type type = Type::null;
  int64_t bits = 0;            // As in Constant, or an index that is in bounds. An annotation's is its type.
  std::string_view name = {};  // If it is an annotation's element.
  std::vector<EncodedValue> elements = {};  // Of an array or annotation.
};

// Reads an encoded_annotation. A malformed one fails the reader.
EncodedValue read_annotation(const DexTables& dex, ByteReader& reader);
// Reads an encoded_array. Nothing if it is malformed or holds what a Constant cannot.
std::optional<std::vector<Constant>> read_constants(const DexTables& dex, uint32_t offset);

}  // namespace hexart::dex
