#include "runtime/classes/registry.h"

#include <fmt/core.h>

#include "runtime/classes/access.h"
#include "runtime/classes/dispatch.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/unloading.h"
#include "runtime/code/dependencies.h"
#include "runtime/image/anchors.h"
#include "runtime/options.h"
#include "runtime/profile/recording.h"
#include "runtime/stats.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

// Held from a change of the hierarchy until the code that it breaks is gone. Otherwise a second class, which changes
// nothing more, could be instantiated while that code still runs. Threads wait for it in native state.
constinit std::mutex publication_mutex;
constinit std::mutex facts_mutex;
constinit std::mutex list_mutex;

std::vector<Class*>& all_classes() {
  static auto* const classes = new std::vector<Class*>;
  return *classes;
}

// Returns the records whose facts changed.
std::vector<const void*> update_hierarchy(const LaidOutClass& laid_out) {
  Class* klass = laid_out.klass;
  std::vector<const void*> changed;
  const auto set = [&](bool& fact, const void* record) {
    if (!fact) changed.push_back(record);
    fact = true;
  };
  const auto add_implementer = [&](Class* supertype) {
    ClassState& state = *supertype->state;
    if (state.has_many_implementers) return;
    if (supertype != klass) changed.push_back(supertype);
    state.has_many_implementers = state.sole_implementer != nullptr;
    state.sole_implementer = state.has_many_implementers ? nullptr : klass;
  };

  const std::lock_guard lock(facts_mutex);
  for (const auto& [inherited, method] : laid_out.overrides) set(inherited->state->overridden, inherited);
  if (klass->super != nullptr) set(klass->super->state->has_subtypes, klass->super.get());
  for (Class* interface : klass->interfaces) set(interface->state->has_subtypes, interface);
  if (klass->is_instantiable()) {
    for (Class* ancestor = klass; ancestor != nullptr; ancestor = ancestor->super) add_implementer(ancestor);
    for (Class* interface : klass->all_interfaces) add_implementer(interface);
  }
  return changed;
}

// Its other effects on the hierarchy stay, which only makes the compiler assume less than it could.
void withdraw_implementer(const Class* klass) {
  const auto withdraw = [&](const Class* supertype) {
    if (supertype->state->sole_implementer == klass) supertype->state->sole_implementer = nullptr;
  };
  for (const Class* ancestor = klass->super; ancestor != nullptr; ancestor = ancestor->super) withdraw(ancestor);
  for (const Class* interface : klass->all_interfaces) withdraw(interface);
}

void log_unloading(const Class* klass) {
  ++stats.classes_unloaded;
  if (options().verbose_class) fmt::print("[class,unload] {}\n", klass->external_name());
}

}  // namespace

std::mutex& hierarchy_mutex() { return facts_mutex; }

Result<Class*> record_initiating_loader(Thread& self, Loader* loader, Class* klass) {
  if (Class* earlier = loader->classes.find(klass->name)) return earlier;
  HEXART_TRY(check_loader_constraints(self, loader, klass));
  loader->keep_alive(klass);
  const std::lock_guard lock(loader->mutex);
  if (Class* earlier = loader->classes.find(klass->name)) return earlier;
  loader->classes.insert(klass, loader->tables);
  return klass;
}

Result<Class*> publish_class(Thread& self, const LaidOutClass& laid_out) {
  Class* klass = laid_out.klass;
  const bool is_hidden = klass->has(flag::kHiddenClass);
  // Throwing loads classes, so it cannot wait until the lock is held.
  if (!is_hidden) HEXART_TRY(check_loader_constraints(self, klass->loader, klass));

  const BlockingLock publishing(self, publication_mutex);
  if (Class* earlier = klass->loader->classes.find(klass->name)) return earlier;
  invalidate_broken_code(self, update_hierarchy(laid_out));
  if (!is_hidden) {
    const std::lock_guard lock(klass->loader->mutex);
    if (Class* earlier = klass->loader->classes.find(klass->name)) return earlier;
    klass->loader->classes.insert(klass, klass->loader->tables);
  }
  list_class(klass);
  return klass;
}

Result<Class*> publish_adopted_class(Thread& self, Class* klass) {
  if (klass->has(flag::kHiddenClass)) return klass;
  return record_initiating_loader(self, klass->loader, klass);
}

void list_class(Class* klass) {
  const std::lock_guard lock(list_mutex);
  all_classes().push_back(klass);
}

void for_each_class(FunctionRef<void(Class*)> visit) {
  const std::lock_guard lock(list_mutex);
  for (Class* klass : anchors.classes) visit(klass);
  for (Class* klass : all_classes()) visit(klass);
}

void unlist_dying_classes() {
  const std::scoped_lock lock(list_mutex, facts_mutex);
  // An adopted class stays in the image's list and facts, as it was before.
  for (const Class* klass : anchors.classes) {
    if (is_dying(klass) && !klass->is_array()) log_unloading(klass);
  }
  std::erase_if(all_classes(), [](const Class* klass) {
    if (!is_dying(klass)) return false;
    withdraw_implementer(klass);
    if (!klass->is_array()) log_unloading(klass);
    return true;
  });
  if (options().verbose_class) std::fflush(stdout);
}

void list_as_image_classes(Slice<Ptr<Class>> classes) {
  const std::lock_guard lock(list_mutex);
  anchors.classes = classes;
  all_classes().clear();
}

Result<> reveal_class_slowly(Thread& self, Class* klass) {
  if (klass->super != nullptr) HEXART_TRY(reveal_class(self, klass->super));
  for (Class* interface : klass->interfaces) HEXART_TRY(reveal_class(self, interface));
  if (klass->state->source->origin != nullptr) HEXART_TRY(klass->loader->finder->announce(self, klass));
  if (__atomic_exchange_n(&klass->state->is_unrevealed, false, __ATOMIC_RELAXED)) log_loading(klass, "image");
  return {};
}

void log_loading(const Class* klass, std::string_view origin) {
  ++stats.classes;
  note_class_loaded(klass);
  if (!options().verbose_class) return;
  fmt::print("[class,load] {} source: {}\n", klass->external_name(), origin);
  std::fflush(stdout);
}

}  // namespace hexart
