// Translates the JVM instructions that stay within a basic block.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "libdexfile/bytecode/assembler.h"
#include "libdexfile/classfile/jvm_code.h"
#include "libdexfile/classfile/operand_stack.h"
#include "libdexfile/classfile/translator.h"

namespace hexart::dex {

enum class Tag : uint8_t;

// Where the stack and the locals are among the registers.
struct FrameLayout {
  FrameLayout(const JvmCode& code, const JvmMethodShape& shape, uint32_t in_count);

  uint32_t register_of(uint32_t local) const {
    return local < locals_in_place ? first_in + local : stack_size + local - locals_in_place;
  }

  uint32_t in_count;
  uint32_t stack_size;
  // Locals that live in the argument registers: all the arguments, or none if a long would be split by that.
  uint32_t locals_in_place;
  uint32_t first_in;
};

// Errors go to the stack's `fail`.
class InstructionTranslator {
 public:
  InstructionTranslator(const JvmMethod& method, const JvmMethodShape& shape, const FrameLayout& frame,
                        CodeAssembler& assembler, OperandStack& stack);

  void translate_entry();
  // Translates the first of `rest`, which is what remains of a block, and perhaps some that follow it. Returns how
  // many.
  size_t translate(std::span<const JvmInstruction> rest, bool has_handlers);

 private:
  bool expect(uint32_t index, Tag tag);
  void note_definition(uint32_t local, char detail);
  void push_typed_result(Opcode opcode, uint32_t index, std::string_view descriptor, uint32_t b = 0);
  uint32_t load_narrowed(const StackValue& value, char type);

  void load_constant(const JvmInstruction& instruction);
  void store_local(const JvmInstruction& instruction);
  void load_element(char type);
  void store_element(char type);
  void unary(Opcode opcode, char detail = 0);
  void binary(Opcode opcode);
  void return_value(char type);
  void access_field(const JvmInstruction& instruction);

  size_t invoke(std::span<const JvmInstruction> rest);
  Opcode invoke_opcode(const JvmInstruction& instruction, const MethodRef& method);
  void pop_arguments(std::string_view descriptor, bool has_receiver);
  size_t take_result(std::string_view type, std::span<const JvmInstruction> following);

  size_t new_primitive_array(std::span<const JvmInstruction> rest);
  size_t fill_array(uint32_t array, char type, int64_t length, std::span<const JvmInstruction> following);
  std::optional<int64_t> constant_of(const JvmInstruction& instruction, ValueKind kind) const;
  void new_reference_array(uint32_t element_class);
  void new_multi_array(const JvmInstruction& instruction);
  size_t check_cast(std::span<const JvmInstruction> rest, bool has_handlers);

  const JvmMethod& method_;
  const ConstantPool& pool_;
  const JvmMethodShape& shape_;
  const FrameLayout& frame_;
  CodeAssembler& assembler_;
  OperandStack& stack_;
  std::vector<char> local_details_;  // For reference locals with a single definition.
  std::vector<ValueKind> argument_kinds_;
  std::vector<uint16_t> arguments_;
};

}  // namespace hexart::dex
