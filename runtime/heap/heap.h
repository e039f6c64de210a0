// Allocation and collection.
#pragma once

#include "runtime/classes/class.h"
#include "runtime/object.h"
#include "runtime/threads/thread.h"

namespace hexart {

// Takes its sizes from `options()`.
Checked<> initialize_heap();

// Zeroed memory with its class set. Collects if it must, then throws OutOfMemoryError.
Result<Object*> allocate_slowly(Thread& self, Class* klass);
Result<Array*> allocate_array_slowly(Thread& self, Class* array_class, int32_t length);

// Takes from the thread's buffer, which is already zeroed. Null if that is too small.
inline Object* try_allocate(Thread& self, Class* klass, uint32_t aligned_size) {
  if (aligned_size > self.allocation_end - self.allocation_top) return nullptr;
  auto* object = at_address<Object>(self.allocation_top);
  self.allocation_top += aligned_size;
  object->klass = klass;
  return object;
}

// The class is instantiable, and the caller has seen to its initialization. Registers a finalizable object.
inline Result<Object*> allocate_object(Thread& self, Class* klass) {
  if (!klass->has(flag::kFinalizable)) {
    if (Object* object = try_allocate(self, klass, klass->instance_size)) return object;
  }
  return allocate_slowly(self, klass);
}

// An array up to this long has a size that cannot overflow. A longer one always takes the slow path.
constexpr uint32_t kMaxFastArrayLength = 1U << 15;

inline uint32_t array_size(const Class* array_class, uint32_t length) {
  return align_up(array_class->instance_size + (length << array_class->log2_element_size), kObjectAlignment);
}

// Throws NegativeArraySizeException too.
inline Result<Array*> allocate_array(Thread& self, Class* array_class, int32_t length) {
  if (static_cast<uint32_t>(length) <= kMaxFastArrayLength) {
    if (auto* array = static_cast<Array*>(try_allocate(self, array_class, array_size(array_class, length)))) {
      array->length = length;
      return array;
    }
  }
  return allocate_array_slowly(self, array_class, length);
}

// A full collection.
void collect_garbage(Thread& self);
// The same, but it clears all soft references, as comes before any OutOfMemoryError.
void collect_as_last_resort(Thread& self);

struct HeapUsage {
  uint64_t used;
  uint64_t committed;
  uint64_t maximum;
};
HeapUsage heap_usage();

// JNI critical sections: no object moves from the first call until the second. They nest.
void enter_critical_section(Thread& self);
void leave_critical_section(Thread& self);

}  // namespace hexart
