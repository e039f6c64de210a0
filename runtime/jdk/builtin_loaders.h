// Finds the classes of the JDK's platform and application loaders without running their Java code, which is slow to
// start and knows nothing of dex. A class gets the Package and ProtectionDomain that the JDK would give it.
#pragma once

#include "runtime/value.h"

namespace hexart {

class ClassPath;
class Thread;

// The JDK has booted. `class_path` outlives the VM.
Result<> install_builtin_finders(Thread& self, const ClassPath& class_path);

}  // namespace hexart
