// java.lang.invoke.MemberName, through which the JDK's method handles name a method or a field.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {

// Makes a MemberName stand for a method, called as its declaration says. Its name and type are filled on demand.
void bind_member_name(Object* member_name, Method* method);
// `member_name` is a resolved method or constructor.
Method* method_of_member_name(Object* member_name);

// The class that a handle reports as declaring a method found through `named`. A call that names a class is never an
// interface call, so for a method inherited from an interface it is that class.
const Class* reported_holder(const Class* named, const Method* method);

}  // namespace hexart
