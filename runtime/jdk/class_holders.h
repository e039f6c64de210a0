// The JDK's objects and methods that keep a class loaded without a reference that the collector could follow.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {

// Whether a class of the boot loader gets `flag::kNamesClasses`, which its subclasses inherit.
bool names_classes(std::string_view class_name);

// These two take an instance of such a class.

// The space of a mirror's class, or of a ClassLoader. May be null.
ClassSpace* space_named_by(Object* object);
// The address of the field, for the VarHandle of a static one. Otherwise zero.
uint32_t static_address_in(Object* object);

// The base of a static field is null, so nothing keeps its class from the moment that a method has read the offset from
// its handle until it has used it. True for the methods that do that.
bool may_hold_static_address(const Method* method);

}  // namespace hexart
