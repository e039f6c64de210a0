#include "runtime/classes/unloading.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "runtime/classes/access.h"
#include "runtime/classes/final_fields.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/registry.h"
#include "runtime/execution/frame.h"
#include "runtime/heap/heap.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/jdk/class_holders.h"
#include "runtime/memory/regions.h"
#include "runtime/profile/method_profile.h"
#include "runtime/profile/recording.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

using Fate = ClassSpace::Fate;

// Between two collections the unloadable spaces may double, and grow by this much more.
constexpr size_t kLeastGrowth = 12U << 20;
// A collection costs as much for this many bytes of objects as defining classes does for one byte of theirs.
constexpr size_t kHeapBytesPerClassByte = 16;

struct Registry {
  std::mutex mutex;  // Taken in managed state only, so it is free while the world is stopped.
  std::vector<ClassSpace*> spaces;
  boost::unordered_flat_map<uint32_t, ClassSpace*> exposed_statics;  // By address.
  std::vector<void (*)()> listeners;
};

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

constinit std::atomic<bool> is_disabled{false};
constinit std::atomic<size_t> bytes_due{kLeastGrowth};
constinit std::mutex readers_mutex;

// The addresses of the records that are about to be freed.
class DyingMemory {
 public:
  explicit DyingMemory(std::span<ClassSpace* const> dying) {
    for (const ClassSpace* space : dying) {
      for (const Arena* arena : {&space->records, &space->tables})
        chunks_.insert(chunks_.end(), arena->chunks().begin(), arena->chunks().end());
    }
    std::ranges::sort(chunks_, {}, &AddressRange::begin);
  }

  bool contains(const void* record) const {
    const auto above = std::ranges::upper_bound(chunks_, low_address(record), {}, &AddressRange::begin);
    return above != chunks_.begin() && above[-1].contains(low_address(record));
  }

 private:
  std::vector<AddressRange> chunks_;
};

// Compiled code fills the profiles of an image too, so no list of those in use would be complete.
void sweep_methods(const Class* klass) {
  const bool dies = is_dying(klass);
  for (const Method& method : klass->methods) {
    const MethodState& state = *method.state;
    if (dies && state.body != nullptr) state.body->free_flow();
    if (!dies && state.profile != nullptr) state.profile->forget_classes(is_dying);
  }
}

// Clears every pointer into the dying spaces that survives them.
void forget(std::span<ClassSpace* const> dying) {
  for (const auto listener : registry().listeners) listener();
  const DyingMemory memory(dying);
  forget_entries([&](const Entry* entry) { return memory.contains(entry); });
  for_each_class([](const Class* klass) { sweep_methods(klass); });
  forget_dying_recordings();
  forget_dying_constraints();
  forget_dying_modules();
  forget_dying_final_fields();
  erase_if(registry().exposed_statics, [](const auto& exposed) { return exposed.second->is_dying(); });
  unlist_dying_classes();
  return_dying_shadows();
}

void destroy(ClassSpace* space) {
  unloadable_bytes -= space->weight;
  // A hidden class's loader may be gone already, so only its address is used.
  if (Loader* loader = space->loader; space == loader) return destroy_loader(loader);
  space->~ClassSpace();
  free_metadata(space, sizeof(ClassSpace));
}

}  // namespace

void make_unloadable(ClassSpace& space) {
  if (is_building_image()) return;
  space.fate = Fate::live;
  for (Arena* arena : {&space.records, &space.tables, &space.statics, &space.state}) arena->count_in(unloadable_bytes);
  space.add_weight(sizeof(Loader));
  const std::lock_guard lock(registry().mutex);
  registry().spaces.push_back(&space);
}

ClassSpace& make_hidden_space(Loader* loader) {
  if (is_building_image()) return *loader;
  auto* space = new (allocate_metadata(sizeof(ClassSpace))) ClassSpace(loader);
  space->roots.add(*loader->object);
  make_unloadable(*space);
  return *space;
}

