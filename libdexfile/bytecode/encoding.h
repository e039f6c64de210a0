// How instructions are laid out in code units. Only what reads or writes them needs this.
#pragma once

#include <array>
#include <cstdint>

#include "libdexfile/bytecode/opcode.h"

namespace hexart::dex {

// The first digit is the length in code units, and the order is by length.
// clang-format off
enum class Format : uint8_t {
  unused,
  k10x, k12x, k12a, k11n, k11x, k10t,
  k20t, k22x, k21t, k21s, k21h, k21c, k23x, k22b, k22t, k22s, k22c,
  k30t, k32x, k31i, k31t, k31c, k35c, k3rc,
  k45cc, k4rcc,
  k51l,
  extended,
};
// clang-format on

// The extended format can say any operation with any operands, so that translated code never shuffles values through
// low registers. Its first unit is this byte, which dex leaves unused, and the Opcode. Then come those of the following
// that the operation has: A, B and C (a unit each), the index (two), the literal (two, or four for ConstWide), the
// branch or payload offset (two), the proto (one), the number of arguments and each argument (one each).
constexpr uint8_t kExtendedPrefix = 0xe3;

constexpr uint16_t kPackedSwitchPayload = 0x100;
constexpr uint16_t kSparseSwitchPayload = 0x200;
constexpr uint16_t kArrayDataPayload = 0x300;

constexpr uint32_t length_of(Format format) {
  if (format < Format::k20t) return 1;
  if (format < Format::k30t) return 2;
  if (format < Format::k45cc) return 3;
  return format < Format::k51l ? 4 : 5;
}

constexpr bool fits_signed(int64_t value, int bits) {
  return value >= -(int64_t{1} << (bits - 1)) && value < int64_t{1} << (bits - 1);
}

struct Encoding {
  Opcode opcode = Opcode::Nop;
  Format format = Format::unused;
};

// By the low byte of an instruction's first unit.
inline constexpr std::array<Encoding, 256> kEncodings = [] {
  std::array<Encoding, 256> table{};
#define HEXART_ENCODING(byte, opcode, format) table[byte] = {Opcode::opcode, Format::format};
#include "libdexfile/bytecode/encodings.def"
  table[kExtendedPrefix].format = Format::extended;
  return table;
}();

constexpr bool is_payload(uint16_t unit) {
  return unit == kPackedSwitchPayload || unit == kSparseSwitchPayload || unit == kArrayDataPayload;
}

// Reads two units, or four of array data.
inline uint64_t payload_length(const uint16_t* payload) {
  if (payload[0] == kPackedSwitchPayload) return 4 + 2 * uint64_t{payload[1]};
  if (payload[0] == kSparseSwitchPayload) return 2 + 4 * uint64_t{payload[1]};
  return 4 + (payload[1] * (payload[2] | uint64_t{payload[3]} << 16) + 1) / 2;
}

}  // namespace hexart::dex
