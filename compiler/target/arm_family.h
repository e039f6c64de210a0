// What the 32-bit and the 64-bit ARM instruction sets encode alike.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "compiler/ir/op.h"
#include "compiler/ir/types.h"

namespace hexart::compiler {

enum class Cc : uint8_t { eq, ne, hs, lo, mi, pl, vs, vc, hi, ls, ge, lt, gt, le };
constexpr Cc negate(Cc cc) { return static_cast<Cc>(static_cast<uint8_t>(cc) ^ 1); }

// Comparing a NaN sets C and V, so each condition on floats has a code of its own.
constexpr Cc cc_of(Cond cond, Type type) {
  using enum Cc;
  constexpr std::array kInteger = {eq, ne, lt, le, gt, ge, lo, ls, hi, hs};
  constexpr std::array kFloat = {eq, ne, mi, ls, gt, ge, lt, le, hi, pl};
  return (is_float(type) ? kFloat : kInteger)[static_cast<size_t>(cond)];
}

enum class Shift : uint8_t { lsl, lsr, asr, ror };

constexpr Shift shift_of(Op op) {
  switch (op) {
    case Op::Shl: return Shift::lsl;
    case Op::Shr: return Shift::asr;
    case Op::UShr: return Shift::lsr;
    default: return Shift::ror;
  }
}

constexpr bool is_signed_narrow(MemoryType memory) { return memory == MemoryType::I8 || memory == MemoryType::I16; }

// A floating-point immediate has a sign, an exponent from -3 to 4, and four bits of fraction.
constexpr std::optional<uint32_t> encode_float_immediate(uint64_t bits, bool is_double) {
  const int width = is_double ? 64 : 32;
  const int dropped = is_double ? 48 : 19;
  const uint32_t kept = (bits >> dropped) & 0x7f;
  const uint64_t middle = uint64_t{1} << (width - 2);
  const uint64_t upper_exponent = (kept & 0x40) != 0 ? middle - (uint64_t{0x80} << dropped) : middle;
  if ((bits & (2 * middle - 1)) != (upper_exponent | uint64_t{kept} << dropped)) return std::nullopt;
  return static_cast<uint32_t>(bits >> (width - 1) & 1) << 7 | kept;
}

}  // namespace hexart::compiler
