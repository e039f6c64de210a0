// Class initialization.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {

class Thread;

Result<> initialize_class(Thread& self, Class* klass);

// The steps of initialization, which an image's builder takes apart.
// Null if all that the class's initialization would initialize first has been.
Class* first_uninitialized_supertype(const Class* klass);
Result<> set_initial_values(Thread& self, Class* klass);
Method* class_initializer_of(const Class* klass);

// The class whose initializer this thread is running, the innermost if there are several. Null if there is none.
const Class* class_being_initialized();

// Succeeds with the class still uninitialized when this very thread is running its initializer. Whoever drops the
// check for good must test `is_initialized` afterwards.
inline Result<> ensure_initialized(Thread& self, Class* klass) {
  if (klass->is_initialized()) return {};
  return initialize_class(self, klass);
}

}  // namespace hexart
