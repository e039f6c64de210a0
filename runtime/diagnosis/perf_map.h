// /tmp/perf-PID.map, from which perf takes the names of generated code.
#pragma once

#include "libdexfile/base/result.h"

namespace hexart {

struct CompiledCode;

// Names the stubs and the image's code. Comes after the JIT has started, and before any compiled code runs.
Checked<> start_perf_map();

// Does nothing unless the map was started.
void add_to_perf_map(const CompiledCode& code);

}  // namespace hexart
