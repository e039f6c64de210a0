// Gives the methods of the image being built their profiles.
#pragma once

#include <string>
#include <vector>

#include "runtime/profile/saved_profile.h"

namespace hexart {

// What to load for a profile: its classes in their order, then all others that it mentions. Some names may be those of
// lambdas, or of classes that are gone.
std::vector<std::string> classes_to_load(const SavedProfile& profile);

// The methods with code that the profile lists, among those of the classes loaded by now, in the profile's order. The
// classes of lambdas appear only once the methods that make them are linked.
std::vector<Method*> listed_methods(const SavedProfile& profile);

// Sets `MethodState::profile` of each of the `listed_methods` that is prepared; a profile that the base image made is
// filled in place. Counts that were measured on other code are left out. Extended classes are made to look as
// if they had subclasses. Call it after linking, before compiling.
void apply_profile(const SavedProfile& profile);

}  // namespace hexart
