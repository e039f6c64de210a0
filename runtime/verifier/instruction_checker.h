// The typing rule of each instruction.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "libdexfile/class_definition.h"
#include "runtime/verifier/types.h"

namespace hexart::verifier {

// Holds the types of the registers at one point of a method, and moves them across instructions.
class InstructionChecker {
 public:
  // Starts with the types on entry.
  InstructionChecker(const dex::ClassDefinition& holder, const dex::MemberDefinition& method, const dex::Code& code,
                     Hierarchy& hierarchy, TypeTable& types);

  // One type for each register, and a last one that is `object` once a constructor may return.
  std::span<Type> state() { return state_; }
  Type exception_type(const dex::Handler& handler);
  // Continues from the start of a block. `caught` is the type of its exception, if it is a handler.
  void enter_block(std::span<const Type> state, Type caught);

  void check(const dex::Instruction& instruction);
  // The first fault, or nothing.
  const std::string& fault() const { return fault_; }
  void fail(std::string fault);

 private:
  Type type_at(uint32_t index);
  void define(uint32_t reg, Type type);
  void replace(Type old_type, Type new_type);
  void require(uint32_t reg, Type wanted);
  void refuse(uint32_t reg, std::string_view wanted);
  void require_reference(uint32_t reg);
  void require_receiver(uint32_t reg, Type owner, std::string_view name, std::string_view descriptor);

  void check_by_table(const dex::Instruction& instruction);
  void check_move(const dex::Instruction& instruction, Type type);
  void check_return(const dex::Instruction& instruction);
  void check_equality(const dex::Instruction& instruction);
  void check_new_instance(const dex::Instruction& instruction);
  Type array_type_at(uint32_t index);
  void check_array_arguments(const dex::Instruction& instruction);
  void check_array(uint32_t reg, std::string_view elements);
  Type element_type(uint32_t reg, dex::Opcode load);
  void check_element_access(const dex::Instruction& instruction, dex::Opcode load);
  void check_field_access(const dex::Instruction& instruction, dex::Opcode family);
  void check_invoke(const dex::Instruction& instruction);
  void check_receiver(const dex::Instruction& instruction, const dex::MethodRef& method);
  void check_construction(uint32_t reg, Type owner, const dex::MethodRef& method);

  const dex::ClassDefinition& holder_;
  const dex::MemberDefinition& method_;
  const dex::Pool& pool_;
  Hierarchy& hierarchy_;
  TypeTable& types_;
  const Type own_type_;
  Type this_type_;  // Unconstructed in a constructor.

  std::vector<Type> state_;
  Type result_ = Type::conflict;  // For a move-result that comes next.
  Type caught_ = Type::conflict;
  std::string fault_;
};

}  // namespace hexart::verifier
