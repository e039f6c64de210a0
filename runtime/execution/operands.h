// What an instruction's symbolic operand stands for, with the checks that the instruction itself makes. The interpreter
// and compiled code both come here the first time that they run one.
#pragma once

#include "libdexfile/bytecode/instruction.h"
#include "runtime/classes/resolve.h"
#include "runtime/jdk/linking.h"
#include "runtime/object.h"

namespace hexart {
namespace dex {
struct Handler;
}

// For an invoke that is not a linked call, and for a field access.
InvokeKind invoke_kind_of(dex::Opcode opcode);
FieldUse field_use_of(dex::Opcode opcode);

// `method` is prepared.
dex::Instruction instruction_at(const Method* method, uint32_t pc);

// For new-instance the class is instantiable, and initialized or being so by this thread.
Result<Class*> resolve_class_operand(Thread& self, Method* method, const dex::Instruction& instruction);
// Likewise the holder of a static field.
Result<Field*> resolve_field_operand(Thread& self, Method* method, const dex::Instruction& instruction);
// Likewise the holder of a static method.
Result<CallTarget> resolve_method_operand(Thread& self, Method* method, const dex::Instruction& instruction);
// Any const-* with an index.
Result<LinkedConstant> resolve_constant_operand(Thread& self, Method* method, const dex::Instruction& instruction);

// True for invoke-custom and invoke-polymorphic*.
bool is_linked_call(dex::Opcode opcode);
Result<const LinkedCall*> link_call_operand(Thread& self, Method* method, const dex::Instruction& instruction);

// What a call runs, given its receiver, which may be null. These check all that the call itself would.
Result<Method*> select_callee(Thread& self, const CallTarget& target, Object* receiver);
Result<Method*> select_callee(Thread& self, HandleIntrinsic intrinsic, Object* first_argument, Object* last_argument);

// The one that catches the pending exception at that instruction, or null.
const dex::Handler* find_handler(Thread& self, Method* method, uint32_t pc);

Result<> fill_array_data(Thread& self, Array* array, const dex::ArrayData& data);
Thrown throw_missing_interface(Thread& self, const Class* receiver, const Class* interface);

}  // namespace hexart
