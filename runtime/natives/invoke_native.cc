// Calls from Java into builtins and JNI functions.

#include <alloca.h>

#include "runtime/activity.h"
#include "runtime/execution/frame.h"
#include "runtime/jdk/preinitialized.h"
#include "runtime/jdk/throw.h"
#include "runtime/jni/checker.h"
#include "runtime/jni/env.h"
#include "runtime/memory/regions.h"
#include "runtime/natives/binding.h"
#include "runtime/threads/monitor.h"

namespace hexart {
namespace {

// Holds one C argument or result in its low bytes, widened as its type asks.
using CValue = uint64_t;

// A local reference to an argument is the address of its register, unless its use is to be checked.
template <bool Checks>
CValue reference_to(JniState& env, uint32_t* slot) {
  if (Checks) return reinterpret_cast<uintptr_t>(env.locals.add(at_address<Object>(*slot)));
  return *slot != 0 ? reinterpret_cast<uintptr_t>(slot) : 0;
}

template <bool Checks>
void convert_parameters(JniState& env, std::string_view letters, uint32_t* registers, CValue* out) {
  for (const char letter : letters) {
    const BasicType type = basic_type_of(letter);
    if (type == BasicType::reference) {
      *out = reference_to<Checks>(env, registers);
    } else if (is_wide(type)) {
      std::memcpy(out, registers, 8);
    } else {
      *out = static_cast<int32_t>(*registers);
    }
    ++out;
    registers += word_count(type);
  }
}

// C leaves the bits beyond a narrow result undefined.
Value convert_result(BasicType type, CValue result) {
  switch (type) {
    case BasicType::boolean: return Value::of(static_cast<uint8_t>(result) != 0);
    case BasicType::byte: return Value::of(static_cast<int8_t>(result));
    case BasicType::char16: return Value::of(static_cast<uint16_t>(result));
    case BasicType::short16: return Value::of(static_cast<int16_t>(result));
    case BasicType::reference: return Value::of(object_of(reinterpret_cast<jobject>(static_cast<uintptr_t>(result))));
    default: return {result};
  }
}

// In every supported ABI the caller removes the arguments, so a function may be given more than it takes.
CValue call_plain(void* function, const CValue* arguments) {
  using Word = uintptr_t;
  static_assert(kMaxPlainArguments == 8);
  const auto word = [&](int index) { return static_cast<Word>(arguments[index]); };
  return reinterpret_cast<CValue (*)(Word, Word, Word, Word, Word, Word, Word, Word)>(function)(
      word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7));
}

CValue call_through_ffi(void* function, ffi_cif* interface, CValue* arguments) {
  auto** pointers = static_cast<void**>(alloca(interface->nargs * sizeof(void*)));
  for (uint32_t i = 0; i < interface->nargs; ++i) pointers[i] = &arguments[i];
  CValue result = 0;
  ffi_call(interface, FFI_FN(function), &result, pointers);
  return result;
}

template <bool Checks>
Value call_jni(Thread& self, const Method* method, const NativeBinding& binding, uint32_t* registers) {
  const ActivityScope activity(Activity::native_calls);
  if (is_building_image()) check_native_for_image(method);
  JniState& env = env_of(self);
  const LocalReferences::Scope outer = env.locals.open();

  const std::string_view letters = method->parameter_letters();
  const size_t size = (kMaxPlainArguments + letters.size()) * sizeof(CValue);
  auto* arguments = static_cast<CValue*>(alloca(size));
  std::memset(arguments, 0, kMaxPlainArguments * sizeof(CValue));
  arguments[0] = reinterpret_cast<uintptr_t>(static_cast<JNIEnv*>(&env));
  arguments[1] = method->is_static() ? reinterpret_cast<uintptr_t>(env.locals.add(method->holder->mirror()))
                                     : reference_to<Checks>(env, registers++);
  convert_parameters<Checks>(env, letters, registers, arguments + 2);

  void* function = __atomic_load_n(&binding.function, __ATOMIC_RELAXED);
  self.enter_native();
  const CValue result = binding.interface == nullptr ? call_plain(function, arguments)
                                                     : call_through_ffi(function, binding.interface, arguments);
  if (Checks) check_native_result(&env, method, reinterpret_cast<jobject>(static_cast<uintptr_t>(result)));
  self.leave_native();

  const Value value = self.has_exception() ? Value{} : convert_result(method->result_type(), result);
  env.locals.close(outer);
  return value;
}

Value call_bound(Thread& self, const NativeBinding& binding, Frame& frame) {
  if (binding.builtin != nullptr) return binding.builtin(self, frame.registers());
  if (checks_jni) [[unlikely]]
    return call_jni<true>(self, frame.method, binding, frame.registers());
  return call_jni<false>(self, frame.method, binding, frame.registers());
}

Value call_locked(Thread& self, const NativeBinding& binding, Frame& frame) {
  frame.lock = frame.method->is_static() ? frame.method->holder->mirror() : at_address<Object>(frame.registers()[0]);
  monitor_enter(self, frame.lock);
  const Value result = call_bound(self, binding, frame);
  if (!monitor_exit(self, frame.lock)) throw_illegal_monitor_state(self);
  return result;
}

Value run(Thread& self, Frame& frame) {
  const NativeBinding* binding = frame.method->state->native.load_acquire();
  if (binding == nullptr) [[unlikely]] {
    const Result<NativeBinding*> bound = bind_native(self, frame.method);
    if (!bound.ok()) return {};
    binding = bound.value();
  }
  return frame.method->has(flag::kSynchronized) ? call_locked(self, *binding, frame)
                                                : call_bound(self, *binding, frame);
}

}  // namespace

Result<Value> invoke_native(Thread& self, Method* method, const uint32_t* arguments) {
  if (self.is_native_stack_low()) [[unlikely]]
    return throw_stack_overflow(self);
  auto* frame = new (alloca(sizeof(Frame) + 4 * method->argument_words)) Frame{};
  frame->previous = self.top_frame;
  frame->method = method;
  for (uint32_t i = 0; i < method->argument_words; ++i) frame->registers()[i] = arguments[i];

  self.top_frame = frame;
  const Value result = run(self, *frame);
  self.top_frame = frame->previous;
  if (self.has_exception()) return Thrown{};
  return result;
}

}  // namespace hexart
