// Builds a method's code, picking the shortest encodings. Any operand may be any register.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "libdexfile/base/function_ref.h"
#include "libdexfile/bytecode/code.h"

namespace hexart::dex {

struct Label {
  uint32_t id;
};

struct SwitchCase {
  int32_t key;
  Label target;
};

struct FinishOptions {
  // Also keeps the lines of instructions that cannot throw, which only a debugger wants.
  bool all_lines = false;
  // Uses only dex's own encodings. Operands must fit them; a branch of any length does.
  bool standard = false;
  // Receives the pc of each instruction, by its number, and then that of the end.
  std::vector<uint32_t>* pcs = nullptr;
};

class CodeAssembler {
 public:
  // Registers [0, local_count) are free for use, and the `in_count` argument registers follow them.
  CodeAssembler(uint32_t local_count, uint32_t in_count);

  uint32_t in(uint32_t position) const { return local_count_ + position; }

  Label new_label();
  void bind(Label label);

  // Operands are in the order of opcodes.def.
  void emit(Opcode opcode, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0);
  void emit_const(uint32_t a, int32_t bits);
  void emit_const_wide(uint32_t a, int64_t bits);
  void emit_literal(Opcode opcode, uint32_t a, uint32_t b, int32_t literal);
  void emit_indexed(Opcode opcode, uint32_t index, uint32_t a, uint32_t b = 0);
  // Any opcode with arguments. A wide value takes two entries.
  void emit_call(Opcode opcode, uint32_t index, std::span<const uint16_t> arguments, uint32_t proto = 0);
  void emit_call(Opcode opcode, uint32_t index, std::initializer_list<uint32_t> arguments, uint32_t proto = 0);
  void emit_branch(Opcode opcode, Label target, uint32_t a = 0, uint32_t b = 0);
  void emit_goto(Label target) { emit_branch(Opcode::Goto, target); }
  // The keys ascend, and there are at most 65535. Any other value continues with the next instruction.
  void emit_switch(uint32_t a, std::span<const SwitchCase> cases);
  void emit_fill_array_data(uint32_t a, uint32_t element_size, std::span<const uint8_t> bytes);

  // Ranges may overlap: as in a class file, the handler that was added first is tried first.
  void add_handler(Label start, Label end, uint32_t type, Label handler);
  // The source line of the instructions that follow.
  void set_line(uint32_t line) { line_ = line; }

  uint32_t instruction_count() const { return static_cast<uint32_t>(items_.size()); }
  // Makes the last instruction, which defines A, write to `a` instead.
  void retarget_last(uint32_t a);
  // Replaces every pool index.
  void renumber(FunctionRef<uint32_t(IndexKind kind, uint32_t index)> new_index);

  // Every label that was used must be bound by now.
  OwnedCode finish(const FinishOptions& options = {}) const;

 private:
  class Writer;
  static constexpr uint32_t kNoLine = UINT32_MAX;

  struct Item {
    Opcode opcode;
    uint16_t a, b, c;  // With arguments, B is their number and C the proto.
    uint32_t index;    // A pool index, a label, or the number of a payload.
    uint32_t line;
    int64_t literal;  // With arguments, the position of the first in `arguments_`.
  };
  struct Payload {
    std::vector<SwitchCase> cases;
    std::vector<uint8_t> bytes;
    uint32_t element_size = 0;
  };
  struct Catch {
    Label start, end, handler;
    uint32_t type;
  };

  void add(Opcode opcode, uint32_t a, uint32_t b, uint32_t c, uint32_t index, int64_t literal);

  uint32_t local_count_, in_count_;
  uint32_t line_ = kNoLine;
  std::vector<Item> items_;
  std::vector<uint32_t> labels_;  // The item that each label precedes.
  std::vector<uint16_t> arguments_;
  std::vector<Payload> payloads_;
  std::vector<Catch> catches_;
};

}  // namespace hexart::dex
