#include "runtime/profile/definition_log.h"

#include <unistd.h>

#include <boost/container_hash/hash.hpp>
#include <chrono>
#include <deque>
#include <mutex>

#include "libdexfile/class_definition.h"
#include "runtime/classes/pool_cache.h"
#include "runtime/classes/unloading.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/jdk/linking.h"
#include "runtime/profile/profile_writer.h"

namespace hexart {
namespace {

struct Logged {
  const Class* klass;
  std::string marked_name;
  uint32_t hash;    // Zero for one of the VM's classes.
  bool has_shadow;  // For one of the VM's classes: its host has spurned one.
};

struct Log {
  std::deque<Logged> entries;
  boost::unordered_flat_map<const Class*, const Logged*> by_class;
  boost::unordered_flat_set<const Symbol*> names;
  std::map<uint32_t, const Class*> dex_files;  // By hash, each with one of its classes.
  size_t weight = 0;

  const Logged* find(const Class* klass) const {
    const auto found = by_class.find(klass);
    return found != by_class.end() ? found->second : nullptr;
  }

  // What taking a class that is not one of the VM's would add.
  size_t weight_of(const Class* klass, uint32_t hash) const {
    const dex::ClassDefinition& definition = definition_of(klass);
    const bool has_its_bytes =
        klass->has(flag::kFromDex) && dex_files.contains(toggle_class_name(hash, definition.name()));
    return weight_of_class(has_its_bytes ? 0 : definition.stored_form().bytes.size());
  }

  void add(const Class* klass, uint32_t hash, bool has_shadow) {
    const std::string_view name = definition_of(klass).name();
    by_class[klass] = &entries.emplace_back(Logged{klass, kDefinedMark + std::string(name), hash, has_shadow});
    if (klass->has(flag::kHiddenClass)) return;
    weight += weight_of(klass, hash);
    names.insert(klass->name);
    if (klass->has(flag::kFromDex)) dex_files.emplace(toggle_class_name(hash, name), klass);
  }
};

constinit std::mutex log_mutex;

// Other threads go on defining classes while the process exits, so it is never destroyed.
Log& log() {
  static auto* const instance = new Log;
  return *instance;
}

uint32_t number_of_this_run() {
  static const size_t number =
      boost::hash_value(std::pair(getpid(), std::chrono::system_clock::now().time_since_epoch().count()));
  return static_cast<uint32_t>(number);
}

// The VM's class for a call site is named Host$$Purpose$N.
void log_call_site_class(const Class* klass, std::string_view name) {
  const Class* host = find_loaded_class(klass->loader, name.substr(0, name.rfind("$$")));
  const std::lock_guard lock(log_mutex);
  if (const Logged* logged = log().find(host)) log().add(klass, 0, logged->has_shadow && !is_in_image(host));
}

std::vector<uint32_t> resolved_types(const Class* klass) {
  std::vector<uint32_t> indices;
  const Slice<Ptr<Class>> slots = klass->state->source->cache->types;
  for (uint32_t i = 0; i < slots.size; ++i) {
    if (slots[i].load_acquire() != nullptr) indices.push_back(i);
  }
  return indices;
}

DefinedClass describe_definition(const Logged& logged) {
  const Class* klass = logged.klass;
  const dex::ClassDefinition& definition = definition_of(klass);
  DefinedClass defined{std::string(definition.name()), logged.hash, number_of_this_run()};
  const bool has_links = klass->state->source->links.load_acquire() != nullptr && !klass->methods.empty();
  for (uint32_t i = 0; has_links && i < definition.pool().bound(dex::IndexKind::call_site); ++i) {
    if (peek_call_site(klass->methods.begin(), i) != nullptr) defined.call_sites.push_back(i);
  }
  if (klass->has(flag::kFromDex)) return defined;
  const std::span<const uint8_t> bytes = definition.stored_form().bytes;
  defined.resolved = resolved_types(klass);
  defined.bytes.assign(bytes.begin(), bytes.end());
  return defined;
}

}  // namespace

bool log_definition(const Class* klass) {
  if (klass->loader->is_privileged) return false;
  const dex::ClassDefinition& definition = definition_of(klass);
  if (definition.format() == dex::ClassFormat::synthetic) log_call_site_class(klass, definition.name());
  // The JDK's accessors and the hidden classes of programs owe more to their definer than to their bytes.
  if (definition.format() == dex::ClassFormat::synthetic || klass->has(flag::kHiddenClass | flag::kTrusted))
    return false;
  const uint32_t hash = content_hash(definition);
  const std::lock_guard lock(log_mutex);
  if (log().weight + log().weight_of(klass, hash) > kMaxDefinedWeight || log().names.contains(klass->name))
    return false;
  log().add(klass, hash, has_shadow(hash));
  return !log().entries.back().has_shadow;
}

std::string_view logged_name(const Class* klass) {
  const std::lock_guard lock(log_mutex);
  const Logged* logged = log().find(klass);
  return logged != nullptr ? std::string_view(logged->marked_name) : std::string_view();
}

bool has_spurned_shadow(const Class* klass) {
  if (is_in_image(klass)) return false;
  const std::lock_guard lock(log_mutex);
  const Logged* logged = log().find(klass);
  return logged != nullptr && logged->has_shadow;
}

void forget_dying_definitions() {
  const std::lock_guard lock(log_mutex);
  for (const Logged& logged : std::exchange(log(), {}).entries) {
    if (!is_dying(logged.klass)) log().add(logged.klass, logged.hash, logged.has_shadow);
  }
}

void write_logged_definitions(ProfileWriter& out) {
  const std::lock_guard lock(log_mutex);
  for (const Logged& logged : log().entries) {
    if (!logged.klass->has(flag::kHiddenClass)) out.add_defined_class(describe_definition(logged));
  }
  for (const auto& [hash, klass] : log().dex_files) {
    const auto [bytes, header_offset] = definition_of(klass).stored_form();
    out.add_defined_dex_file({hash, header_offset, resolved_types(klass), {bytes.begin(), bytes.end()}});
  }
}

}  // namespace hexart
