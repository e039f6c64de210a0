// The sampling profiler of -Xprofile.
#pragma once

#include "libdexfile/base/result.h"

namespace hexart {

// Samples every thread by its processor time, and writes the files of `diagnosis_options()` at exit. Comes after the
// fault handlers and the engines, and before the JDK boots.
Checked<> start_profiler();

// Makes the thread's time show as the collector's.
struct CollectorScope {
  CollectorScope() { is_open = true; }
  CollectorScope(const CollectorScope&) = delete;
  CollectorScope& operator=(const CollectorScope&) = delete;
  ~CollectorScope() { is_open = false; }

  static inline constinit thread_local volatile bool is_open = false;
};

}  // namespace hexart
