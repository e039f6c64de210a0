// An image's records of the classes that a program defines for itself, and how a run takes them over. See docs/aot.md.
#pragma once

#include "runtime/classes/loader.h"
#include "runtime/memory/regions.h"

namespace hexart {

struct ShadowClass {
  uint32_t hash;     // See `content_hash`.
  Ptr<Class> klass;  // Null if the image's profile has the class, but it could not be derived.
  bool is_taken = false;
};

// The only loaders in an image that are not the JDK's.
inline bool is_shadow_loader(const Loader* loader) { return is_in_image(loader) && !loader->is_builtin; }

// True of a class of the shadow loader, and of its arrays, unless it is adopted. The program has no way to reach such a
// class, and nothing may be resolved for it at run time.
inline bool is_dormant(const Class* klass) { return is_shadow_loader(klass->loader.load_acquire()); }

// The definition is one that a class keeps.
uint32_t content_hash(const dex::ClassDefinition& definition);
// Whether the image was built from a profile that had a class with this content.
bool has_shadow(uint32_t hash);

// At a launch that may use the image's code. Without it nothing is adopted.
void allow_adoption();

// `fresh` has been derived, checked and given its mirror, and is not yet published. If the image has a dormant class
// that cannot be told from it, that one takes its place and is the result. Otherwise null.
Result<Class*> adopt_shadow_of(Thread& self, const Class* fresh);
// Adopted classes whose loader dies become dormant again, for good.
void return_dying_shadows();

}  // namespace hexart
