// The VM's side of java.lang.ref.
#pragma once

#include "runtime/object.h"

namespace hexart {

class Thread;

// Tells the collector where a Reference keeps its fields. Runs no Java code.
Result<> describe_references(Thread& self);

// Has the JDK run a new object's `finalize` when it dies. Returns the object, which may have moved.
Result<Object*> register_finalizer(Thread& self, Object* object);

}  // namespace hexart
