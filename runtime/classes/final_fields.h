// Final fields that change all the same. Dex code and class files before Java 9 may assign one in any method of its
// class, and Jython's compiler, for one, does.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {

// Whether only its class's initializer may assign a final field, or for an instance field only a constructor.
bool has_strict_finals(const Class* klass);

// Whether some other method does. Reads the class's code at the first request. Any thread may ask.
bool is_assigned_late(const Field& final_field);

void forget_dying_final_fields();

}  // namespace hexart