void expose_static_field(const Field& field) {
  if (field.holder->space == nullptr) return;
  const std::lock_guard lock(registry().mutex);
  registry().exposed_statics.emplace(field.offset, field.holder->space);
}

void unload_classes_if_due(Thread& self) {
  size_t due = bytes_due.load();
  // Other threads go on defining classes until the world stops, and ask for no collection of their own.
  if (unloadable_bytes > due && bytes_due.compare_exchange_strong(due, due + kLeastGrowth)) collect_garbage(self);
}

bool make_room_for_classes(Thread& self) {
  const auto has_room = [] {
    const auto [used, limit] = metadata_usage();
    return used <= limit;
  };
  for (const auto collect : {collect_garbage, collect_as_last_resort}) {
    if (!has_room() && has_unloadable_classes()) collect(self);
  }
  return has_room();
}

bool has_unloadable_classes() { return unloadable_bytes != 0 && !is_disabled; }

void disable_class_unloading() { is_disabled = true; }

void add_unloading_listener(void (*listener)()) {
  const std::lock_guard lock(readers_mutex);
  registry().listeners.push_back(listener);
}

std::mutex& unloading_mutex() { return readers_mutex; }

Unloading::Unloading() {
  if (!has_unloadable_classes()) return;
  for (ClassSpace* space : registry().spaces) {
    if (space->pins != 0) continue;
    space->fate = Fate::unreached;
    const auto suspend = [&](Root& slot) { roots_.suspend(space, slot); };
    space->roots.visit(suspend);
    for (const Slice<Root> slots : space->adopted_roots) std::ranges::for_each(slots, suspend);
  }
  code_.suspend_idle_constants();
  code_.for_each_running_space([&](ClassSpace* space) { reach(space); });
  reach_from_frames();
}

void Unloading::reach_from_frames() {
  const auto& exposed = registry().exposed_statics;
  bool keeps_exposed = exposed.empty();
  const auto reach_method = [&](const Method* method) {
    reach(method->holder->space);
    if (keeps_exposed || !may_hold_static_address(method)) return;
    keeps_exposed = true;
    for (const auto& [address, space] : exposed) reach(space);
  };
  Threads::for_each([&](Thread& thread) {
    // A walk leaves out the frames that have not started.
    for (const Frame* frame = thread.top_frame; frame != nullptr; frame = frame->previous) {
      if (frame->method != nullptr) reach(frame->method->holder->space);
    }
    walk_stack(thread, [&](const JavaFrame& frame) {
      reach_method(frame.method);
      return true;
    });
  });
}

void Unloading::reach(ClassSpace* space) {
  if (space != nullptr && claim(*space)) add_claimed(*space);
}

void Unloading::reach_from(Object* object) {
  reach(space_named_by(object));
  const auto& exposed = registry().exposed_statics;
  if (exposed.empty()) return;
  if (const auto found = exposed.find(static_address_in(object)); found != exposed.end()) reach(found->second);
}

bool Unloading::keep_roots(Keep keep) {
  if (claimed_.empty()) return false;
  for (const ClassSpace* space : claimed_) roots_.restore(space, keep);
  claimed_.clear();
  return true;
}

void Unloading::finish(FunctionRef<bool(Object*)> is_live) {
  const std::lock_guard lock(readers_mutex);
  std::vector<ClassSpace*> dying;
  std::erase_if(registry().spaces, [&](ClassSpace* space) {
    if (space->fate != Fate::unreached) return false;
    space->fate = Fate::dying;
    dying.push_back(space);
    return true;
  });
  code_.retire_unreachable(is_live);
  code_.free_retired();
  if (!dying.empty()) forget(dying);
  std::ranges::for_each(dying, destroy);
  bytes_due = 2 * unloadable_bytes + kLeastGrowth + static_cast<size_t>(heap_usage().used / kHeapBytesPerClassByte);
}

}  // namespace hexart
