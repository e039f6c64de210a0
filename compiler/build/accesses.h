// Where Java's fields and elements, and the VM's records, lie in memory.
#pragma once

#include <cstddef>

#include "compiler/build/environment.h"
#include "compiler/ir/builder.h"
#include "runtime/code/entrypoints.h"
#include "runtime/object.h"

namespace hexart::compiler {

// `letter` starts a descriptor.
constexpr MemoryType memory_type_of(char letter) {
  switch (letter) {
    case 'Z': return MemoryType::U8;
    case 'B': return MemoryType::I8;
    case 'C': return MemoryType::U16;
    case 'S': return MemoryType::I16;
    case 'I': return MemoryType::I32;
    case 'J': return MemoryType::I64;
    case 'F': return MemoryType::F32;
    case 'D': return MemoryType::F64;
    case 'V': return MemoryType::None;
    default: return MemoryType::Ref;
  }
}
constexpr MemoryType memory_type_of(BasicType type) { return memory_type_of(static_cast<char>(type)); }
constexpr Type type_of(char letter) { return value_type(memory_type_of(letter)); }
constexpr Type type_of(BasicType type) { return value_type(memory_type_of(type)); }

constexpr Access element_access(MemoryType element) {
  return {element, static_cast<int32_t>(Array::data_offset(log2_size(element))), array_alias(element), 0,
          static_cast<uint8_t>(log2_size(element))};
}

// From the object, or for a static field from `Environment::static_address`.
inline Access field_access(Environment& environment, const Field* field) {
  Flags flags = field->is_volatile() ? kVolatile : 0;
  if (field->has(flag::kStable | flag::kTrustedFinal)) flags |= kStable;
  return {memory_type_of(field->type), field->is_static() ? 0 : static_cast<int32_t>(field->offset),
          environment.name(field), flags};
}

// A part of one of the VM's records that never changes.
constexpr Access record_access(MemoryType memory, size_t offset, uint8_t shift = 0) {
  return {memory, static_cast<int32_t>(offset), kAliasAny, kImmutable, shift};
}

// One of the VM's own changing words.
constexpr Access vm_access(MemoryType memory, size_t offset) {
  return {memory, static_cast<int32_t>(offset), kAliasVm};
}

// The result has the type that entrypoints.def gives, unless that is an I that stands for a record.
inline Node* call_runtime(Builder& b, RuntimeCall call, Nodes arguments, Node* state, Flags flags = 0,
                          bool gives_record = false) {
  const Type result = gives_record ? Type::Meta : type_of(info_of(call).signature[0]);
  return b.call_runtime(static_cast<uint32_t>(call), result, arguments, state, flags);
}

inline Node* call_leaf(Builder& b, LeafFunction leaf, Nodes arguments, Flags flags = 0) {
  return b.call_leaf(static_cast<uint32_t>(leaf), type_of(info_of(leaf).signature[0]), arguments, flags);
}

}  // namespace hexart::compiler
