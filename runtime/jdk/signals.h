// Signals that Java code handles.
#pragma once

namespace hexart {

// Makes a write to a closed pipe, or past the limit on a file's size, fail with an error and not end the process.
void ignore_io_signals();

// Once the JDK has booted.
void dump_threads_on_quit();

}  // namespace hexart
