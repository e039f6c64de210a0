#include "libdexfile/writer/value.h"

#include <algorithm>
#include <bit>
#include <boost/container/small_vector.hpp>

#include "libdexfile/writer/byte_writer.h"
#include "libdexfile/writer/id_tables.h"

namespace hexart::dex {
namespace {

using Type = ValueItem::Type;

void write_value(const ValueItem& value, const SortedIds& ids, ByteWriter& out) {
  const auto bits = static_cast<uint64_t>(value.bits);
  const auto header = [&](uint64_t argument) { out.u8(static_cast<uint8_t>(value.type) | argument << 5); };
  const auto low_bytes = [&](uint64_t data, uint64_t bit_count) {
    const int size = std::max(1, static_cast<int>(bit_count + 7) / 8);
    header(size - 1);
    out.little(data, size);
  };
  const auto unsigned_number = [&](uint64_t data) { low_bytes(data, std::bit_width(data)); };
  const auto index = [&](IndexKind kind) { unsigned_number(ids.index(kind, static_cast<uint32_t>(bits))); };
  // It is the low bytes that a floating-point number may leave out.
  const auto high_bytes = [&](int width) {
    const int skipped = std::min(std::countr_zero(bits) / 8 * 8, width - 8);
    low_bytes(bits >> skipped, width - skipped);
  };

  switch (value.type) {
    case Type::i8:
    case Type::i16:
    case Type::i32:
    case Type::i64: return low_bytes(bits, std::bit_width(value.bits < 0 ? ~bits : bits) + 1);
    case Type::u16: return unsigned_number(bits);
    case Type::f32: return high_bytes(32);
    case Type::f64: return high_bytes(64);
    case Type::method_type: return index(IndexKind::proto);
    case Type::method_handle: return index(IndexKind::method_handle);
    case Type::string: return index(IndexKind::string);
    case Type::type: return index(IndexKind::type);
    case Type::field:
    case Type::enum_constant: return index(IndexKind::field);
    case Type::method: return index(IndexKind::method);
    case Type::array: header(0); return write_array(value.elements, ids, out);
    case Type::annotation: header(0); return write_annotation(value, ids, out);
    case Type::null:
    case Type::boolean: return header(bits);
  }
}

}  // namespace

ValueItem number_value(char type, int64_t bits) {
  switch (type) {
    case 'Z': return {Type::boolean, bits & 1};
    case 'B': return {Type::i8, static_cast<int8_t>(bits)};
    case 'C': return {Type::u16, static_cast<uint16_t>(bits)};
    case 'S': return {Type::i16, static_cast<int16_t>(bits)};
    case 'I': return {Type::i32, bits};
    case 'J': return {Type::i64, bits};
    case 'F': return {Type::f32, bits};
    case 'D': return {Type::f64, bits};
    default: return {};
  }
}

void write_array(std::span<const ValueItem> values, const SortedIds& ids, ByteWriter& out) {
  out.uleb128(values.size());
  for (const ValueItem& value : values) write_value(value, ids, out);
}

void write_annotation(const ValueItem& annotation, const SortedIds& ids, ByteWriter& out) {
  boost::container::small_vector<std::pair<uint32_t, const ValueItem*>, 8> by_name;
  for (const ValueItem& element : annotation.elements) {
    by_name.emplace_back(ids.index(IndexKind::string, element.name), &element);
  }
  std::sort(by_name.begin(), by_name.end());
  out.uleb128(ids.index(IndexKind::type, static_cast<uint32_t>(annotation.bits)));
  out.uleb128(by_name.size());
  for (const auto& [name, element] : by_name) {
    out.uleb128(name);
    write_value(*element, ids, out);
  }
}

}  // namespace hexart::dex
