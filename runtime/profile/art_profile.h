// ART's binary profiles: version 010 (Android 9 to 11, and what APKs ship) and 015 (Android 12 and later).
#pragma once

#include <span>
#include <string>

#include "runtime/profile/import.h"

namespace hexart {

bool has_art_profile_magic(std::span<const uint8_t> bytes);

// The file names things by their index in a dex file, so it says nothing of one whose checksum differs. Errors name the
// location.
Checked<ImportedProfile> read_art_profile(std::span<const uint8_t> bytes, const std::string& location,
                                          const ClassPath& class_path);

}  // namespace hexart
