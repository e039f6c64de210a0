#include "runtime/image/shadow_classes.h"

#include <xxhash.h>

#include <algorithm>
#include <map>

#include "libdexfile/class_definition.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/stored_source.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/profile/defined_classes.h"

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

// The classes of a dex file share its bytes, which are compared once. They stay for as long as the classes do.
bool have_same_bytes(const Class* shadow, const Class* fresh) {
  const StoredSource& stored = shadow->state->source->stored;
  const dex::StoredForm form = definition_of(fresh).stored_form();
  const auto compare = [&] { return std::ranges::equal(stored_bytes_of(shadow).span(), form.bytes); };
  if (!fresh->has(flag::kFromDex)) return compare();
  static auto& verdicts = *new std::map<std::pair<uint32_t, const uint8_t*>, bool>;
  const auto [verdict, is_new] = verdicts.try_emplace({stored.position, form.bytes.data()});
  if (is_new) verdict->second = compare();
  return verdict->second && stored.detail == form.detail && shadow->name == fresh->name;
}

// The rest of a record follows from these.
bool are_twins(Class* shadow, const Class* fresh) {
  // The VM's own classes get this flag once they are defined.
  const uint32_t later_flags = fresh->has(flag::kHiddenClass) ? flag::kUnchecked : 0;
  return (shadow->flags | later_flags) == (fresh->flags | later_flags) && shadow->super == fresh->super &&
         std::ranges::equal(shadow->interfaces, fresh->interfaces, {}, &Ptr<Class>::get, &Ptr<Class>::get) &&
         have_same_bytes(shadow, fresh) && have_same_vtable(shadow, const_cast<Class*>(fresh));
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
  const dex::StoredForm form = definition.stored_form();
  const auto hash = [&] { return static_cast<uint32_t>(XXH3_64bits(form.bytes.data(), form.bytes.size())); };
  if (definition.format() != dex::ClassFormat::dex) return hash();
  static constinit std::mutex mutex;
  static auto& hashes = *new std::map<const uint8_t*, uint32_t>;
  const std::lock_guard lock(mutex);
  const auto [known, is_new] = hashes.try_emplace(form.bytes.data());
  if (is_new) known->second = hash();
  return toggle_class_name(known->second + form.detail, definition.name());
}

bool has_shadow(uint32_t hash) { return !shadows_with(hash).empty(); }

void allow_adoption() { is_adoption_allowed = !anchors.shadow_classes.empty(); }

Class* adopt_shadow_of(const Class* fresh) {
  if (!is_adoption_allowed || fresh->loader->is_privileged || fresh->state->source->origin != nullptr) return nullptr;
  const dex::ClassDefinition& definition = definition_of(fresh);
  if (fresh->has(flag::kHiddenClass) != (definition.format() == dex::ClassFormat::synthetic)) return nullptr;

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
