// Moves the objects that an image needs into its heap region.
#pragma once

#include "libdexfile/base/result.h"

namespace hexart {

class Thread;

// Takes what the image's root slots reach, and leaves the ordinary heap unusable. Fails, showing how they are reached,
// if objects belong to a class that a launch would find uninitialized.
Checked<> archive_heap(Thread& self);

}  // namespace hexart
