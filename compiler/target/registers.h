// Physical registers, numbered alike on every target.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace hexart::compiler {

enum class RegClass : uint8_t { core, floats };

// A core register has its hardware number, and a floating-point one that plus `kFirstFloatReg`.
using Reg = uint8_t;
inline constexpr Reg kFirstFloatReg = 32;
inline constexpr Reg kRegCount = 64;
inline constexpr Reg kNoReg = UINT8_MAX;

constexpr Reg float_reg(unsigned number) { return static_cast<Reg>(kFirstFloatReg + number); }
constexpr RegClass class_of(Reg reg) { return reg < kFirstFloatReg ? RegClass::core : RegClass::floats; }
constexpr uint8_t hardware_number(Reg reg) { return reg % kFirstFloatReg; }

using RegSet = uint64_t;
inline constexpr RegSet kAllRegs = UINT64_MAX;

// The empty set for `kNoReg`.
constexpr RegSet set_of(Reg reg) { return reg == kNoReg ? 0 : RegSet{1} << reg; }
constexpr RegSet set_of(RegClass kind) { return RegSet{UINT32_MAX} << (kind == RegClass::core ? 0 : kFirstFloatReg); }
constexpr RegSet registers_between(Reg first, Reg last) { return (set_of(last) << 1) - set_of(first); }
constexpr bool contains(RegSet set, Reg reg) { return (set & set_of(reg)) != 0; }
constexpr Reg first_of(RegSet set) { return set == 0 ? kNoReg : static_cast<Reg>(std::countr_zero(set)); }

// `for (const Reg reg : RegsIn{set})`
struct RegsIn {
  RegSet set;

  RegsIn begin() const { return *this; }
  static RegsIn end() { return {0}; }
  Reg operator*() const { return static_cast<Reg>(std::countr_zero(set)); }
  void operator++() { set &= set - 1; }
  bool operator==(const RegsIn&) const = default;
};

}  // namespace hexart::compiler
