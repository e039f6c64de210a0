#include "runtime/image/shadow_classes.h"

#include <xxhash.h>

#include <algorithm>
#include <map>

#include "libdexfile/class_definition.h"
#include "runtime/classes/layout.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/stored_source.h"
#include "runtime/classes/unloading.h"
#include "runtime/code/compiled_code.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/profile/defined_classes.h"

namespace hexart {
namespace {

constinit KnownField<Object*> kMirrorLoader{"java/lang/Class", "classLoader"};

constinit bool is_adoption_allowed = false;

// A class that an unloadable space has adopted, with what it had before.
struct Adoption {
  Class* klass;
  Loader* loader;
  Package* package;
  ClassSource* source;
  Object* mirror;  // The image's.
};

// What is known of a dex file goes by the address of its bytes, and so only until classes are next unloaded.
struct Ledger {
  std::mutex mutex;  // Never held across a safepoint.
  std::vector<Adoption> adoptions;
  std::map<const uint8_t*, uint32_t> dex_hashes;
  std::map<std::pair<uint32_t, const uint8_t*>, bool> dex_verdicts;
};

Ledger& ledger() {
  static auto* const instance = new Ledger;
  return *instance;
}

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

// The classes of a dex file share its bytes, which are compared once.
bool have_same_bytes(const Class* shadow, const Class* fresh) {
  const StoredSource& stored = shadow->state->source->stored;
  const dex::StoredForm form = definition_of(fresh).stored_form();
  const auto compare = [&] { return std::ranges::equal(stored_bytes_of(shadow).span(), form.bytes); };
  if (!fresh->has(flag::kFromDex)) return compare();
  const auto [verdict, is_new] = ledger().dex_verdicts.try_emplace({stored.position, form.bytes.data()});
  if (is_new) verdict->second = compare();
  return verdict->second && stored.detail == form.detail && shadow->name == fresh->name;
}

// The rest of a record follows from these.
bool are_twins(Class* shadow, const Class* fresh) {
  // The VM's own classes get `kUnchecked` once they are defined.
  const uint32_t later_flags = flag::kUnloadable | (fresh->has(flag::kHiddenClass) ? flag::kUnchecked : 0);
  return (shadow->flags | later_flags) == (fresh->flags | later_flags) && shadow->super == fresh->super &&
         std::ranges::equal(shadow->interfaces, fresh->interfaces, {}, &Ptr<Class>::get, &Ptr<Class>::get) &&
         have_same_bytes(shadow, fresh) && have_same_vtable(shadow, const_cast<Class*>(fresh));
}

Class* take_twin_of(const Class* fresh) {
  const std::span<ShadowClass> candidates = shadows_with(content_hash(definition_of(fresh)));
  const std::lock_guard lock(ledger().mutex);
  for (ShadowClass& shadow : candidates) {
    if (shadow.klass == nullptr || shadow.is_taken || !are_twins(shadow.klass, fresh)) continue;
    shadow.is_taken = true;
    return shadow.klass;
  }
  return nullptr;
}

// The mirror's slot, and then those of the static fields.
Slice<Root> roots_of(const Class* klass) {
  const auto has_slot = [](const Field& field) { return field.is_static() && field.type == BasicType::reference; };
  return {klass->mirror_root, 1 + static_cast<uint32_t>(std::ranges::count_if(klass->fields, has_slot))};
}

// An object of the image never dies, so the class gets a mirror in the heap. Code names that by its slot.
Result<> join_space(Thread& self, Class* klass, ClassSpace& space) {
  const Adoption before{klass, klass->loader, klass->package, klass->state->source, klass->mirror()};
  HEXART_TRY(create_mirror(self, klass, nullptr, nullptr));
  klass->space = &space;
  klass->flags |= flag::kUnloadable;
  const std::scoped_lock lock(ledger().mutex, space.mutex);
  space.adopted_roots.push_back(roots_of(klass));
  ledger().adoptions.push_back(before);
  return {};
}

// Nothing runs the class again, but records of the image may still name it.
void make_dormant(const Adoption& before) {
  Class* klass = before.klass;
  klass->loader = before.loader;
  klass->package = before.package;
  klass->space = nullptr;
  klass->flags &= ~flag::kUnloadable;
  klass->interface_table = empty_interface_table();
  *klass->mirror_root = before.mirror;
  ClassState& state = *klass->state;
  state.source = before.source;
  state.nest_host = nullptr;
  if (!is_in_image(state.array_class)) state.array_class = nullptr;
  for (const Method& method : klass->methods) {
    if (CompiledCode* code = method.state->code) code->is_retired = true;
    *method.state = {.entry = {engines.bridge, method.state->entry.method},
                     .body = {},
                     .interpreted = {},
                     .code = {},
                     .profile = {},
                     .native = {},
                     .verification = Verification::not_yet,
                     .overridden = method.state->overridden};
  }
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
  const std::lock_guard lock(ledger().mutex);
  const auto [known, is_new] = ledger().dex_hashes.try_emplace(form.bytes.data());
  if (is_new) known->second = hash();
  return toggle_class_name(known->second + form.detail, definition.name());
}

bool has_shadow(uint32_t hash) { return !shadows_with(hash).empty(); }

void allow_adoption() { is_adoption_allowed = !anchors.shadow_classes.empty(); }

Result<Class*> adopt_shadow_of(Thread& self, const Class* fresh) {
  if (!is_adoption_allowed || fresh->loader->is_privileged || fresh->state->source->origin != nullptr) return nullptr;
  const dex::ClassDefinition& definition = definition_of(fresh);
  if (fresh->has(flag::kHiddenClass) != (definition.format() == dex::ClassFormat::synthetic)) return nullptr;

  Class* shadow = take_twin_of(fresh);
  if (shadow == nullptr) return nullptr;
  for (Class* klass = shadow; klass != nullptr && fresh->space != nullptr; klass = klass->state->array_class) {
    HEXART_TRY(join_space(self, klass, *fresh->space));
  }
  take_over(shadow, fresh);
  return shadow;
}

void return_dying_shadows() {
  const std::lock_guard lock(ledger().mutex);
  ledger().dex_hashes.clear();
  ledger().dex_verdicts.clear();
  std::erase_if(ledger().adoptions, [](const Adoption& adoption) {
    if (!is_dying(adoption.klass)) return false;
    make_dormant(adoption);
    return true;
  });
}

}  // namespace hexart
