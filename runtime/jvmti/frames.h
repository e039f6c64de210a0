// A stopped thread's frames, as agents see them: alike, whether they are interpreted, compiled or inlined.
#pragma once

#include "runtime/jvmti/env.h"

namespace hexart::jvmti {

// The name of the youngest frame.
FrameName top_frame_name(Thread& thread);

// Makes each compiled frame deoptimize when it next runs. The thread is the caller or is stopped.
void deoptimize_all_frames(Thread& thread);

// Into an interpreter frame.
void apply(const RegisterWrite& write, Frame& frame);

}  // namespace hexart::jvmti
