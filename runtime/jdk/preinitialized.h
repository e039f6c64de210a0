// Which of the JDK's state an image may hold. preinitialized.def has the lists.
#pragma once

#include <string_view>

#include "runtime/object.h"

namespace hexart {

class Thread;
struct Method;

// Whether the class stays initialized in an image, with its static fields as the build left them.
bool is_preinitialized(const Class* klass);
// Whether an image may hold instances of a class whose state has been reset.
bool may_be_in_image(const Class* klass);
// Whether the build may run the class's initializer, be it kept or not.
bool may_initialize_for_image(const Class* klass);

// Ends the build if an initializer that is to be kept calls this JNI function, whose effects no image can hold.
void check_native_for_image(const Method* native);

// Zeroes the fields that belong to one launch.
void clear_per_launch_statics(Class* klass);
void clear_per_launch_fields(Object* object);

// These complete an image's state: before any Java code runs, and after the JDK has booted.
void recompute_per_launch_statics();
Result<> initialize_launch_classes(Thread& self);

// Whether an image has built in the default of this system property, so that setting it rules the image out.
bool is_frozen_property(std::string_view name);

}  // namespace hexart
