#include "runtime/code/leaf_functions.h"

#include <libdeflate.h>
#include <zlib.h>

#include <cmath>
#include <cstring>

#include "runtime/code/leaf_arrays.h"
#include "runtime/heap/arrays.h"
#include "runtime/jdk/math.h"
#include "runtime/jdk/system.h"
#include "runtime/profile/method_profile.h"
#include "runtime/threads/futex.h"

namespace hexart::leaf {

uint32_t is_subtype(uint32_t klass, uint32_t supertype) {
  return at_address<Class>(klass)->is_subtype_of(at_address<Class>(supertype)) ? 1 : 0;
}

void record_type(uint32_t profile, uint32_t klass) {
  at_address<TypeProfile>(profile)->record(at_address<Class>(klass));
}

void record_handler(uint32_t method, uint32_t pc) {
  record_failure(at_address<Method>(method), pc, Speculation::handler_unused);
}

float float_remainder(float dividend, float divisor) { return std::fmod(dividend, divisor); }
double double_remainder(double dividend, double divisor) { return std::fmod(dividend, divisor); }

void copy_bytes(uint32_t source, uint32_t source_offset, uint32_t target, uint32_t target_offset, uint32_t bytes) {
  std::memmove(at_address<void>(target + target_offset), at_address<void>(source + source_offset), bytes);
}

void copy_references(uint32_t source, uint32_t source_index, uint32_t target, uint32_t target_index, uint32_t count) {
  hexart::copy_references(at_address<Array>(target)->data<Ptr<Object>>() + target_index,
                          at_address<Array>(source)->data<Ptr<Object>>() + source_index, count);
}

void fill_bytes(uint32_t array, uint32_t offset, uint32_t bytes, int32_t value) {
  std::memset(at_address<void>(array + offset), value, bytes);
}

void copy_memory(uint32_t source, int64_t source_offset, uint32_t target, int64_t target_offset, int64_t bytes) {
  std::memmove(place_at(target, target_offset), place_at(source, source_offset), static_cast<size_t>(bytes));
}

void copy_fields(uint32_t source, uint32_t target, uint32_t size) {
  // Whole words, so that no reference is read in parts.
  for (uint32_t offset = sizeof(Object); offset < size; offset += sizeof(uintptr_t)) {
    *at_address<uintptr_t>(target + offset) = __atomic_load_n(at_address<uintptr_t>(source + offset), __ATOMIC_RELAXED);
  }
}

void relax() { pause_processor(); }

int64_t nano_time() { return monotonic_now(); }
int64_t time_millis() { return current_time_millis(); }
double math_function(double a, double b, uint32_t function) {
  return evaluate(static_cast<MathFunction>(function), a, b);
}

int32_t try_array_copy(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count) {
  Array* from = array_at(source);
  Array* to = array_at(target);
  if (from == nullptr || to == nullptr) return kLeafRefused;
  const Class* klass = from->klass;
  const bool has_references = klass->kind == ClassKind::reference_array;
  if ((has_references ? to->klass->kind != klass->kind : to->klass != klass || !klass->is_array()) ||
      (source_index | target_index | count) < 0 || count > from->length - source_index ||
      count > to->length - target_index) {
    return kLeafRefused;
  }
  if (klass != to->klass && !klass->is_subtype_of(to->klass)) {
    // The arrays differ, so whoever copies again after a refusal writes the same elements.
    for (int32_t i = 0; i < count; ++i) {
      Object* element = from->element(source_index + i);
      if (element != nullptr && !element->klass->is_subtype_of(to->klass->component)) return kLeafRefused;
      to->set_element(target_index + i, element);
    }
  } else if (has_references) {
    hexart::copy_references(to->data<Root>() + target_index, from->data<Root>() + source_index, count);
  } else {
    const auto bytes = [&](int32_t elements) { return static_cast<uint32_t>(elements) << klass->log2_element_size; };
    std::memmove(to->slot<void>(klass->instance_size + bytes(target_index)),
                 from->slot<void>(klass->instance_size + bytes(source_index)), bytes(count));
  }
  return 0;
}

uint32_t update_crc32(uint32_t crc, uint32_t base, int64_t offset, int32_t count) {
  return count > 0 ? libdeflate_crc32(crc, place_at(base, offset), count) : crc;
}

uint32_t update_adler32(uint32_t sum, uint32_t base, int64_t offset, int32_t count) {
  return count > 0 ? libdeflate_adler32(sum, place_at(base, offset), count) : sum;
}

uint32_t add_byte_to_crc32(uint32_t crc, uint32_t value) {
  const auto byte = static_cast<uint8_t>(value);
  return crc32_z(crc, &byte, 1);
}

uint32_t add_byte_to_adler32(uint32_t sum, uint32_t value) {
  const auto byte = static_cast<uint8_t>(value);
  return adler32_z(sum, &byte, 1);
}

}  // namespace hexart::leaf
