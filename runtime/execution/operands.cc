#include "runtime/execution/operands.h"

#include <fmt/core.h>

#include "libdexfile/base/check.h"
#include "libdexfile/bytecode/code.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/method_body.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/throw.h"

namespace hexart {
namespace {

using dex::Opcode;

ConstantKind constant_kind_of(Opcode opcode) {
  if (opcode == Opcode::ConstMethodType) return ConstantKind::method_type;
  return opcode == Opcode::ConstMethodHandle ? ConstantKind::method_handle : ConstantKind::dynamic;
}

// Null if the class cannot be loaded: then no exception is an instance of it.
Class* resolve_catch_class(Thread& self, Method* method, uint32_t type_index) {
  if (Class* klass = peek_class(method->holder, type_index)) return klass;
  const Handle<> pending{self, self.take_exception()};
  const Result<Class*> klass = resolve_class(self, method->holder, type_index);
  self.exception = pending.get();
  return klass.ok() ? klass.value() : nullptr;
}

}  // namespace

InvokeKind invoke_kind_of(Opcode opcode) {
  switch (opcode) {
    case Opcode::InvokeStatic: return InvokeKind::static_call;
    case Opcode::InvokeDirect: return InvokeKind::direct;
    case Opcode::InvokeSuper: return InvokeKind::super;
    case Opcode::InvokeSpecial: return InvokeKind::special;
    case Opcode::InvokeVirtual: return InvokeKind::virtual_call;
    case Opcode::InvokeInterface: return InvokeKind::interface;
    default: HEXART_UNREACHABLE();
  }
}

FieldUse field_use_of(Opcode opcode) {
  return {dex::is_between(opcode, Opcode::Sget, Opcode::SputShort), !dex::info_of(opcode).defines_a()};
}

dex::Instruction instruction_at(const Method* method, uint32_t pc) { return verified_body(method).code.at(pc); }

Result<Class*> resolve_class_operand(Thread& self, Method* method, const dex::Instruction& instruction) {
  Class* klass = HEXART_TRY(resolve_class(self, method->holder, instruction.index));
  if (instruction.opcode == Opcode::NewInstance) {
    if (!klass->is_instantiable()) return throw_new(self, "java/lang/InstantiationError", klass->external_name());
    HEXART_TRY(ensure_initialized(self, klass));
  }
  return klass;
}

Result<Field*> resolve_field_operand(Thread& self, Method* method, const dex::Instruction& instruction) {
  const FieldUse use = field_use_of(instruction.opcode);
  Field* field = HEXART_TRY(resolve_field(self, method, instruction.index, use));
  if (use.is_static) HEXART_TRY(ensure_initialized(self, field->holder));
  return field;
}

Result<CallTarget> resolve_method_operand(Thread& self, Method* method, const dex::Instruction& instruction) {
  const CallTarget target =
      HEXART_TRY(resolve_invoke(self, method, instruction.index, invoke_kind_of(instruction.opcode)));
  if (target.method->is_static()) HEXART_TRY(ensure_initialized(self, target.method->holder));
  return target;
}

Result<LinkedConstant> resolve_constant_operand(Thread& self, Method* method, const dex::Instruction& instruction) {
  Class* holder = method->holder;
  switch (instruction.opcode) {
    case Opcode::ConstString: return LinkedConstant{HEXART_TRY(resolve_string(self, holder, instruction.index)), {}};
    case Opcode::ConstClass:
      return LinkedConstant{HEXART_TRY(resolve_class(self, holder, instruction.index))->mirror_root, {}};
    default: return *HEXART_TRY(link_constant(self, holder, constant_kind_of(instruction.opcode), instruction.index));
  }
}

bool is_linked_call(Opcode opcode) { return opcode == Opcode::InvokeCustom || dex::info_of(opcode).has_proto(); }

Result<const LinkedCall*> link_call_operand(Thread& self, Method* method, const dex::Instruction& instruction) {
  if (instruction.opcode == Opcode::InvokeCustom) return link_call_site(self, method, instruction.index);
  return link_polymorphic(self, method, instruction.index, instruction.proto);
}

Result<Method*> select_callee(Thread& self, const CallTarget& target, Object* receiver) {
  if (target.method->is_static()) return target.method;
  if (receiver == nullptr) return throw_null_pointer(self);
  Class* klass = receiver->klass;
  if (target.named_interface != nullptr && !klass->is_subtype_of(target.named_interface)) {
    return throw_missing_interface(self, klass, target.named_interface);
  }
  if (target.dispatch == Dispatch::direct) return target.method;
  return select_method(self, klass, target.method);
}

Result<Method*> select_callee(Thread& self, HandleIntrinsic intrinsic, Object* first_argument, Object* last_argument) {
  if (intrinsic == HandleIntrinsic::invoke_basic) {
    if (first_argument == nullptr) return throw_null_pointer(self);
    return lambda_form_entry(first_argument);
  }
  auto* method = static_cast<Method*>(kMemberNameTarget.get(last_argument).get());
  if (method->is_static()) return method;
  if (first_argument == nullptr) return throw_null_pointer(self);
  if (intrinsic == HandleIntrinsic::link_to_special) return method;
  return select_method(self, first_argument->klass, method);
}

Result<> fill_array_data(Thread& self, Array* array, const dex::ArrayData& data) {
  if (array == nullptr) return throw_null_pointer(self);
  if (data.count > static_cast<uint32_t>(array->length)) {
    return throw_index_out_of_bounds(self, array->length, array->length);
  }
  std::memcpy(array->slot<uint8_t>(array->klass->instance_size), data.bytes, size_t{data.count} * data.element_size);
  return {};
}

Thrown throw_missing_interface(Thread& self, const Class* receiver, const Class* interface) {
  return throw_new(self, "java/lang/IncompatibleClassChangeError",
                   fmt::format("Class {} does not implement the requested interface {}", receiver->external_name(),
                               interface->external_name()));
}

const dex::Handler* find_handler(Thread& self, Method* method, uint32_t pc) {
  for (const dex::Handler& handler : verified_body(method).code.handlers_at(pc)) {
    if (handler.catches_all()) return &handler;
    const Class* caught = resolve_catch_class(self, method, handler.type);
    if (caught != nullptr && self.exception->klass->is_subtype_of(caught)) return &handler;
  }
  return nullptr;
}

}  // namespace hexart
