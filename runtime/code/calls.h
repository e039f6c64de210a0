// Calls from C++ into compiled code, and back.
#pragma once

#include "runtime/code/compiled_code.h"

namespace hexart {

// `arguments` are laid out as dex registers, and are read before anything can collect.
Result<Value> call_compiled(Thread& self, const CompiledCode& code, const uint32_t* arguments);
// Runs the rest of a method from its interpreter frame's registers. Failure leaves an exception pending.
Value enter_osr_code(Thread& self, const CompiledCode& code, const uint32_t* registers);

// Sets up a stub's state to go on at the handler of the pending exception, or at the end of the run of frames.
void unwind_compiled_frames(Thread& self, MachineState& state);

#if defined(__mips64)
constexpr bool kSignExtendsInts = true;
#else
constexpr bool kSignExtendsInts = false;
#endif

constexpr bool kSplitsLongs = sizeof(void*) == 4;

// A value of one dex register, as a machine register holds it.
inline uint64_t widen(BasicType type, uint32_t bits) {
  return kSignExtendsInts && type != BasicType::reference ? uint64_t(int64_t{static_cast<int32_t>(bits)}) : bits;
}

// Gives a stub's caller its result, in whichever register it expects it.
inline void set_result(MachineState& state, BasicType type, Value value) {
  const CallingConvention& convention = code_abi.convention;
  if (type == BasicType::float32 || type == BasicType::double64) {
    state.floats[convention.float_result] = value.bits;
  } else if (kSplitsLongs && type == BasicType::long64) {
    state.core[convention.core_result] = static_cast<uint32_t>(value.bits);
    state.core[convention.core_result_high] = value.bits >> 32;
  } else if (type != BasicType::none) {
    state.core[convention.core_result] = type == BasicType::long64 ? value.bits : widen(type, value.as<uint32_t>());
  }
}

inline Value result_of(const MachineState& state, BasicType type) {
  const CallingConvention& convention = code_abi.convention;
  if (kSplitsLongs && type == BasicType::long64) {
    return {state.core[convention.core_result] | state.core[convention.core_result_high] << 32};
  }
  const bool is_float = type == BasicType::float32 || type == BasicType::double64;
  return {is_float ? state.floats[convention.float_result] : state.core[convention.core_result]};
}

// Hands out the places of a call's arguments, in order.
class ArgumentPlaces {
 public:
  ArgumentPlaces(MachineState& state, uint64_t* stack) : state_(state), stack_(stack) {}
  // Those of the call that reached a stub.
  explicit ArgumentPlaces(MachineState& state)
      : ArgumentPlaces(state, reinterpret_cast<uint64_t*>(static_cast<uintptr_t>(state.sp))) {}

  uint64_t& next(BasicType type) {
    const CallingConvention& convention = code_abi.convention;
    if (type == BasicType::float32 || type == BasicType::double64) {
      if (floats_ < convention.float_argument_count) return state_.floats[convention.float_arguments[floats_++]];
    } else if (cores_ < convention.core_argument_count) {
      return state_.core[convention.core_arguments[cores_++]];
    }
    return stack_[on_stack_++];
  }

  size_t on_stack() const { return on_stack_; }

 private:
  MachineState& state_;
  uint64_t* stack_;
  uint32_t cores_ = 0;
  uint32_t floats_ = 0;
  uint32_t on_stack_ = 0;
};

// The C++ behind the stubs of the same names.
void handle_bridge(ThreadContext* thread, MachineState* state);
void handle_runtime_call(ThreadContext* thread, MachineState* state);
void handle_poll(ThreadContext* thread, MachineState* state);
void handle_deoptimize(ThreadContext* thread, MachineState* state);
void handle_lazy_deoptimize(ThreadContext* thread, MachineState* state);

// Fills a new thread's tables of C++ functions.
void set_leaf_functions(ThreadContext& thread);

}  // namespace hexart
