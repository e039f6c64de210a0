// Class initialization.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {

class Thread;

Result<> initialize_class(Thread& self, Class* klass);

// Succeeds with the class still uninitialized when this very thread is running its initializer. Whoever drops the
// check for good must test `is_initialized` afterwards.
inline Result<> ensure_initialized(Thread& self, Class* klass) {
  if (klass->is_initialized()) return {};
  return initialize_class(self, klass);
}

}  // namespace hexart
