// The operations of the one bytecode, and what analyses need to know about each.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hexart::dex {

enum class Opcode : uint8_t {
#define HEXART_OPCODE(name, ...) name,
#include "libdexfile/bytecode/opcodes.def"
};

// Which table of the pool an index refers to.
enum class IndexKind : uint8_t { none, string, type, field, method, proto, method_handle, call_site, dynamic };

// What a register operand holds. A wide value takes the named register and the next.
enum class Operand : uint8_t {
  none,
  narrow,  // An int or a float.
  wide,    // A long or a double.
  ref,
  i32,
  f32,
  i64,
  f64,
  int_or_ref,
};

constexpr bool is_wide(Operand operand) {
  return operand == Operand::wide || operand == Operand::i64 || operand == Operand::f64;
}

enum OpcodeFlag : uint16_t {
  kDefinesA = 1 << 0,  // A is written and not read. Every other operand is only read.
  kCanThrow = 1 << 1,
  kBranch = 1 << 2,  // Has a `target`.
  kSwitch = 1 << 3,
  kStops = 1 << 4,  // Never continues with the next instruction.
  kReturns = 1 << 5,
  kArguments = 1 << 6,  // Has `arguments`, and leaves its result for a move-result that follows at once.
  kInvokes = 1 << 7,
  kReceiver = 1 << 8,  // The first argument is a receiver.
  kLiteral = 1 << 9,
  kPayload = 1 << 10,
  kProto = 1 << 11,

  kReturn = kReturns | kStops,
  kCall = kInvokes | kArguments | kCanThrow,
};

struct OpcodeInfo {
  const char* mnemonic;
  IndexKind index_kind;
  uint16_t flags;
  Operand a, b, c;

  constexpr bool defines_a() const { return (flags & kDefinesA) != 0; }
  constexpr bool can_throw() const { return (flags & kCanThrow) != 0; }
  constexpr bool is_branch() const { return (flags & kBranch) != 0; }
  constexpr bool is_switch() const { return (flags & kSwitch) != 0; }
  constexpr bool is_return() const { return (flags & kReturns) != 0; }
  constexpr bool is_invoke() const { return (flags & kInvokes) != 0; }
  constexpr bool can_continue() const { return (flags & kStops) == 0; }
  constexpr bool has_arguments() const { return (flags & kArguments) != 0; }
  constexpr bool has_receiver() const { return (flags & kReceiver) != 0; }
  constexpr bool has_literal() const { return (flags & kLiteral) != 0; }
  constexpr bool has_payload() const { return (flags & kPayload) != 0; }
  constexpr bool has_proto() const { return (flags & kProto) != 0; }
};

inline constexpr OpcodeInfo kOpcodeInfo[] = {
#define HEXART_OPCODE(name, mnemonic, index, flags, a, b, c) \
  {mnemonic, IndexKind::index, flags, Operand::a, Operand::b, Operand::c},
#include "libdexfile/bytecode/opcodes.def"
};
inline constexpr size_t kOpcodeCount = sizeof(kOpcodeInfo) / sizeof(OpcodeInfo);

constexpr const OpcodeInfo& info_of(Opcode opcode) { return kOpcodeInfo[static_cast<size_t>(opcode)]; }

// Families (Iget...IgetShort, AddInt...RemDouble, IfEq...IfLe) are contiguous, in dex's order.
constexpr bool is_between(Opcode opcode, Opcode first, Opcode last) { return first <= opcode && opcode <= last; }
constexpr Opcode operator+(Opcode first, int offset) { return static_cast<Opcode>(static_cast<int>(first) + offset); }
constexpr int operator-(Opcode opcode, Opcode first) { return static_cast<int>(opcode) - static_cast<int>(first); }

// The member of the family Aget, Aput, Iget, Iput, Sget or Sput for the type whose descriptor starts with `type`.
constexpr Opcode access_opcode(Opcode family, char type) {
  switch (type) {
    case 'J':
    case 'D': return family + 1;
    case 'L':
    case '[': return family + 2;
    case 'Z': return family + 3;
    case 'B': return family + 4;
    case 'C': return family + 5;
    case 'S': return family + 6;
    default: return family;
  }
}

// Likewise for the families Move, MoveResult, Return and ConstDynamic, which have one member for all narrow types.
constexpr Opcode value_opcode(Opcode family, char type) {
  const Opcode opcode = access_opcode(family, type);
  return opcode - family > 2 ? family : opcode;
}

}  // namespace hexart::dex
