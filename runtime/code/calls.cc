#include "runtime/code/calls.h"

#include <alloca.h>

#include <cstring>

#include "runtime/code/compiled_frame.h"
#include "runtime/execution/invoke.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/stress_modes.h"

namespace hexart {
namespace {

Value run_code(Thread& self, const CompiledCode& code, MachineState& state, const uint64_t* stack, size_t count) {
  // A frame that deoptimizes outlives its code.
  const BasicType result_type = code.method->result_type();
  state.pc = code.start;
  reinterpret_cast<InvokeStub>(uintptr_t{code_abi.stubs.invoke})(&self, &state, stack, count);
  return result_of(state, result_type);
}

[[gnu::noinline]] Value call_by_shorty(Thread& self, const CompiledCode& code, MachineState& state,
                                       const uint32_t* words) {
  const Method* method = code.method;
  auto* stack = static_cast<uint64_t*>(alloca((method->argument_words + 1) * sizeof(uint64_t)));
  ArgumentPlaces places{state, stack};
  if (!method->is_static()) places.next(BasicType::reference) = *words++;
  for (const char letter : method->parameter_letters()) {
    BasicType type = basic_type_of(letter);
    if (kSplitsLongs && type == BasicType::long64) {
      type = BasicType::int32;
      places.next(type) = *words++;
    }
    places.next(type) = is_wide(type) ? words[0] | uint64_t{words[1]} << 32 : widen(type, words[0]);
    words += word_count(type);
  }
  return run_code(self, code, state, stack, places.on_stack());
}

}  // namespace

Result<Value> call_compiled(Thread& self, const CompiledCode& code, const uint32_t* arguments) {
  MachineState state;
  Value result;
  if (!kSignExtendsInts && code.has_simple_arguments) {
    const uint32_t count = code.method->argument_words;
    for (uint32_t i = 0; i < count; ++i) state.core[code_abi.convention.core_arguments[i]] = arguments[i];
    result = run_code(self, code, state, nullptr, 0);
  } else {
    result = call_by_shorty(self, code, state, arguments);
  }
  if (self.has_exception()) return Thrown{};
  return result;
}

Value enter_osr_code(Thread& self, const CompiledCode& code, const uint32_t* registers) {
  MachineState state;
  state.core[code_abi.convention.core_arguments[0]] = reinterpret_cast<uintptr_t>(registers);
  return run_code(self, code, state, nullptr, 0);
}

void unwind_compiled_frames(Thread& self, MachineState& state) {
  CompiledFrame frame{self, state};
  const bool is_watched = jvmti::is_on && jvmti::watches_exceptions(self);
  // The lazy deoptimization stub looks for a pending exception by itself.
  for (; frame.exists() && !frame.is_diverted(); frame.go_to_caller()) {
    const StackMap& map = frame.stack_map();
    if (const std::optional<uint32_t> pad = map.landing_pad(); pad && !is_watched) {
      frame.make_youngest(state);
      state.pc = frame.code().start + *pad;
      return;
    }
    if (map.deoptimizes_on_throw() || is_watched) {
      // The stub does the work, so that unwinding never recurses.
      frame.divert(self);
      break;
    }
  }
  frame.make_youngest(state);
}

void handle_bridge(ThreadContext* thread, MachineState* state) {
  Thread& self = *static_cast<Thread*>(thread);
  Entry& entry = *at_address<Entry>(static_cast<uint32_t>(state->core[code_abi.convention.hidden]));
  Method* method = entry.method;
  if (CompiledCode* code = method->state->code.load_acquire()) {
    heal_entry(entry, *code);
    state->sp -= code_abi.convention.pushed_by_call;
    state->pc = code->start;
    return;
  }

  // Each argument is written as two words, of which the next may overwrite one.
  auto* words = static_cast<uint32_t*>(alloca((method->argument_words + 1) * sizeof(uint32_t)));
  uint32_t* next = words;
  ArgumentPlaces places{*state};
  if (!method->is_static()) *next++ = static_cast<uint32_t>(places.next(BasicType::reference));
  for (const char letter : method->parameter_letters()) {
    auto type = static_cast<BasicType>(letter);
    if (kSplitsLongs && type == BasicType::long64) {
      type = BasicType::int32;
      *next++ = static_cast<uint32_t>(places.next(type));
    }
    std::memcpy(next, &places.next(type), sizeof(uint64_t));
    next += word_count(type);
  }

  const CompiledRunScope scope{self, *state};
  const Result<Value> result = invoke(self, method, words);
  if (result.ok()) {
    set_result(*state, method->result_type(), result.value());
  } else {
    unwind_compiled_frames(self, *state);
  }
}

void handle_poll(ThreadContext* thread, MachineState* state) {
  Thread& self = *static_cast<Thread*>(thread);
  const CompiledRunScope scope{self, *state};
  // Only a method's stack check comes here unasked. If it was asked too, the next one finds the overflow.
  if (stress_modes.arms_polls() ? state->sp >= self.native_limit : __atomic_load_n(&self.poll, __ATOMIC_ACQUIRE) != 0) {
    self.reach_safepoint();
    if (stress_modes.arms_polls()) stress_safepoint(self, *state);
  } else if (state->sp < self.native_limit) {
    CompiledFrame frame{self, *state};
    frame.go_to_caller();
    frame.make_youngest(*state);
    throw_stack_overflow(self);
    unwind_compiled_frames(self, *state);
  }
}

}  // namespace hexart
