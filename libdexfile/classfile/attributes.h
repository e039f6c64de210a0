// The attributes of a class file that describe rather than run.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "libdexfile/class_definition.h"
#include "libdexfile/classfile/constant_pool.h"

namespace hexart::dex {

// Reads a table of attributes, calling `visit(name, body_reader)` for each. A body that fails, fails `reader`.
template <typename Visit>
void for_each_attribute(const ConstantPool& pool, ByteReader& reader, Visit visit) {
  for (uint32_t left = reader.be16(); left > 0 && reader.ok(); --left) {
    const std::string_view name = pool.read_utf8(reader);
    ByteReader body(reader.take(reader.be32()));
    if (reader.ok()) visit(name, body);
    if (!body.ok()) reader.fail();
  }
}

// These read a table of attributes. One that is malformed fails the reader and gives a partial result.
ClassDetails read_class_details(const ConstantPool& pool, ByteReader& reader, uint32_t version);
Annotated read_field_details(const ConstantPool& pool, ByteReader& reader, uint32_t version);
MethodDetails read_method_details(const ConstantPool& pool, ByteReader& reader, uint32_t version);

// Takes the body of RuntimeVisibleAnnotations. Malformed annotations are for reflection to report.
uint16_t read_hints(const ConstantPool& pool, ByteReader reader);

}  // namespace hexart::dex
