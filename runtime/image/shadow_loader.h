// While an image is built, stands in for all the loaders that gave the profile its defined classes.
#pragma once

#include <cstdint>

namespace hexart {

class SavedProfile;
class Thread;
struct Class;
struct Loader;

// Derives the profile's defined classes. Any other name means what it means to the application's loader. That is only
// a guess, which each run checks. The profile must last until `close_shadow_loader`.
void define_shadow_classes(Thread& self, const SavedProfile& profile);

// Whether a run resolved this index of a shadow class. Code is held back until all that it relies on is resolved, so
// it must not rely on more.
bool was_type_resolved(const Class* shadow, uint32_t type_index);
bool was_call_site_linked(const Class* shadow, uint32_t call_site_index);

// Once the classes' sources are stored. Makes the table of shadow classes, and leaves the compiler no way to find a
// class through the loader. Gives that loader, or null if none was needed.
Loader* close_shadow_loader();

}  // namespace hexart
