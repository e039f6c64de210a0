// Refusing what the JDK offers and hexart lacks.
#pragma once

#include "runtime/value.h"

namespace hexart {

class Thread;

// Throws UnsupportedOperationException, which names the native method that the thread is in.
Result<> refuse_native_method(Thread& self);
// The same from native state. It stands in for a C function of any type, and returns zero.
int64_t refuse_native_call();

}  // namespace hexart
