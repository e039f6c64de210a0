// The values of annotations, static fields and call sites, on their way into a dex file.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libdexfile/dex/encoded_value.h"

namespace hexart::dex {

class ByteWriter;
struct SortedIds;

// An EncodedValue that holds ids where that has indices.
struct ValueItem {
  using Type = EncodedValue::Type;

  Type type = Type::null;
  int64_t bits = 0;
  std::vector<ValueItem> elements = {};
  uint32_t name = 0;  // A string, if it is an annotation's element.
};

struct AnnotationItem {
  enum class Visibility : uint8_t { build, runtime, system };

  Visibility visibility;
  ValueItem value;
};
using AnnotationSetItem = std::vector<AnnotationItem>;

// A number of the type with this descriptor letter, cut down as a store would. For a reference type, null.
ValueItem number_value(char type, int64_t bits);

// These write an encoded_array and an encoded_annotation.
void write_array(std::span<const ValueItem> values, const SortedIds& ids, ByteWriter& out);
void write_annotation(const ValueItem& annotation, const SortedIds& ids, ByteWriter& out);

}  // namespace hexart::dex
