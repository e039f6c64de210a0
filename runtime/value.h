// Java's types and values as C++ sees them.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "libdexfile/base/result.h"
#include "runtime/ptr.h"

namespace hexart {

// Each enumerator is its letter in a shorty.
enum class BasicType : char {
  boolean = 'Z',
  byte = 'B',
  char16 = 'C',
  short16 = 'S',
  int32 = 'I',
  long64 = 'J',
  float32 = 'F',
  double64 = 'D',
  reference = 'L',
  none = 'V',
};

// `letter` is the first character of a descriptor.
constexpr BasicType basic_type_of(char letter) { return static_cast<BasicType>(letter == '[' ? 'L' : letter); }
constexpr bool is_wide(BasicType type) { return type == BasicType::long64 || type == BasicType::double64; }
constexpr uint32_t word_count(BasicType type) { return is_wide(type) ? 2 : 1; }

constexpr uint32_t log2_size(BasicType type) {
  switch (type) {
    case BasicType::boolean:
    case BasicType::byte: return 0;
    case BasicType::char16:
    case BasicType::short16: return 1;
    case BasicType::long64:
    case BasicType::double64: return 3;
    default: return 2;
  }
}

// The bits of any Java value. A type narrower than 64 bits is widened to 32 as Java would, and the upper half is
// ignored.
struct Value {
  uint64_t bits = 0;

  template <typename T>
  static Value of(T value) {
    if constexpr (std::is_pointer_v<T>) {
      return {low_address(value)};
    } else if constexpr (std::is_null_pointer_v<T>) {
      return {};
    } else if constexpr (sizeof(T) < 4) {
      return {static_cast<uint32_t>(static_cast<int32_t>(value))};
    } else if constexpr (sizeof(T) == 4) {
      return {__builtin_bit_cast(uint32_t, value)};
    } else {
      return {__builtin_bit_cast(uint64_t, value)};
    }
  }

  template <typename T>
  T as() const {
    if constexpr (std::is_pointer_v<T>) {
      return at_address<std::remove_pointer_t<T>>(static_cast<uint32_t>(bits));
    } else if constexpr (std::is_same_v<T, bool>) {
      return static_cast<uint8_t>(bits) != 0;
    } else if constexpr (sizeof(T) < 4) {
      return static_cast<T>(bits);
    } else if constexpr (sizeof(T) == 4) {
      return __builtin_bit_cast(T, static_cast<uint32_t>(bits));
    } else {
      return __builtin_bit_cast(T, bits);
    }
  }
};

// Says that a Java exception is pending on the calling thread.
struct Thrown {};

template <typename T = void>
using Result = Expected<T, Thrown>;

}  // namespace hexart
