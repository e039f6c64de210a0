// An instruction with its encoding taken off. A pc counts 16-bit code units from the start of the method.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "libdexfile/bytecode/opcode.h"

namespace hexart::dex {

// The registers that a call passes, receiver first. A wide value takes two entries, which name consecutive registers.
class Arguments {
 public:
  class Iterator {
   public:
    Iterator(const Arguments* arguments, uint32_t position) : arguments_(arguments), position_(position) {}
    uint16_t operator*() const { return (*arguments_)[position_]; }
    void operator++() { ++position_; }
    bool operator==(const Iterator&) const = default;

   private:
    const Arguments* arguments_;
    uint32_t position_;
  };

  Arguments() = default;
  static Arguments nibbles(uint32_t count, uint32_t nibbles) { return {Form::nibbles, count, nibbles, nullptr}; }
  static Arguments range(uint32_t count, uint32_t first) { return {Form::range, count, first, nullptr}; }
  static Arguments list(uint32_t count, const uint16_t* list) { return {Form::list, count, 0, list}; }

  uint32_t size() const { return count_; }
  uint16_t operator[](uint32_t i) const {
    if (form_ == Form::nibbles) return (bits_ >> (4 * i)) & 0xf;
    return form_ == Form::range ? static_cast<uint16_t>(bits_ + i) : list_[i];
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, count_}; }

 private:
  enum class Form : uint8_t { nibbles, range, list };
  Arguments(Form form, uint32_t count, uint32_t bits, const uint16_t* list)
      : list_(list), bits_(bits), count_(static_cast<uint16_t>(count)), form_(form) {}

  const uint16_t* list_ = nullptr;
  uint32_t bits_ = 0;
  uint16_t count_ = 0;
  Form form_ = Form::nibbles;
};

// The cases of a switch, in ascending order of key. Any other value continues with the next instruction.
class SwitchTable {
 public:
  SwitchTable(const uint16_t* payload, bool packed, uint32_t pc) : payload_(payload), pc_(pc), packed_(packed) {}

  uint32_t size() const { return payload_[1]; }
  int32_t key(uint32_t i) const { return static_cast<int32_t>(packed_ ? word(0) + i : word(i)); }
  uint32_t target(uint32_t i) const { return pc_ + word((packed_ ? 1 : size()) + i); }

 private:
  uint32_t word(uint32_t i) const { return payload_[2 + 2 * i] | uint32_t{payload_[3 + 2 * i]} << 16; }

  const uint16_t* payload_;
  uint32_t pc_;
  bool packed_;
};

// What fill-array-data copies: little-endian elements, aligned to 2 bytes only.
struct ArrayData {
  uint32_t element_size;
  uint32_t count;
  const uint8_t* bytes;
};

// Fields that the opcode does not have are zero.
struct Instruction {
  Opcode opcode = Opcode::Nop;
  uint16_t a = 0, b = 0, c = 0;
  uint32_t pc = 0;
  uint32_t length = 0;
  uint32_t index = 0;
  uint32_t proto = 0;
  uint32_t target = 0;  // The pc of the branch target or of the payload.
  int64_t literal = 0;  // Sign-extended, and already shifted for the /high16 forms.
  Arguments arguments;
  const uint16_t* units = nullptr;  // The start of the method's code.

  const OpcodeInfo& info() const { return info_of(opcode); }
  uint32_t next_pc() const { return pc + length; }
  SwitchTable switch_table() const { return {units + target, opcode == Opcode::PackedSwitch, pc}; }
  ArrayData array_data() const {
    const uint16_t* payload = units + target;
    return {payload[1], payload[2] | uint32_t{payload[3]} << 16, reinterpret_cast<const uint8_t*>(payload + 4)};
  }

  // Calls `visit(pc)` for the target of a branch, or of each case of a switch.
  template <typename Visit>
  void for_each_target(Visit visit) const {
    if (info().is_branch()) visit(target);
    if (!info().is_switch()) return;
    const SwitchTable table = switch_table();
    for (uint32_t i = 0; i < table.size(); ++i) visit(table.target(i));
  }

  // Calls `visit(register)` for each register that is read, both halves of a wide value included.
  template <typename Visit>
  void for_each_use(Visit visit) const {
    const auto use = [&](Operand operand, uint32_t reg) {
      if (operand != Operand::none) visit(reg);
      if (is_wide(operand)) visit(reg + 1);
    };
    if (!info().defines_a()) use(info().a, a);
    use(info().b, b);
    use(info().c, c);
    for (const uint32_t reg : arguments) visit(reg);
  }
};

// Decodes the instruction at `pc` of well-formed code. A payload, which never runs, reads as one long Nop.
Instruction decode(const uint16_t* units, uint32_t pc);

// For listings and messages: "add-int/lit v0, v1, #5".
std::string to_string(const Instruction& instruction);

}  // namespace hexart::dex
