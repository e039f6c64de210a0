// The .cfg format of HotSpot's client compiler, which ART writes too, and c1visualizer reads.
#pragma once

#include <string>

namespace hexart::compiler {

struct Trace;

// A file may hold any number of these, one after another.
std::string to_c1_format(const Trace& trace);

}  // namespace hexart::compiler
