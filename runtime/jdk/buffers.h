// java.nio's direct buffers from C++.
#pragma once

#include "runtime/object.h"

namespace hexart {

class Thread;

// A ByteBuffer over memory that the caller goes on owning.
Result<Object*> new_direct_buffer(Thread& self, const void* address, int64_t capacity);

bool is_direct_buffer(Object* object);
void* direct_buffer_address(Object* buffer);
int32_t buffer_capacity(Object* buffer);

}  // namespace hexart
