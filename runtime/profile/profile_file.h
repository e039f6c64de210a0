// Our file format for profiles, which docs/profiles.md specifies.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "libdexfile/base/result.h"
#include "runtime/profile/saved_profile.h"

namespace hexart {

bool has_profile_magic(std::span<const uint8_t> bytes);
// Whether a later release wrote the file in a form that this one cannot read.
bool is_from_later_release(std::span<const uint8_t> bytes);

// Equal profiles give equal bytes.
std::vector<uint8_t> encode_profile(const SavedProfile& profile);
// An error does not name the file.
Checked<SavedProfile> decode_profile(std::span<const uint8_t> bytes);

// Errors name the file.
Checked<SavedProfile> read_profile_file(const std::string& path);
// By atomic rename, once the bytes are on the disk.
Checked<> write_profile_file(const std::string& path, const SavedProfile& profile);

}  // namespace hexart
