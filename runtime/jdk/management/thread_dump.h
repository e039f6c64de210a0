// The text that SIGQUIT prints, laid out as HotSpot's is, so that the usual tools read it.
#pragma once

#include <string>

namespace hexart {

class Thread;

// Every thread's frames and locks, then each deadlock. Runs no Java code and allocates no object.
std::string dump_threads_as_text(Thread& self);

}  // namespace hexart
