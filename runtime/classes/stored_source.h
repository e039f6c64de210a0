// An image keeps a class's definition as bytes. Most launches never need it, so it is parsed on demand.
#pragma once

namespace hexart {

struct Class;

// Copies the bytes into the image being built, unless they lie in the JDK's own file.
void store_source(Class* klass);

}  // namespace hexart
