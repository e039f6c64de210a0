// Finds the classes of the JDK's platform and application loaders without running their Java code, which is slow to
// start and knows nothing of dex. A class gets the Package and ProtectionDomain that the JDK would give it.
#pragma once

#include <span>

#include "runtime/value.h"

namespace hexart {

class Thread;
struct Loader;

// The JDK has booted.
Result<> install_builtin_finders(Thread& self);
// Boot, platform and application, once the finders are installed.
std::span<Loader* const> builtin_loaders();
// Has the loaders' Java side forget the class path and what was loaded, for an image.
Result<> reset_builtin_loaders(Thread& self);

}  // namespace hexart
