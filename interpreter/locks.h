// The locks that the running frame, `self.top_frame`, answers for.
//
// A synchronized method holds its object in `Frame::lock`. Where the verifier could not prove that a method's locking
// is balanced, that slot instead starts a list of every lock that the frame has taken, so that it can release no other
// and leave none held.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {
class Thread;
}

namespace hexart::interpreter {

// Whether the method has anything to do as it starts and ends. It is prepared.
bool has_frame_locks(const Method* method);
Result<> lock_frame(Thread& self);
Result<> unlock_frame(Thread& self);

// monitor-enter and monitor-exit in a method whose locking is not balanced.
Result<> enter_listed(Thread& self, Object* object);
Result<> exit_listed(Thread& self, Object* object);

}  // namespace hexart::interpreter
