// Operations on whole objects and runs of elements.
#pragma once

#include <span>

#include "runtime/object.h"

namespace hexart {

class Thread;

// Object.clone, with its check for Cloneable.
Result<Object*> clone_object(Thread& self, Object* object);
// `array_class` has at least as many dimensions as there are lengths.
Result<Array*> allocate_multi_array(Thread& self, Class* array_class, std::span<const int32_t> lengths);

// System.arraycopy, with every check.
Result<> array_copy(Thread& self, Object* source, int32_t source_index, Object* target, int32_t target_index,
                    int32_t count);
// Copies references that may overlap, each one whole, and marks the target's cards.
void copy_references(Ptr<Object>* target, const Ptr<Object>* source, uint32_t count);

}  // namespace hexart
