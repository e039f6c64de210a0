// An image keeps a class's definition as bytes. Most launches never need it, so it is parsed on demand.
#pragma once

#include "libdexfile/archive/bytes.h"

namespace hexart {

struct Class;

// Copies the bytes into the image being built, unless they lie in the JDK's own file.
void store_source(Class* klass);
// Where `store_source` has put the copy of the bytes that start here, or 0.
uint32_t stored_address_of(const uint8_t* bytes);
dex::Bytes stored_bytes_of(const Class* klass);

}  // namespace hexart
