#include "runtime/image/shadow_classes.h"

#include <xxhash.h>

#include <algorithm>

#include "libdexfile/class_definition.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/stored_source.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/mirrors.h"

namespace hexart {
namespace {

constinit KnownField<Object*> kMirrorLoader{"java/lang/Class", "classLoader"};

constinit bool is_adoption_allowed = false;

std::span<ShadowClass> shadows_with(uint32_t hash) {
  return {std::ranges::lower_bound(anchors.shadow_classes, hash, {}, &ShadowClass::hash),
          std::ranges::upper_bound(anchors.shadow_classes, hash, {}, &ShadowClass::hash)};
}

// Which methods override which depends on the run-time packages, and so on the loaders.
bool have_same_vtable(Class* shadow, Class* fresh) {
  const auto match = [&](const Entry& ours, const Entry& theirs) {
    const Method* method = theirs.method;
    return ours.method == (method->holder == fresh ? &shadow->methods[method->index()] : method);
  };
  return std::ranges::equal(std::span(shadow->vtable(), shadow->vtable_length),
                            std::span(fresh->vtable(), fresh->vtable_length), match);
}

// The rest of a record follows from these.
bool are_twins(Class* shadow, const Class* fresh) {
  // The VM's own classes get this flag once they are defined.
  const uint32_t later_flags = fresh->has(flag::kHiddenClass) ? flag::kUnchecked : 0;
  return (shadow->flags | later_flags) == (fresh->flags | later_flags) && shadow->super == fresh->super &&
         std::ranges::equal(shadow->interfaces, fresh->interfaces, {}, &Ptr<Class>::get, &Ptr<Class>::get) &&
         std::ranges::equal(stored_bytes_of(shadow).span(), definition_of(fresh).stored_form().bytes) &&
         have_same_vtable(shadow, const_cast<Class*>(fresh));
}

// Storing the loader ends the dormancy, so it comes last.
void move_to_loader(Class* klass, const Class* fresh) {
  if (Class* array = klass->state->array_class) move_to_loader(array, fresh);
  klass->package = fresh->package;
  kMirrorLoader.set(klass->mirror(), *fresh->loader->object);
  update_mirror_module(klass);
  klass->loader.store_release(fresh->loader);
}

// Whatever the builder learnt by asking the shadow loader is forgotten.
void take_over(Class* shadow, const Class* fresh) {
  ClassState& state = *shadow->state;
  state.source = fresh->state->source;
  state.nest_host = fresh->state->nest_host == fresh ? shadow : fresh->state->nest_host.get();
  state.is_unrevealed = false;
  for (const Method& method : shadow->methods) method.state->verification = Verification::not_yet;
  kMirrorProtectionDomain.set(shadow->mirror(), kMirrorProtectionDomain.get(fresh->mirror()));
  move_to_loader(shadow, fresh);
}

}  // namespace

uint32_t content_hash(const dex::ClassDefinition& definition) {
  const std::span<const uint8_t> bytes = definition.stored_form().bytes;
  return static_cast<uint32_t>(XXH3_64bits(bytes.data(), bytes.size()));
}

bool has_shadow(uint32_t hash) { return !shadows_with(hash).empty(); }

void allow_adoption() { is_adoption_allowed = !anchors.shadow_classes.empty(); }

Class* adopt_shadow_of(const Class* fresh) {
  if (!is_adoption_allowed || fresh->loader->is_privileged || fresh->state->source->origin != nullptr) return nullptr;
  const dex::ClassDefinition& definition = definition_of(fresh);
  const auto format = fresh->has(flag::kHiddenClass) ? dex::ClassFormat::synthetic : dex::ClassFormat::class_file;
  if (definition.format() != format) return nullptr;

  static constinit std::mutex mutex;
  const std::span<ShadowClass> candidates = shadows_with(content_hash(definition));
  const std::lock_guard lock(mutex);
  for (ShadowClass& shadow : candidates) {
    if (shadow.klass == nullptr || shadow.is_taken || !are_twins(shadow.klass, fresh)) continue;
    shadow.is_taken = true;
    take_over(shadow.klass, fresh);
    return shadow.klass;
  }
  return nullptr;
}

}  // namespace hexart
