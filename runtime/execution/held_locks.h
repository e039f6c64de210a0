// Which frames hold which locks. Nothing records that as a program runs, so it is worked out from the code.
#pragma once

#include <span>
#include <vector>

#include "runtime/execution/frame.h"

namespace hexart {

class CompiledFrame;

// Visits frames as `walk_stack` does, each with the objects that it has locked, latest first. Locks that the compiler
// removed are missing, and so are those of JNI code and of a method that does not lock in a nested way.
void walk_locks(Thread& thread, FunctionRef<void(const JavaFrame&, std::span<Object* const>)> visit);

// The same for all the methods of one compiled frame. `youngest` has the registers of its run.
std::vector<Object*> locks_held_by(const CompiledFrame& frame, const MachineState& youngest);

}  // namespace hexart
