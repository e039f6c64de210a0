// Between the VM's fields and methods and java.lang.reflect's.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {

class Thread;

// These never collect. An executable is a Method or a Constructor.
Method* method_of_reflected(Object* executable);
Field* field_of_reflected(Object* field);

Result<Object*> reflect_method(Thread& self, Method* method);
Result<Object*> reflect_field(Thread& self, Field* field);

}  // namespace hexart
