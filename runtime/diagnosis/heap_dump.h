// The occasions for a heap dump, and its file, which only its owner can read and which never replaces another.
#pragma once

#include <string_view>

namespace hexart {

class Thread;

// To a new file at -XX:HeapDumpPath, with HotSpot's messages on the standard output.
void dump_heap_and_say_so(Thread& self);

// Does that the first time, if the options ask for it.
void note_out_of_memory(Thread& self, std::string_view message);

}  // namespace hexart
