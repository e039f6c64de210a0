// The operations whose Java meaning differs from that of the C++ operator.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

namespace hexart {

// The divisor is not zero. The most negative number divided by -1 overflows, and x86 would trap.
template <typename T>
T divide(T dividend, T divisor) {
  return divisor == -1 ? static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(dividend)) : dividend / divisor;
}

template <typename T>
T remainder(T dividend, T divisor) {
  return divisor == -1 ? 0 : dividend % divisor;
}

// Saturates, and turns NaN into zero.
template <typename Integer, typename Float>
Integer to_integer(Float value) {
  constexpr Float kBound = -static_cast<Float>(std::numeric_limits<Integer>::min());
  if (__builtin_expect(value > -kBound && value < kBound, 1)) return static_cast<Integer>(value);
  if (value > 0) return std::numeric_limits<Integer>::max();
  return value < 0 ? std::numeric_limits<Integer>::min() : 0;
}

// Three-way comparisons. The first gives -1 for unordered operands, the second 1.
template <typename T>
int32_t compare_low(T left, T right) {
  return static_cast<int32_t>(left > right) - static_cast<int32_t>(!(left >= right));
}

template <typename T>
int32_t compare_high(T left, T right) {
  return -compare_low(right, left);
}

}  // namespace hexart
