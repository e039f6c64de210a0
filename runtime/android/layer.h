// The Android layer: the classes of runtime/java/, which are built into the executable. The platform loader defines
// them for a program that runs dex, and no other program sees them. See docs/android.md.
#pragma once

#include <string_view>

#include "runtime/value.h"

namespace hexart {

class Thread;
struct Class;
struct Loader;
struct Method;

// Whether this program has the layer, and the name is in one of its packages.
bool may_be_in_layer(std::string_view class_name);
// As on a device, the layer's class wins over the class path's. The exception is one that is also published as a
// library, of which the program may have brought the version that it needs.
bool is_replaced_by_program(std::string_view class_name);

// Null if the layer has no such class.
Result<Class*> define_layer_class(Thread& self, Loader* platform_loader, std::string_view name);

// What to add to the message of an error about this class, or a member of it, being absent. Mostly empty.
std::string_view explain_absence(std::string_view class_name);
// The same for a native library that could not be loaded.
std::string_view explain_unloadable_library();

// Lets the layer add to a JDK class that has just been initialized, so that a program pays for it only on first use.
Result<> extend_jdk_class(Thread& self, const Class* klass);

// A static method of the layer, whose class is then initialized.
Result<Method*> find_layer_method(Thread& self, std::string_view class_name, std::string_view name,
                                  std::string_view descriptor);

}  // namespace hexart
