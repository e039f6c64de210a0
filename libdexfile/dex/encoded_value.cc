#include "libdexfile/dex/encoded_value.h"

#include <algorithm>

#include "libdexfile/limits.h"

namespace hexart::dex {
namespace {

using Type = EncodedValue::Type;

const EncodedValue& null_value() {
  static const EncodedValue value;
  return value;
}

class ValueReader {
 public:
  ValueReader(const DexTables& dex, ByteReader& reader) : dex_(dex), reader_(reader) {}

  EncodedValue read_value(int depth) {
    const uint8_t header = reader_.u8();
    const Type type{static_cast<uint8_t>(header & 0x1f)};
    const uint32_t size = (header >> 5) + 1;
    switch (type) {
      case Type::i8: return {type, read_signed(size, 1)};
      case Type::i16: return {type, read_signed(size, 2)};
      case Type::i32: return {type, read_signed(size, 4)};
      case Type::i64: return {type, read_signed(size, 8)};
      case Type::u16: return {type, read_bits(size, 2)};
      // These leave out their low bytes.
      case Type::f32: return {type, read_bits(size, 4) << (8 * (4 - std::min(size, 4U)))};
      case Type::f64: return {type, read_bits(size, 8) << (8 * (8 - size))};
      case Type::method_type: return {type, checked(IndexKind::proto, read_bits(size, 4))};
      case Type::method_handle: return {type, checked(IndexKind::method_handle, read_bits(size, 4))};
      case Type::string: return {type, checked(IndexKind::string, read_bits(size, 4))};
      case Type::type: return {type, checked(IndexKind::type, read_bits(size, 4))};
      case Type::field:
      case Type::enum_constant: return {type, checked(IndexKind::field, read_bits(size, 4))};
      case Type::method: return {type, checked(IndexKind::method, read_bits(size, 4))};
      case Type::array:
      case Type::annotation: return read_compound(type, depth + 1);
      case Type::null: return {};
      case Type::boolean: return {type, size > 1 ? 1 : 0};
    }
    reader_.fail();
    return {};
  }

  EncodedValue read_compound(Type type, int depth) {
    EncodedValue compound{type};
    if (depth > kMaxAnnotationDepth) reader_.fail();
    if (type == Type::annotation) compound.bits = checked(IndexKind::type, reader_.uleb128());
    for (uint32_t left = reader_.uleb128(); left > 0 && reader_.ok(); --left) {
      std::string_view name;
      if (type == Type::annotation) {
        const uint32_t index = checked(IndexKind::string, reader_.uleb128());
        if (reader_.ok()) name = dex_.string(index);
      }
      compound.elements.emplace_back(read_value(depth)).name = name;
    }
    return compound;
  }

 private:
  int64_t read_bits(uint32_t size, uint32_t max_size) {
    if (size > max_size) reader_.fail();
    uint64_t bits = 0;
    for (uint32_t i = 0; i < size; ++i) bits |= uint64_t{reader_.u8()} << (8 * i);
    return static_cast<int64_t>(bits);
  }

  int64_t read_signed(uint32_t size, uint32_t max_size) {
    const uint32_t spare = 64 - 8 * size;
    return read_bits(size, max_size) << spare >> spare;
  }

  uint32_t checked(IndexKind kind, int64_t index) {
    if (index >= dex_.bound(kind)) reader_.fail();
    return static_cast<uint32_t>(index);
  }

  const DexTables& dex_;
  ByteReader& reader_;
};

std::optional<Constant::Kind> constant_kind(Type type) {
  using Kind = Constant::Kind;
  switch (type) {
    case Type::boolean: return Kind::boolean;
    case Type::i8: return Kind::i8;
    case Type::u16: return Kind::u16;
    case Type::i16: return Kind::i16;
    case Type::i32: return Kind::i32;
    case Type::i64: return Kind::i64;
    case Type::f32: return Kind::f32;
    case Type::f64: return Kind::f64;
    case Type::null: return Kind::null;
    case Type::string: return Kind::string;
    case Type::type: return Kind::type;
    case Type::method_type: return Kind::method_type;
    case Type::method_handle: return Kind::method_handle;
    default: return std::nullopt;
  }
}

}  // namespace

const EncodedValue& EncodedValue::operator[](std::string_view element) const {
  const auto found = std::find_if(elements.begin(), elements.end(), [&](const auto& e) { return e.name == element; });
  return found == elements.end() ? null_value() : *found;
}

const EncodedValue& EncodedValue::at(size_t position) const {
  return position < elements.size() ? elements[position] : null_value();
}

EncodedValue read_annotation(const DexTables& dex, ByteReader& reader) {
  return ValueReader(dex, reader).read_compound(Type::annotation, 0);
}

std::optional<std::vector<Constant>> read_constants(const DexTables& dex, uint32_t offset) {
  ByteReader reader = dex.reader_at(offset);
  std::vector<Constant> constants;
  for (uint32_t left = reader.uleb128(); left > 0 && reader.ok(); --left) {
    const EncodedValue value = ValueReader(dex, reader).read_value(0);
    const std::optional<Constant::Kind> kind = constant_kind(value.type);
    if (!kind) return std::nullopt;
    constants.push_back({*kind, value.bits});
  }
  if (!reader.ok()) return std::nullopt;
  return constants;
}

}  // namespace hexart::dex
