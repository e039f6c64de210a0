// The bodies of the rows of entrypoints.def.
#include "runtime/code/entrypoints.h"

#include <cstring>
#include <tuple>
#include <vector>

#include "runtime/classes/initialize.h"
#include "runtime/code/calls.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/code/leaf_functions.h"
#include "runtime/code/thread_register.h"
#include "runtime/execution/operands.h"
#include "runtime/heap/arrays.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/throw.h"
#include "runtime/profile/method_profile.h"
#include "runtime/threads/monitor.h"

namespace hexart {
namespace {

// A row whose function the runtime already has, with these very parameters, needs only its name here.
namespace body {

using hexart::allocate_array;
using hexart::allocate_object;
using hexart::clone_object;
using hexart::identity_hash;
using hexart::monitor_enter;
using hexart::select_interface_entry;
using hexart::throw_divide_by_zero;
using hexart::throw_index_out_of_bounds;
using hexart::throw_negative_array_size;
using hexart::throw_null_pointer;

Result<Array*> allocate_multi_array(Thread& self, Class* array_class, Array* lengths) {
  const std::vector<int32_t> copy(lengths->data<int32_t>(), lengths->data<int32_t>() + lengths->length);
  return hexart::allocate_multi_array(self, array_class, copy);
}

Result<> fill_array_data(Thread& self, Method* method, uint32_t pc, Array* array) {
  return hexart::fill_array_data(self, array, instruction_at(method, pc).array_data());
}

void monitor_exit(Thread& self, Object* object) { static_cast<void>(hexart::monitor_exit(self, object)); }

Result<> initialize_class(Thread& self, Class* klass) { return ensure_initialized(self, klass); }

std::nullptr_t deoptimize_on_return(Thread& self) {
  CompiledFrame frame{self, *self.top_frame->compiled};
  if (!frame.is_diverted()) frame.divert(self);
  return nullptr;
}

void report_heat(Thread& self, Method* method, uint32_t pc) {
  engines.jit->request(self, method, pc);
  const CompiledCode* loop_code = pc != Jit::kMethodEntry ? find_osr_code(method, pc) : nullptr;
  if (loop_code == nullptr || loop_code->is_quick) return;
  // The interpreter enters that code when it next finds the limit reached.
  method->state->profile->back_edge_limit = 0;
  deoptimize_on_return(self);
}

Thrown throw_object(Thread& self, Object* throwable) {
  return throwable != nullptr ? self.raise(throwable) : throw_null_pointer(self);
}

Thrown throw_class_cast(Thread& self, Object* object, Class* wanted) {
  return hexart::throw_class_cast(self, object->klass, wanted);
}

Thrown throw_array_store(Thread& self, Object* value) { return hexart::throw_array_store(self, value->klass); }

Thrown throw_missing_interface(Thread& self, Object* receiver, Class* interface) {
  return hexart::throw_missing_interface(self, receiver->klass, interface);
}

Object* make_object(Thread& self, Class* klass) {
  const Result<Object*> object = allocate_object(self, klass);
  if (object.ok()) return object.value();
  self.take_exception();
  // The interpreter must get as far as an allocation of its own, which then throws.
  note_failed_speculation(self, CompiledFrame(self, *self.top_frame->compiled).code(),
                          "there was no room for an object");
  return deoptimize_on_return(self);
}

// An error may have been thrown in its place.
Object* take_runtime_exception(Thread& self, Thrown /*thrown*/) {
  constexpr size_t kBelowException = 3;
  Object* thrown = self.take_exception();
  const Class* family = thrown->klass->display[kBelowException];
  return family != nullptr && family->name->view() == "java/lang/RuntimeException" ? thrown
                                                                                   : deoptimize_on_return(self);
}

Object* make_null_pointer(Thread& self) { return take_runtime_exception(self, throw_null_pointer(self)); }
Object* make_divide_by_zero(Thread& self) { return take_runtime_exception(self, throw_divide_by_zero(self)); }

Object* make_index_out_of_bounds(Thread& self, int32_t index, int32_t length) {
  return take_runtime_exception(self, throw_index_out_of_bounds(self, index, length));
}

Object* make_class_cast(Thread& self, Object* object, Class* wanted) {
  return take_runtime_exception(self, throw_class_cast(self, object, wanted));
}

Result<Entry*> select_entry(Thread& self, Class* receiver, Method* method) {
  return &HEXART_TRY(select_method(self, receiver, method))->state->entry;
}

// Decodes an instruction that was compiled without its operand. Code that keeps needing this is better compiled again.
dex::Instruction unresolved_instruction(Thread& self, Method* method, uint32_t pc) {
  note_resolution(self, CompiledFrame(self, *self.top_frame->compiled).code(), method, pc);
  return instruction_at(method, pc);
}

Result<Class*> resolve_class(Thread& self, Method* method, uint32_t pc) {
  return resolve_class_operand(self, method, unresolved_instruction(self, method, pc));
}

Result<Object*> resolve_object(Thread& self, Method* method, uint32_t pc) {
  return HEXART_TRY(resolve_constant_operand(self, method, unresolved_instruction(self, method, pc))).object->get();
}

Result<uint64_t> resolve_primitive(Thread& self, Method* method, uint32_t pc) {
  return HEXART_TRY(resolve_constant_operand(self, method, unresolved_instruction(self, method, pc))).primitive.bits;
}

Result<uint32_t> resolve_field(Thread& self, Method* method, uint32_t pc) {
  return HEXART_TRY(resolve_field_operand(self, method, unresolved_instruction(self, method, pc)))->offset;
}

Result<Method*> resolve_callee(Thread& self, Method* method, uint32_t pc, Object* first_argument,
                               Object* last_argument) {
  const Handle<> first{self, first_argument};
  const Handle<> last{self, last_argument};
  const dex::Instruction instruction = unresolved_instruction(self, method, pc);
  if (!is_linked_call(instruction.opcode)) {
    const CallTarget target = HEXART_TRY(resolve_method_operand(self, method, instruction));
    return select_callee(self, target, first);
  }
  const LinkedCall* call = HEXART_TRY(link_call_operand(self, method, instruction));
  if (call->intrinsic != HandleIntrinsic::none) return select_callee(self, call->intrinsic, first, last);
  if (instruction.info().has_receiver() && first == nullptr) return throw_null_pointer(self);
  return call->target.get();
}

Result<Entry*> resolve_call(Thread& self, Method* method, uint32_t pc, Object* first_argument, Object* last_argument) {
  return &HEXART_TRY(resolve_callee(self, method, pc, first_argument, last_argument))->state->entry;
}

Result<Object*> resolve_appendix(Thread& self, Method* method, uint32_t pc) {
  const LinkedCall* call = HEXART_TRY(link_call_operand(self, method, instruction_at(method, pc)));
  return call->appendix != nullptr ? call->appendix->get() : nullptr;
}

}  // namespace body

template <typename T>
Value to_value(const T& result) {
  return Value::of(result);
}
template <typename T>
Value to_value(const Result<T>& result) {
  return result.ok() ? Value::of(result.value()) : Value{};
}
Value to_value(const Result<>& /*result*/) { return {}; }
Value to_value(Thrown /*result*/) { return {}; }

// No runtime call takes a float.
template <typename R, typename... Params>
Value apply(R (*function)(Thread&, Params...), Thread& self, MachineState& state) {
  [[maybe_unused]] ArgumentPlaces places{state};
  // Braces fix the order of evaluation.
  const std::tuple<Thread&, Params...> arguments{self, Value{places.next(BasicType::int32)}.as<Params>()...};
  if constexpr (std::is_void_v<R>) {
    std::apply(function, arguments);
    return {};
  } else {
    return to_value(std::apply(function, arguments));
  }
}

constexpr Value (*kBodies[])(Thread&, MachineState&) = {
#define HEXART_RUNTIME_CALL(name, ...) [](Thread& self, MachineState& state) { return apply(body::name, self, state); },
#include "runtime/code/entrypoints.def"
};

}  // namespace

void handle_runtime_call(ThreadContext* thread, MachineState* state) {
  Thread& self = *static_cast<Thread*>(thread);
  const CompiledRunScope scope{self, *state};
  const auto call = static_cast<RuntimeCall>(state->core[code_abi.convention.hidden]);
  const Value result = kBodies[static_cast<size_t>(call)](self, *state);
  if (self.has_exception()) {
    unwind_compiled_frames(self, *state);
  } else {
    set_result(*state, static_cast<BasicType>(info_of(call).signature[0]), result);
  }
}

void set_leaf_functions(ThreadContext& thread) {
  static_assert(std::size(kLeafFunctions) <= kMaxLeafFunctions);
  prepare_thread_register(thread);
  set_stub_handler(thread, ExitStub::bridge, handle_bridge);
  set_stub_handler(thread, ExitStub::runtime_call, handle_runtime_call);
  set_stub_handler(thread, ExitStub::poll, handle_poll);
  set_stub_handler(thread, ExitStub::deoptimize, handle_deoptimize);
  set_stub_handler(thread, ExitStub::lazy_deoptimize, handle_lazy_deoptimize);
  uint64_t* next = thread.leaf_functions;
#define HEXART_LEAF_FUNCTION(name, ...) *next++ = reinterpret_cast<uintptr_t>(&leaf::name);
#include "runtime/code/entrypoints.def"
}

}  // namespace hexart
