// What a process says before it dies of a fault.
#pragma once

#include <csignal>

namespace hexart {

// For a signal handler, with its arguments. Prints the native frames, and the Java frames with their tiers.
[[noreturn]] void report_crash(int signal_number, const siginfo_t& info, void* context);

}  // namespace hexart
