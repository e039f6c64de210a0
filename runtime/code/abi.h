// How compiled code and the runtime's C++ call each other. Nothing here is particular to an ISA.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/threads/thread_context.h"

namespace hexart {

// Registers as a stub saved them, indexed by the target's register numbers. When the C++ returns, the stub reloads
// them and goes on at `pc` with `sp`, so the runtime returns, unwinds and deoptimizes by editing this.
struct alignas(16) MachineState {
  uint64_t core[32];
  uint64_t floats[32];  // The low 64 bits. A stub keeps wider contents elsewhere.
  uint64_t sp;          // The calling frame's, as it is in that method's body.
  uint64_t pc;          // The return address into that frame.
};

// A prologue claims its frame before it checks the limit, and the stubs and their C++ then run below that frame.
constexpr uint32_t kMaxFrameSize = 16 * 1024;

// A compiled frame spans [sp, sp + frame size), and its last word is its return address. Arguments that do not fit in
// registers lie at the caller's sp, in order, 8 bytes each. A 32-bit value is zero-extended in a core
// register, whereas the upper half of its place on the stack or in a floating-point register is undefined.
struct CallingConvention {
  uint8_t core_arguments[8];
  uint8_t core_argument_count;
  uint8_t float_arguments[8];
  uint8_t float_argument_count;
  uint8_t core_result;
  uint8_t float_result;
  uint8_t hidden;          // Holds the address of the `Entry` in a call, and the entrypoint's number in a runtime call.
  uint8_t pushed_by_call;  // Bytes of return address that a call instruction leaves on the stack.
  // On a 32-bit machine a long is two int arguments, the low half first, and its result takes this register too.
  uint8_t core_result_high = 0;
};

using StubHandler = void (*)(ThreadContext* thread, MachineState* state);

// The stubs that leave compiled code. Each calls the `StubHandler` at its index in `ThreadContext::stub_handlers`, so
// that it holds no address of this process.
enum class ExitStub : uint8_t {
  // A call through an entry that has no compiled code. Only argument registers and `hidden` are saved, and only those
  // and the result registers are reloaded.
  bridge,
  // These save and reload every register.
  runtime_call,     // Takes managed arguments and gives a managed result.
  poll,             // A loop saw `poll` set, or a prologue saw `sp` below `stack_limit`.
  deoptimize,       // A guard failed; the stack map at `pc` says which.
  lazy_deoptimize,  // Reached by returning to it, so `pc` means nothing.
};

inline void set_stub_handler(ThreadContext& thread, ExitStub stub, StubHandler handler) {
  thread.stub_handlers[static_cast<size_t>(stub)] = reinterpret_cast<uintptr_t>(handler);
}

// Loads the argument registers and `hidden` from `state`, copies the stack arguments, calls `state->pc`, and stores the
// result registers in `state`.
using InvokeStub = void (*)(ThreadContext* thread, MachineState* state, const uint64_t* stack_arguments, size_t count);

// Addresses of the generated stubs.
struct Stubs {
  uint32_t invoke;
  uint32_t invoke_return;  // The return address that ends a run of compiled frames.
  uint32_t bridge;
  uint32_t runtime_call;
  uint32_t poll;
  uint32_t deoptimize;
  uint32_t lazy_deoptimize;

  // What to call for the code at `address`. On ARM32 its lowest bit selects Thumb, as that of each stub does.
  uint32_t entry_of(uint32_t address) const { return address | (invoke & 1); }
};

}  // namespace hexart
