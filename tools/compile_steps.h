// What the commands that compile ahead of time do before they can.
#pragma once

#include "libdexfile/base/function_ref.h"
#include "tools/compile_options.h"

namespace hexart {

class KeyRecorder;
class SavedProfile;

// Finds the JDK and opens the class path.
Checked<> open_program(const CompileOptions& request, KeyRecorder& recorder);
// Those that the request names, and the program's baseline profiles.
Checked<SavedProfile> read_profiles(const CompileOptions& request);
// Sets up what `build_image` expects of the process.
Checked<> start_compiler_runtime();

// Runs `work` on a Java thread's stack, and ends the process with its outcome. Returns only if it cannot.
int run_on_compiler_thread(FunctionRef<Checked<>()> work);

}  // namespace hexart
