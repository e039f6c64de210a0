#include "runtime/jdk/preinitialized.h"

#include <algorithm>
#include <map>
#include <vector>

#include "libdexfile/base/check.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/jdk/constant_initializer.h"
#include "runtime/jdk/known.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

constexpr const char* kKept[] = {
#define HEXART_KEEP(name) name,
#include "runtime/jdk/preinitialized.def"
};
constexpr const char* kRerun[] = {
#define HEXART_RERUN(name) name,
#include "runtime/jdk/preinitialized.def"
};
constexpr const char* kAtLaunch[] = {
#define HEXART_AT_LAUNCH(name) name,
#include "runtime/jdk/preinitialized.def"
};
constexpr std::pair<const char*, const char*> kCleared[] = {
#define HEXART_CLEAR(holder, name) {holder, name},
#include "runtime/jdk/preinitialized.def"
};
constexpr const char* kFrozen[] = {
#define HEXART_FROZEN(name) name,
#include "runtime/jdk/preinitialized.def"
};

// Their JNI functions compute, or pass the call on to the VM.
constexpr const char* kStatelessNatives[] = {"java/lang/Class", "java/lang/ClassLoader", "java/lang/StrictMath"};

constinit KnownStatic<int32_t> kProcessorCount{"java/util/concurrent/ConcurrentHashMap", "NCPU"};

bool is_listed(std::span<const char* const> list, std::string_view name) {
  return std::any_of(list.begin(), list.end(), [&](std::string_view pattern) {
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern;
  });
}

bool is_listed(std::span<const char* const> list, const Class* klass) {
  return klass->loader == boot_loader() && is_listed(list, klass->name->view());
}

// Whether those that are initialized before the class will have been when a launch first uses it.
bool has_settled_supertypes(const Class* klass) {
  const auto is_settled = [](const Class* supertype) {
    return is_listed(kAtLaunch, supertype) || is_preinitialized(supertype) ||
           (class_initializer_of(supertype) == nullptr && has_settled_supertypes(supertype));
  };
  if (klass->is_interface() || klass->super == nullptr) return true;
  return is_settled(klass->super) &&
         std::all_of(klass->all_interfaces.begin(), klass->all_interfaces.end(),
                     [&](const Class* it) { return !it->has(flag::kDeclaresDefaults) || is_settled(it); });
}

// Those that the class declares.
const std::vector<Field*>& per_launch_fields(const Class* klass) {
  static auto& by_class = *new std::map<const Class*, std::vector<Field*>>;
  const auto [entry, is_new] = by_class.try_emplace(klass);
  if (!is_new || klass->loader != boot_loader()) return entry->second;
  for (const auto& [holder, name] : kCleared) {
    if (klass->name->view() != holder) continue;
    entry->second.push_back(klass->declared_field(name));
    HEXART_CHECK(entry->second.back() != nullptr);
  }
  return entry->second;
}

void clear(Field* field, Object* object) {
  field->flags &= ~(flag::kTrustedFinal | flag::kStable);
  store_value(field->type, low_address(object) + field->offset, {});
}

}  // namespace

bool is_preinitialized(const Class* klass) {
  static auto& verdicts = *new std::map<const Class*, bool>;
  if (const auto known = verdicts.find(klass); known != verdicts.end()) return known->second;
  const bool is_in_jdk = klass->loader == boot_loader() || klass->package->module->is_in_jdk_image();
  // A hidden class cannot be asked for by name, so whatever refers to it expects it initialized.
  const bool is_chosen = klass->has(flag::kHiddenClass) || (is_listed(kKept, klass) && !is_listed(kRerun, klass)) ||
                         (is_in_jdk && has_constant_initializer(klass));
  return verdicts[klass] = is_chosen && has_settled_supertypes(klass);
}

bool may_be_in_image(const Class* klass) { return klass->is_initialized() || is_listed(kAtLaunch, klass); }

bool may_initialize_for_image(const Class* klass) {
  if (is_preinitialized(klass)) return true;
  return !klass->has(flag::kHiddenClass) && (klass->loader == boot_loader() || class_initializer_of(klass) == nullptr);
}

void check_native_for_image(const Method* native) {
  const Class* klass = class_being_initialized();
  if (klass == nullptr || !is_preinitialized(klass) || is_listed(kStatelessNatives, native->holder)) return;
  fatal(klass->external_name() + " cannot be preinitialized: it calls " + describe(native));
}

void clear_per_launch_statics(Class* klass) {
  for (Field* field : per_launch_fields(klass)) {
    if (field->is_static()) clear(field, nullptr);
  }
}

void clear_per_launch_fields(Object* object) {
  for (const Class* klass = object->klass; klass != nullptr; klass = klass->super) {
    for (Field* field : per_launch_fields(klass)) {
      if (!field->is_static()) clear(field, object);
    }
  }
}

void recompute_per_launch_statics() { kProcessorCount.set(static_cast<int32_t>(processor_count())); }

Result<> initialize_launch_classes(Thread& self) {
  for (const char* name : kAtLaunch)
    HEXART_TRY(ensure_initialized(self, HEXART_TRY(load_class(self, boot_loader(), name))));
  return {};
}

bool is_frozen_property(std::string_view name) { return is_listed(kFrozen, name); }

}  // namespace hexart
