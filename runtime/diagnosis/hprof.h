// The heap, its roots and the threads' stacks, as HotSpot would dump them.
#pragma once

#include <cstdio>

namespace hexart {

class Thread;

// Stops the world. Garbage that a young collection leaves is included. A failure shows in `ferror`.
void write_hprof(Thread& self, std::FILE* out);

}  // namespace hexart
