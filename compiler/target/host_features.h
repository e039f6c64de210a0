// What code that is compiled here asks of the processor that runs it.
#pragma once

#include <string>

namespace hexart::compiler {

// The optional features that `host_target` uses, such as "sse4.1 popcnt avx". Code may be shared where they are equal.
std::string host_feature_names();

}  // namespace hexart::compiler
