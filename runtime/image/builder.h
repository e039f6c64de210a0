// Builds the data of an image: linked classes, and the objects that they need. None of the program's code runs.
//
// The process calls `prepare_to_build_image`, loads a base image if there is one, boots the JDK with no compiler, and
// installs the finders. Then, on that one thread and in this order: `load_image_classes`, `link_image_methods`,
// `freeze_image`; compile; `seal_image`, `write_image`. The same calls give the same bytes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/classes/class.h"

namespace hexart {

class Thread;

// After `initialize_low_memory`.
Checked<> prepare_to_build_image();

// Loads through the application's loader, and initializes those that jdk/preinitialized.h allows. The result leaves out
// the classes that fail to load, those that only Java code could load, and the last ones if the image has no room.
std::vector<Class*> load_image_classes(Thread& self, std::span<const std::string> names);

// Verifies the methods, and resolves and links what they name as far as the loaded classes allow. Returns those that
// can be compiled, with the methods of the hidden classes that this process has made.
std::vector<Method*> link_image_methods(Thread& self, std::span<Method* const> methods);

// Leaves classes and objects as a launch will find them, so that the compiler sees only what will hold then. No Java
// code may run afterwards, and nothing may be allocated in the heap.
Checked<> freeze_image(Thread& self);

// Clears what has meaning only in this process. Nothing but `write_image` may follow.
void seal_image();

}  // namespace hexart
