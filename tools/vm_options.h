// The options of the VM itself, which follow HotSpot's and dalvikvm's. An error is one of usage.
#pragma once

#include <string_view>

#include "libdexfile/base/result.h"
#include "runtime/options.h"
#include "tools/commands.h"

namespace hexart {

// Applies the option at the front of `rest`, and returns how many arguments it took. -XX flags go to `tuning()`.
Checked<size_t> apply_vm_option(Options& options, Arguments rest);
Checked<> apply_vm_options(Options& options, Arguments arguments);

// Apply what JAVA_TOOL_OPTIONS puts before every VM's options, and what _JAVA_OPTIONS puts after them. The second also
// checks the options as a whole.
Checked<> begin_vm_options(Options& options);
Checked<> finish_vm_options(Options& options);

// Bytes, or a number followed by k, m, g or t.
Checked<uint64_t> parse_size(std::string_view text);

}  // namespace hexart
