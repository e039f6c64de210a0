// Boxing, unboxing and widening of primitive values.
#pragma once

#include "runtime/jdk/known.h"

namespace hexart {

// Integer for `int32`, and so on. `type` is neither `reference` nor `none`.
const KnownClass& box_class(BasicType type);
std::string_view box_class_name(BasicType type);
// The primitive type that a class boxes, else `reference`.
BasicType boxed_type(const Class* klass);

// Whether the types are equal, or a widening primitive conversion leads from one to the other.
bool can_widen(BasicType from, BasicType to);
// Throws IllegalArgumentException unless `can_widen`.
Result<Value> widen(Thread& self, Value value, BasicType from, BasicType to);

// A new box. A reference stays as it is, and `none` gives null.
Result<Object*> box(Thread& self, BasicType type, Value value);
// Unboxes and widens to a primitive type, or throws IllegalArgumentException. Collects only if it throws.
Result<Value> unbox(Thread& self, Object* object, BasicType type);
Thrown throw_argument_mismatch(Thread& self);

}  // namespace hexart
