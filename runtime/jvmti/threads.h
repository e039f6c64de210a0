// Finding the thread that an agent means. A null `thread` is the caller.
#pragma once

#include "runtime/jvmti/env.h"

namespace hexart::jvmti {

using ThreadWork = FunctionRef<Outcome<>(Thread&)>;

// The thread goes on running, but cannot end. `work` must not reach a safepoint.
Outcome<> with_thread(Thread& self, Local<> thread, ThreadWork work);
// The same with the thread stopped, unless it is the caller.
Outcome<> with_stopped_thread(Thread& self, Local<> thread, ThreadWork work);

}  // namespace hexart::jvmti
