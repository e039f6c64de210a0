// Starting and ending the class library.
#pragma once

#include <string>

#include "runtime/jdk/boot_image.h"
#include "runtime/value.h"

namespace hexart {

class Thread;

// The folder of the class library: HEXART_JDK, else Debian's for this architecture. It holds OpenJDK 17.
Checked<std::string> find_jdk();

// Attaches the calling thread as "main", makes the heap, and runs the JDK's three phases of initialization. The
// caller has set `options()` (with `jdk_home`), low memory and `engines`. The thread comes back in managed state.
//
// A loader with a `finder` gets to answer ClassLoader.findLoadedClass through it.
// Classes come from `class_library` if that is given, in place of the JDK's own lib/modules.
Checked<Thread*> boot_jdk(const std::string& class_library = {});

// Ends the main thread, passing its pending exception to the uncaught-exception handler; waits for the other threads
// that are not daemons; runs the shutdown hooks; and leaves through `exit_process`.
[[noreturn]] void shut_down_jdk(Thread& self, int status);

// The same for a caller whose process goes on: after the shutdown hooks it runs the exit hooks, and stops every other
// thread for good. The calling thread comes back detached.
void destroy_jdk(Thread& self);

// Whether the JDK has begun to boot, and has not been destroyed.
bool is_jdk_alive();

// Hooks run once, in the order given, on every way out: `shut_down_jdk`, System.exit, Runtime.halt, and the signals
// that end a Java program. Other threads may still be running, and a hook must not touch the heap. Add them before
// booting.
void add_exit_hook(void (*hook)());

// Does nothing the second time.
void run_exit_hooks();

// What `exit_process` ends with, in place of _exit.
void set_exit_function(void (*function)(int status));

// Runs the exit hooks, flushes the C streams, and ends the process with no static destructor run.
[[noreturn]] void exit_process(int status);

// "java.lang.Error: message" for the pending exception, which it clears, with a line for each cause. Runs no Java code.
std::string take_exception_text(Thread& self);

}  // namespace hexart
