// How leaf functions get at the arrays that they are given, and at runs of bytes.
#pragma once

#include <cstdint>
#include <cstring>

#include "runtime/classes/class.h"
#include "runtime/object.h"

namespace hexart::leaf {

inline Array* array_at(uint32_t address) { return at_address<Array>(address); }

// Elements of type `T` in an array of any primitive type, or null unless the array holds all of them.
template <typename T>
T* run_of(uint32_t address, int32_t index, int32_t count) {
  Array* array = array_at(address);
  if (array == nullptr || (index | count) < 0) return nullptr;
  const uint64_t end = (uint64_t{static_cast<uint32_t>(index)} + static_cast<uint32_t>(count)) * sizeof(T);
  const uint64_t size = uint64_t{static_cast<uint32_t>(array->length)} << array->klass->log2_element_size;
  return end <= size ? array->data<T>() + index : nullptr;
}

// A place as Unsafe names it. A null base is address zero.
inline uint8_t* place_at(uint32_t base, int64_t offset) {
  return reinterpret_cast<uint8_t*>(static_cast<uintptr_t>(base + offset));
}

// In whatever vector registers the machine has.
using Bytes16 [[gnu::vector_size(16)]] = uint8_t;
using Shorts8 [[gnu::vector_size(16)]] = uint16_t;
using Ints4 [[gnu::vector_size(16)]] = uint32_t;
using Longs2 [[gnu::vector_size(16)]] = uint64_t;

// These need no alignment.
template <typename T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof(value));
  return value;
}

template <typename T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof(value));
}

// The same bits as another type of that size.
template <typename To, typename From>
To as(From value) {
  return __builtin_bit_cast(To, value);
}

template <typename Vector>
bool is_zero(Vector vector) {
  return (as<Longs2>(vector)[0] | as<Longs2>(vector)[1]) == 0;
}

}  // namespace hexart::leaf
