#include "interpreter/link.h"

#include "interpreter/locks.h"
#include "libdexfile/bytecode/code.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/execution/operands.h"
#include "runtime/jvmti/hooks.h"

namespace hexart::interpreter {
namespace {

using dex::Instruction;
using dex::Opcode;

Result<Handler> link_field(Thread& self, Method* method, const Instruction& instruction, SiteOp& op) {
  const Field* field = HEXART_TRY(resolve_field_operand(self, method, instruction));
  op.c = field->offset;
  op.extra = low_address(field);

  Handler handler = usual_handler(instruction.opcode);
  const bool reads = instruction.info().defines_a();
  if (!field->is_static())
    return !field->is_volatile() ? handler : reads ? Handler::IgetVolatile : Handler::IputVolatile;
  if (field->is_volatile()) handler = reads ? Handler::SgetVolatile : Handler::SputVolatile;
  op.b = static_cast<uint16_t>(handler);
  return field->holder->is_initialized() ? handler : Handler::FieldWhileInitializing;
}

Result<Handler> link_class(Thread& self, Method* method, const Instruction& instruction, SiteOp& op) {
  const Class* klass = HEXART_TRY(resolve_class_operand(self, method, instruction));
  op.c = low_address(klass);
  const bool must_wait = instruction.opcode == Opcode::NewInstance && !klass->is_initialized();
  return must_wait ? Handler::NewWhileInitializing : handler_for(instruction.opcode);
}

// A constant is read as if it were a static field.
Result<Handler> link_constant(Thread& self, Method* method, const Instruction& instruction, SiteOp& op) {
  const LinkedConstant constant = HEXART_TRY(resolve_constant_operand(self, method, instruction));
  op.c = constant.object != nullptr ? constant.object.address()
                                    : low_address(space_of(method->holder).state.make<Value>(constant.primitive));
  return instruction.opcode == Opcode::ConstDynamicWide ? Handler::SgetWide : Handler::Sget;
}

bool is_empty(const Method* method) {
  return !method->has(flag::kNative | flag::kAbstract | flag::kSynchronized) &&
         instruction_at(method, 0).opcode == Opcode::ReturnVoid;
}

Result<Handler> link_call(Thread& self, Method* method, const Instruction& instruction, CallOp& op) {
  const CallTarget target = HEXART_TRY(resolve_method_operand(self, method, instruction));
  Method* callee = target.method;
  if (instruction.opcode == Opcode::InvokeInterface) {
    if (target.dispatch == Dispatch::interface) {
      op.c = low_address(callee);
      return Handler::InvokeInterface;
    }
    op.c = low_address(space_of(method->holder).state.make<CallTarget>(target));
    return Handler::CallChecked;
  }
  if (target.dispatch != Dispatch::direct) {
    const bool by_vtable = target.dispatch == Dispatch::vtable;
    op.c = by_vtable ? Class::vtable_offset(callee->vtable_index) : low_address(callee);
    return by_vtable ? Handler::InvokeVirtual : Handler::InvokeInterface;
  }

  op.cached_code.store_release(HEXART_TRY(prepare_callee(self, callee)));
  if (callee->is_static()) {
    op.cached_class = callee->holder;
    return callee->holder->is_initialized() ? Handler::InvokeStatic : Handler::CallWhileInitializing;
  }
  if (instruction.opcode == Opcode::InvokeVirtual) return Handler::CallFinal;
  return !op.cached_code->is_stub() && !jvmti::is_on && is_empty(callee) ? Handler::CallEmpty : Handler::InvokeDirect;
}

Result<Handler> link_dynamic_call(Thread& self, Method* method, const Instruction& instruction, CallOp& op) {
  const LinkedCall* call = HEXART_TRY(link_call_operand(self, method, instruction));
  if (call->intrinsic != HandleIntrinsic::none) {
    op.c = static_cast<uint32_t>(call->intrinsic);
    op.last_argument = instruction.arguments[instruction.arguments.size() - 1];
    return Handler::CallHandle;
  }
  op.c = call->appendix.address();
  op.cached_code.store_release(HEXART_TRY(prepare_callee(self, call->target)));
  op.last_argument = method->state->body->code.register_count;
  return instruction.info().has_receiver() ? Handler::InvokePolymorphic : Handler::InvokeCustom;
}

Result<Handler> link_operand(Thread& self, Method* method, const Instruction& instruction, SiteOp& op) {
  const dex::OpcodeInfo& info = instruction.info();
  if (is_linked_call(instruction.opcode)) return link_dynamic_call(self, method, instruction, static_cast<CallOp&>(op));
  if (info.is_invoke()) return link_call(self, method, instruction, static_cast<CallOp&>(op));
  if (info.index_kind == dex::IndexKind::field) return link_field(self, method, instruction, op);
  if (info.index_kind == dex::IndexKind::type && instruction.opcode != Opcode::ConstClass) {
    return link_class(self, method, instruction, op);
  }
  return link_constant(self, method, instruction, op);
}

}  // namespace

bool passes_null_unlinked(const Method* method, const SiteOp& op, uint32_t* registers) {
  const Instruction instruction = instruction_at(method, op.pc);
  const bool is_cast = instruction.opcode == Opcode::CheckCast;
  if (!is_cast && instruction.opcode != Opcode::InstanceOf) return false;
  if (registers[is_cast ? op.a : op.b] != 0 || peek_class(method->holder, instruction.index) != nullptr) return false;
  registers[op.a] = 0;
  return true;
}

Result<> link(Thread& self, Method* method, SiteOp& op) {
  const Instruction instruction = instruction_at(method, op.pc);
  const Handler handler = HEXART_TRY(link_operand(self, method, instruction, op));
  const Instruction next = instruction_at(method, instruction.next_pc());
  // These are the instructions whose op is not the one that their opcode suggests.
  const bool is_rewritten =
      jvmti::is_on || next.opcode == Opcode::Goto || (next.info().is_return() && has_frame_locks(method));
  op.set_handler(is_rewritten ? handler : fuse(handler, usual_handler(next.opcode)));
  return {};
}

}  // namespace hexart::interpreter
