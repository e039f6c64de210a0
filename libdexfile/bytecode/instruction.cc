#include "libdexfile/bytecode/instruction.h"

#include <fmt/core.h>

#include "libdexfile/bytecode/encoding.h"

namespace hexart::dex {
namespace {

uint32_t word_at(const uint16_t* units) { return units[0] | uint32_t{units[1]} << 16; }
int64_t long_at(const uint16_t* units) {
  return static_cast<int64_t>(word_at(units) | uint64_t{word_at(units + 2)} << 32);
}

void decode_extended(const uint16_t* start, Instruction& out) {
  out.opcode = static_cast<Opcode>(start[0] >> 8);
  const OpcodeInfo& info = out.info();
  const uint16_t* next = start + 1;
  const auto take = [&](uint32_t count) {
    next += count;
    return next - count;
  };
  if (info.a != Operand::none) out.a = *take(1);
  if (info.b != Operand::none) out.b = *take(1);
  if (info.c != Operand::none) out.c = *take(1);
  if (info.index_kind != IndexKind::none) out.index = word_at(take(2));
  if (out.opcode == Opcode::ConstWide) {
    out.literal = long_at(take(4));
  } else if (info.has_literal()) {
    out.literal = static_cast<int32_t>(word_at(take(2)));
  }
  if (info.is_branch() || info.has_payload()) out.target = out.pc + word_at(take(2));
  if (info.has_proto()) out.proto = *take(1);
  if (info.has_arguments()) {
    const uint32_t count = *take(1);
    out.arguments = Arguments::list(count, take(count));
  }
  out.length = static_cast<uint32_t>(next - start);
}

}  // namespace

Instruction decode(const uint16_t* units, uint32_t pc) {
  const uint16_t* unit = units + pc;
  const auto [opcode, format] = kEncodings[unit[0] & 0xff];
  const uint16_t high_byte = unit[0] >> 8;
  const auto signed_unit = [&] { return static_cast<int16_t>(unit[1]); };

  Instruction out;
  out.opcode = opcode;
  out.pc = pc;
  out.length = length_of(format);
  out.units = units;
  out.a = high_byte;
  const auto split_nibbles = [&] {
    out.a = high_byte & 0xf;
    out.b = high_byte >> 4;
  };

  switch (format) {
    case Format::unused:
    case Format::k10x:
      out.a = 0;
      if (is_payload(unit[0])) out.length = static_cast<uint32_t>(payload_length(unit));
      break;
    case Format::k11x: break;
    case Format::k12x: split_nibbles(); break;
    case Format::k12a:
      out.a = out.b = high_byte & 0xf;
      out.c = high_byte >> 4;
      break;
    case Format::k11n:
      out.a = high_byte & 0xf;
      out.literal = static_cast<int16_t>(unit[0]) >> 12;
      break;
    case Format::k10t:
      out.a = 0;
      out.target = pc + (static_cast<int16_t>(unit[0]) >> 8);
      break;
    case Format::k20t: out.a = 0; [[fallthrough]];
    case Format::k21t: out.target = pc + signed_unit(); break;
    case Format::k22t:
      split_nibbles();
      out.target = pc + signed_unit();
      break;
    case Format::k30t: out.a = 0; [[fallthrough]];
    case Format::k31t: out.target = pc + word_at(unit + 1); break;
    case Format::k22x: out.b = unit[1]; break;
    case Format::k32x:
      out.a = unit[1];
      out.b = unit[2];
      break;
    case Format::k23x:
      out.b = unit[1] & 0xff;
      out.c = unit[1] >> 8;
      break;
    case Format::k22s: split_nibbles(); [[fallthrough]];
    case Format::k21s: out.literal = signed_unit(); break;
    case Format::k21h: out.literal = int64_t{signed_unit()} << (opcode == Opcode::ConstWide ? 48 : 16); break;
    case Format::k22b:
      out.b = unit[1] & 0xff;
      out.literal = signed_unit() >> 8;
      break;
    case Format::k31i: out.literal = static_cast<int32_t>(word_at(unit + 1)); break;
    case Format::k51l: out.literal = long_at(unit + 1); break;
    case Format::k22c: split_nibbles(); [[fallthrough]];
    case Format::k21c: out.index = unit[1]; break;
    case Format::k31c: out.index = word_at(unit + 1); break;
    case Format::k45cc: out.proto = unit[3]; [[fallthrough]];
    case Format::k35c:
      out.a = 0;
      out.index = unit[1];
      out.arguments = Arguments::nibbles(high_byte >> 4, unit[2] | (high_byte & 0xf) << 16);
      break;
    case Format::k4rcc: out.proto = unit[3]; [[fallthrough]];
    case Format::k3rc:
      out.a = 0;
      out.index = unit[1];
      out.arguments = Arguments::range(high_byte, unit[2]);
      break;
    case Format::extended:
      out.a = 0;
      decode_extended(unit, out);
      break;
  }
  return out;
}

std::string to_string(const Instruction& instruction) {
  const OpcodeInfo& info = instruction.info();
  std::string text = info.mnemonic;
  const char* separator = " ";
  const auto add = [&](const std::string& operand) {
    text.append(separator).append(operand);
    separator = ", ";
  };
  if (info.a != Operand::none) add(fmt::format("v{}", instruction.a));
  if (info.b != Operand::none) add(fmt::format("v{}", instruction.b));
  if (info.c != Operand::none) add(fmt::format("v{}", instruction.c));
  if (info.has_arguments()) {
    std::string list;
    for (const uint16_t reg : instruction.arguments) list += fmt::format("{}v{}", list.empty() ? "" : ", ", reg);
    add(fmt::format("{{{}}}", list));
  }
  if (info.index_kind != IndexKind::none) add(fmt::format("@{}", instruction.index));
  if (info.has_proto()) add(fmt::format("@{}", instruction.proto));
  if (info.has_literal()) add(fmt::format("#{}", instruction.literal));
  if (info.is_branch() || info.has_payload()) add(fmt::format("->{}", instruction.target));
  return text;
}

}  // namespace hexart::dex
