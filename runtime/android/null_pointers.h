// ART's messages for the NullPointerExceptions that dex code meets.
#pragma once

#include <string>

#include "runtime/execution/frame.h"

namespace hexart {

// Empty if the frame's instruction cannot have met null: it is then making an exception of its own.
std::string describe_null_pointer_in_dex(const JavaFrame& frame);

}  // namespace hexart
