// Reads the IR's frame states: before register allocation for the values that they keep alive, and after it for the
// stack maps.
#pragma once

#include "libdexfile/base/function_ref.h"
#include "runtime/code/stack_map.h"

namespace hexart::compiler {

class Node;

// Visits what the state, its callers and its virtual objects need, other than constants.
void for_each_state_value(Node* state, FunctionRef<void(Node*)> visit);

// Overwrites `out`, reusing its memory. `place` sets the place and payload of each value that is not a constant.
void describe_frame_state(Node* state, FunctionRef<void(const Node*, MappedValue&)> place, FrameValues& out);

}  // namespace hexart::compiler
