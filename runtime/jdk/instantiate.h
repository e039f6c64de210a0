// Making an object of a class that nothing has checked yet.
#pragma once

#include "runtime/classes/initialize.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/throw.h"

namespace hexart {

// Initializes the class and allocates an instance, on which no constructor has run. Throws InstantiationException if
// the class can have none.
inline Result<Object*> instantiate(Thread& self, Class* klass) {
  if (klass == nullptr) return throw_null_pointer(self);
  if (!klass->is_instantiable() || klass->is_array() || klass->is_primitive()) {
    return throw_new(self, "java/lang/InstantiationException", klass->external_name());
  }
  if (klass == kClassClass.peek()) return throw_new(self, "java/lang/IllegalAccessException", klass->external_name());
  HEXART_TRY(ensure_initialized(self, klass));
  return allocate_object(self, klass);
}

}  // namespace hexart
