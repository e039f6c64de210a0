// The JDK's native libraries, and those that programs load.
#pragma once

#include <string>

#include "runtime/value.h"

namespace hexart {

class Thread;
struct Loader;

// Loads libjava, the one library that the JDK does not load by itself.
Checked<> load_java_library(const std::string& jdk_home);
// Null if libjava has no such symbol.
void* find_java_library_entry(const char* name);

// Searches the libraries that a loader has loaded. Null if none has the symbol.
Result<void*> find_library_entry(Thread& self, Loader* loader, const std::string& name);

// The loader through which JNI's FindClass searches.
Result<Loader*> loader_for_native_code(Thread& self);

}  // namespace hexart
