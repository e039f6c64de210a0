// The classes that this process has defined without a built-in loader's finder, as far as a profile can hold them.
// Any thread may call these.
#pragma once

#include <string_view>

namespace hexart {

class ProfileWriter;
struct Class;

// Takes the first class of each name, and the VM's classes for its call sites. True if it has taken a class that
// the image's profile lacks.
bool log_definition(const Class* klass);

// With `kDefinedMark`; empty unless the class was taken. The text lasts until classes are next unloaded.
std::string_view logged_name(const Class* klass);
// Whether the image has the class's bytes, but its record did not fit. Another image would do no better.
bool has_spurned_shadow(const Class* klass);

// That makes room for others.
void forget_dying_definitions();

void write_logged_definitions(ProfileWriter& out);

}  // namespace hexart
