// --add-opens, --add-exports and --add-reads, for a boot layer that came ready-made from an image.
#pragma once

#include <string>
#include <string_view>

#include "runtime/value.h"

namespace hexart {

class Thread;
struct Options;

// Whether the system property stands for one of these, and so does not rule out an image.
bool is_late_module_option(std::string_view property);

// After the JDK has booted. Without an image it has applied them itself.
Result<> apply_late_module_options(Thread& self);

// For -m, once the other options are known. A module of the JDK's own runs in the usual graph, which images hold,
// unless an option shapes the graph.
void set_main_module(Options& options, const std::string& name);
// Whether it is the class path that `set_main_module` makes up, which names no file.
bool stands_for_module(std::string_view class_path);
// Once the JDK has booted: the java.lang.Module, or a FindException.
Result<Object*> enter_main_module(Thread& self, std::string_view name);

}  // namespace hexart
