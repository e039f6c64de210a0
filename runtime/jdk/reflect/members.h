// Converts between the VM's records of members and the objects of java.lang.reflect.
#pragma once

#include "runtime/classes/class.h"
#include "runtime/object.h"

namespace hexart {

class Thread;

// A new Method, or a Constructor. These load the classes that the member's declaration names.
Result<Object*> reflect_method(Thread& self, Method* method);
Result<Object*> reflect_field(Thread& self, Field* field);

// `executable` is a Method or a Constructor.
Method* method_of_reflected(Object* executable);
Field* field_of_reflected(Object* field);
bool is_reflected_field(const Object* member);

// The Class[] of a method's parameter types that a Method or a Constructor holds.
Array* reflected_parameter_types(Object* executable);
// A new Class[] of the parameter types in a method descriptor.
Result<Array*> load_parameter_types(Thread& self, Loader* loader, std::string_view descriptor);

// The flags that Java code sees.
int32_t modifiers_of(const Class& klass);
int32_t modifiers_of(const Field& field);
int32_t modifiers_of(const Method& method);
// A final field that neither reflection nor a method handle may write.
bool is_immutable(const Field& field);

}  // namespace hexart
