// What the rest of the VM tells agents, and asks on their behalf. Call none of it unless `is_on`.
#pragma once

#include <atomic>
#include <cstdint>

#include "libdexfile/bytecode/opcode.h"
#include "runtime/classes/class.h"

namespace hexart {
class Thread;
}

namespace hexart::jvmti {

// Whether an agent is loaded. Fixed before the VM starts.
inline constinit bool is_on = false;

// Each of these may run an agent's code, and so collect. They leave a pending exception as it is.
void note_vm_death(Thread& self);
void note_thread_start(Thread& self);
void note_thread_end(Thread& self);
void note_class_defined(Thread& self, Class* klass);
void note_contention(Thread& self, Object* monitor, bool has_entered);
void note_wait(Thread& self, Object* monitor, int64_t milliseconds);
void note_wait_end(Thread& self, Object* monitor, bool timed_out);

// The world is stopped.
void note_collection_start();
void note_collection_end();

// Compiled code. These never reach a safepoint.

// Whether the method has a breakpoint or may touch a watched field. It is then neither compiled nor inlined.
bool is_watched(const Method* method);
// Whether this thread may call the method's compiled code, or enter it at a loop.
bool may_run_compiled(Thread& self, const Method* method);
// Whether the interpreter must be the one to unwind, since it alone reports throws and catches.
bool watches_exceptions(Thread& self);

// The interpreter. It has a *point* at the start of a method and before each instruction, of one or more kinds.

enum PointKind : uint8_t { kAtInstruction = 1, kAtReturn = 2, kAtField = 4, kAtEntry = 8 };
// These instructions only finish what the one before them began, and no frame ever stands at them.
constexpr bool has_point(dex::Opcode opcode) {
  return !dex::is_between(opcode, dex::Opcode::MoveResult, dex::Opcode::MoveException);
}
// The kinds at which some thread has something to do.
inline constinit std::atomic<uint8_t> watched_points{0};
// By pc, in low memory: not zero where the method has a breakpoint. Never reaches a safepoint.
const uint8_t* breakpoint_flags(const Method* method);

// How a frame goes on from a point, unless an exception is pending.
struct Resumption {
  enum class Kind : uint8_t { proceed, restart, leave };

  Kind kind = Kind::proceed;
  uint32_t pc = 0;  // To restart at.
  Value result{};   // To leave with. The frame holds no lock by then.
};

// These are about `self.top_frame`.
void pass_entry_point(Thread& self);
Resumption pass_point(Thread& self, const uint8_t* breakpoint_flag);
// Deoptimization has just rebuilt it and perhaps some of its callers. Never reaches a safepoint.
void note_frames_rebuilt(Thread& self);
// The pending exception has reached it, is about to be caught in it, or is about to end it.
void note_throw(Thread& self);
void note_catch(Thread& self, uint32_t handler_pc);
void note_unwinding(Thread& self);

}  // namespace hexart::jvmti
