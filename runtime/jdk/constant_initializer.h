// Recognizes the JDK's many class initializers that need no review to be run ahead of time.
#pragma once

namespace hexart {

struct Class;

// True if all its static fields are final, and its initializer fills them with what is the same in every launch:
// constants, arrays and instances of its own, field offsets, and the status of the JDK's assertions.
bool has_constant_initializer(const Class* klass);

}  // namespace hexart
