// An image keeps a class's definition as bytes. Most launches never need it, so it is parsed on demand.
#pragma once

#include "libdexfile/archive/bytes.h"

namespace hexart {

struct Class;

// Copies the bytes into the image being built, unless they lie in the JDK's own file.
void store_source(Class* klass);
dex::Bytes stored_bytes_of(const Class* klass);

}  // namespace hexart
