// Android has only part of the JDK's library, and apps bring their own copies of the rest, such as javax.xml.stream.
#pragma once

#include <string_view>

namespace hexart {

// Whether a dex file's class comes before the JDK's in this package of the JDK, as it would on Android. A shrinker may
// have renamed its members, so the JDK's is no substitute. `package` is like "java/lang".
bool is_left_to_apps(std::string_view package);

}  // namespace hexart
