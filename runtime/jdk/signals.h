// Signals that Java code handles.
#pragma once

namespace hexart {

// Makes a write to a closed pipe, or past the limit on a file's size, fail with an error and not end the process.
void ignore_io_signals();

// From now on SIGQUIT prints the threads, and SIGUSR2 dumps the heap, unless the options say to leave signals alone.
void dump_on_signals();

}  // namespace hexart
