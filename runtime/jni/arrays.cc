// JNI's functions on arrays and direct buffers.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/buffers.h"
#include "runtime/jdk/throw.h"
#include "runtime/jni/table.h"

namespace hexart {
namespace {

size_t bytes_in(const Array* array, jsize count) {
  return static_cast<size_t>(count) << array->klass->log2_element_size;
}
uint8_t* elements_of(Array* array) { return array->slot<uint8_t>(array->klass->instance_size); }

jsize array_length(Thread& /*self*/, Array* array) { return array->length; }

template <BasicType Element>
Result<Array*> new_primitive_array(Thread& self, jsize length) {
  return allocate_array(self, primitive_array_class(Element), length);
}

Result<> check_index(Thread& self, const Array* array, jsize index) {
  if (index < 0 || index >= array->length) return throw_index_out_of_bounds(self, index, array->length);
  return {};
}

Result<Object*> get_element(Thread& self, Array* array, jsize index) {
  HEXART_TRY(check_index(self, array, index));
  return array->element(index);
}

Result<> set_element(Thread& self, Array* array, jsize index, Object* value) {
  HEXART_TRY(check_index(self, array, index));
  if (value != nullptr && !value->klass->is_subtype_of(array->klass->component)) {
    return throw_array_store(self, value->klass);
  }
  array->set_element(index, value);
  return {};
}

Result<Array*> new_object_array(Thread& self, jsize length, Class* component, Local<> initial) {
  Class* array_class = HEXART_TRY(array_class_of(self, component));
  Array* array = HEXART_TRY(allocate_array(self, array_class, length));
  if (initial != nullptr) {
    for (jsize i = 0; i < length; ++i) HEXART_TRY(set_element(self, array, i, initial));
  }
  return array;
}

Result<uint8_t*> find_region(Thread& self, Array* array, jsize start, jsize count) {
  if (start < 0 || count < 0 || start > array->length - count) {
    return throw_new(
        self, "java/lang/ArrayIndexOutOfBoundsException",
        fmt::format("Array region {}..{} out of bounds for length {}", start, int64_t{start} + count, array->length));
  }
  return elements_of(array) + bytes_in(array, start);
}

Result<> get_region(Thread& self, Array* array, jsize start, jsize count, uint8_t* out) {
  const uint8_t* region = HEXART_TRY(find_region(self, array, start, count));
  std::copy_n(region, bytes_in(array, count), out);
  return {};
}

Result<> set_region(Thread& self, Array* array, jsize start, jsize count, const uint8_t* in) {
  uint8_t* region = HEXART_TRY(find_region(self, array, start, count));
  std::copy_n(in, bytes_in(array, count), region);
  return {};
}

Result<void*> get_elements(Thread& self, Array* array, jboolean* is_copy) {
  const size_t size = bytes_in(array, array->length);
  void* copy = std::malloc(std::max<size_t>(size, 1));
  if (copy == nullptr) return throw_out_of_memory(self, "no room for a native copy of an array");
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  return std::memcpy(copy, elements_of(array), size);
}

void release_elements(Thread& /*self*/, Array* array, void* copy, jint mode) {
  if (mode != JNI_ABORT) std::memcpy(elements_of(array), copy, bytes_in(array, array->length));
  if (mode != JNI_COMMIT) std::free(copy);
}

void* get_critical(Thread& self, Local<Array> array, jboolean* is_copy) {
  enter_critical_section(self);
  if (is_copy != nullptr) *is_copy = JNI_FALSE;
  return elements_of(array);
}

void release_critical(Thread& self, jarray /*array*/, void* /*elements*/, jint /*mode*/) {
  leave_critical_section(self);
}

void* buffer_address(Thread& /*self*/, Object* buffer) {
  return is_direct_buffer(buffer) ? direct_buffer_address(buffer) : nullptr;
}

jlong buffer_size(Thread& /*self*/, Object* buffer) { return is_direct_buffer(buffer) ? buffer_capacity(buffer) : -1; }

}  // namespace

void add_array_functions(JniTable& table) {
  adapt<array_length>(table.GetArrayLength);
  adapt<new_object_array>(table.NewObjectArray);
  adapt<get_element>(table.GetObjectArrayElement);
  adapt<set_element>(table.SetObjectArrayElement);
  adapt<get_critical>(table.GetPrimitiveArrayCritical);
  adapt<release_critical>(table.ReleasePrimitiveArrayCritical);
  adapt<new_direct_buffer>(table.NewDirectByteBuffer);
  adapt<buffer_address>(table.GetDirectBufferAddress);
  adapt<buffer_size>(table.GetDirectBufferCapacity);

#define HEXART_ADD_ARRAYS(Name, T, type)                               \
  adapt<new_primitive_array<BasicType::type>>(table.New##Name##Array); \
  adapt<get_region>(table.Get##Name##ArrayRegion);                     \
  adapt<set_region>(table.Set##Name##ArrayRegion);                     \
  adapt<get_elements>(table.Get##Name##ArrayElements);                 \
  adapt<release_elements>(table.Release##Name##ArrayElements);
  HEXART_JNI_PRIMITIVES(HEXART_ADD_ARRAYS)
}

}  // namespace hexart
