// What the collector needs to know about an object: its size and its reference slots.
#pragma once

#include <algorithm>
#include <bit>

#include "runtime/heap/heap.h"
#include "runtime/memory/low_memory.h"

namespace hexart {

inline bool is_array_kind(ClassKind kind) { return kind >= ClassKind::reference_array; }
inline bool is_reference_kind(ClassKind kind) { return kind != ClassKind::instance && !is_array_kind(kind); }

// The class is passed in because a collection may have overwritten that word of the header.
inline uint32_t object_size(const Object* object, const Class* klass) {
  return is_array_kind(klass->kind) ? array_size(klass, static_cast<const Array*>(object)->length)
                                    : klass->instance_size;
}

// A gap between objects has a null class, and its size in place of the lock word.
inline bool is_gap(const Object* object) { return object->klass == nullptr; }
inline uint32_t size_of_object_or_gap(const Object* object) {
  return is_gap(object) ? object->lock_word : object_size(object, object->klass);
}

inline Root& slot_at(uint32_t address) { return *at_address<Root>(address); }

inline AddressRange element_slots(const Object* reference_array) {
  const uint32_t begin = low_address(reference_array) + Array::data_offset(2);
  return {begin, begin + static_cast<uint32_t>(sizeof(Root)) * static_cast<const Array*>(reference_array)->length};
}

// Passes the address of each reference field of an instance, other than a Reference's referent.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_field_slot(uint32_t object, const Class* klass, Visit visit) {
  for (uint32_t mask = klass->reference_mask; mask != 0; mask &= mask - 1) {
    visit(object + static_cast<uint32_t>(sizeof(Object) + sizeof(Root) * std::countr_zero(mask)));
  }
  for (const uint32_t offset : klass->far_references) visit(object + offset);
}

template <typename Visit>
[[gnu::always_inline]] inline void for_each_slot_in(AddressRange slots, Visit visit) {
  for (uint32_t slot = slots.begin; slot < slots.end; slot += sizeof(Root)) visit(slot);
}

// Where the JDK keeps the fields that the collector uses.
struct ReferenceLayout {
  uint32_t referent = 0;
  uint32_t next = 0;        // Not null in a FinalReference whose finalizer is due.
  uint32_t discovered = 0;  // Links the pending list.
  uint32_t timestamp = 0;   // What the clock said when a SoftReference was last used.
  uint32_t clock = 0;       // The address of that static field.
};
// Set before the first Reference is made.
inline ReferenceLayout reference_layout;

// Passes the address of every slot of any object, whatever its strength.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_slot(const Object* object, Visit visit) {
  const Class* klass = object->klass;
  if (!is_array_kind(klass->kind)) {
    for_each_field_slot(low_address(object), klass, visit);
    if (is_reference_kind(klass->kind)) visit(low_address(object) + reference_layout.referent);
  } else if (klass->kind == ClassKind::reference_array) {
    for_each_slot_in(element_slots(object), visit);
  }
}

}  // namespace hexart
