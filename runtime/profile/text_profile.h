// ART's text profiles, with the globs that Gradle's baseline profiles add. See docs/profiles.md.
#pragma once

#include <string>
#include <string_view>

#include "runtime/profile/import.h"

namespace hexart {

// UTF-8, or UTF-16 with a byte order mark. Errors name the location and the line.
Checked<ImportedProfile> read_text_profile(std::string_view text, const std::string& location,
                                           const ProfiledProgram& program);

// Measured receiver types become inline caches for those methods whose code `program` has.
std::string write_text_profile(const SavedProfile& profile, const ProfiledProgram& program);

// A method's rule without its inline caches: "HSLp/C;->m(I)V".
std::string method_rule(const SavedMethod& method);

// Gradle's wildcards: `**` is any text, `*` any text without / or ;, and `?` one character but those two.
bool matches_glob(std::string_view glob, std::string_view text);

}  // namespace hexart
