// Reads profiles of any format: ours, ART's text, and ART's binary versions 010 and 015.
#pragma once

#include <string>
#include <vector>

#include "libdexfile/base/result.h"
#include "runtime/profile/saved_profile.h"

namespace hexart {
namespace dex {
class Bytes;
class JImage;
}  // namespace dex

class ClassPath;

struct ImportedProfile {
  SavedProfile profile;
  // A line for each rule, or dex file, that matches nothing in the program: "FILE:LINE: RULE".
  std::vector<std::string> unmatched;

  void merge(const ImportedProfile& newer);
};

// The code that a profile speaks of.
struct ProfiledProgram {
  // Without it, text rules are taken on trust, and a glob or one of ART's binary profiles is an error.
  const ClassPath* class_path = nullptr;
  // Without it, rules for the JDK's classes match nothing.
  const dex::JImage* jdk = nullptr;
};

// Tells the formats apart by content. An APK or a .dm file gives the profile that it holds. Errors name the file.
Checked<ImportedProfile> import_profile(const std::string& path, const ProfiledProgram& program);
Checked<ImportedProfile> import_profile(const dex::Bytes& bytes, const std::string& location,
                                        const ProfiledProgram& program);

// The baseline profiles that the class path's archives ship, merged. Empty if they have none. The user did not
// ask for these, so one that cannot be read is only reported in `unmatched`.
ImportedProfile import_baseline_profiles(const ClassPath& class_path);

}  // namespace hexart
