// Marks the whole heap, then updates every reference while it slides the live objects down in order.
#include <sched.h>

#include <cstring>

#include "runtime/classes/unloading.h"
#include "runtime/heap/collections.h"
#include "runtime/heap/live_map.h"
#include "runtime/heap/roots.h"
#include "runtime/heap/workers.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

// A task is an object if its `end` is zero, else a range of slots.
constexpr uint32_t kSlotsPiece = 1 * kKiB;
// With fewer live bytes, waking workers to update references costs more than it saves.
constexpr uint32_t kLeastSharedUpdate = 2 * kMiB;
constexpr uint32_t kSpinsBeforeYield = 1000;

class alignas(64) Marker {
 public:
  Marker(LiveMap& live, uint32_t heap_begin, ReferentPolicy policy)
      : live_(live), heap_begin_(heap_begin), policy_(policy) {}

  template <bool kShared>
  bool run(uint32_t budget) {
    for (; budget != 0 && !tasks.empty(); --budget) {
      const Task task = tasks.back();
      tasks.pop_back();
      if (task.end == 0) [[likely]] {
        mark<kShared>(at_address<Object>(task.begin));
      } else {
        scan_slots(task);
      }
    }
    return tasks.empty();
  }

  bool is_unmarked(uint32_t object) const { return object >= heap_begin_ && !live_.is_live(object); }

  [[gnu::always_inline]] void push(uint32_t object) {
    if (!is_unmarked(object)) return;
    __builtin_prefetch(at_address<void>(object));
    tasks.push_back({object, 0});
  }

  TaskStack tasks;
  std::vector<Object*> discovered;
  std::vector<ClassSpace*> claimed_spaces;
  std::vector<Object*> class_holders;

 private:
  template <bool kShared>
  [[gnu::always_inline]] void mark(Object* object) {
    const Class* klass = object->klass;
    const uint32_t address = low_address(object);
    if (!live_.mark<kShared>(address, object_size(object, klass))) return;
    if (klass->has(flag::kUnloadable | flag::kNamesClasses)) [[unlikely]]
      note_classes(object);
    if (!is_array_kind(klass->kind)) [[likely]] {
      for_each_field_slot(
          address, klass, [&](uint32_t slot) __attribute__((always_inline)) { push(slot_at(slot).address()); });
      if (is_reference_kind(klass->kind)) scan_referent(object);
    } else if (klass->kind == ClassKind::reference_array) {
      const AddressRange slots = element_slots(object);
      scan_slots({slots.begin, slots.end});
    }
  }

  void scan_slots(Task task) {
    const Task piece = split_task(task, kSlotsPiece, tasks);
    for_each_slot_in({piece.begin, piece.end}, [&](uint32_t slot) { push(slot_at(slot).address()); });
  }

  [[gnu::noinline]] void note_classes(Object* object) {
    const Class* klass = object->klass;
    if (klass->space != nullptr && Unloading::claim(*klass->space)) claimed_spaces.push_back(klass->space);
    if (klass->has(flag::kNamesClasses)) class_holders.push_back(object);
  }

  [[gnu::noinline]] void scan_referent(Object* reference) {
    const uint32_t referent = low_address(reference->get<Object*>(reference_layout.referent));
    if (policy_.is_strong(reference, reference->klass->kind)) {
      push(referent);
    } else if (is_unmarked(referent)) {
      discovered.push_back(reference);
    }
  }

  LiveMap& live_;
  uint32_t heap_begin_;
  ReferentPolicy policy_;
};

class MarkTrace final : public Trace {
 public:
  MarkTrace(const Marker& prototype, Unloading& unloading)
      : markers_(worker_count(), prototype), unloading_(unloading) {}

  Object* find(Object* object) override { return markers_[0].is_unmarked(low_address(object)) ? nullptr : object; }

  Object* keep(Object* object) override {
    markers_[0].push(low_address(object));
    return object;
  }

  void drain(std::vector<Object*>& discovered) override {
    do {
      drain_tasks(markers_, discovered);
      for (Marker& marker : markers_) {
        for (ClassSpace* space : std::exchange(marker.claimed_spaces, {})) unloading_.add_claimed(*space);
        for (Object* holder : std::exchange(marker.class_holders, {})) unloading_.reach_from(holder);
      }
    } while (unloading_.keep_roots([&](Object* object) { keep(object); }));
  }

 private:
  std::vector<Marker> markers_;
  Unloading& unloading_;
};

class Compaction {
 public:
  Compaction(Spaces& spaces, LiveMap& live)
      : spaces_(spaces),
        live_(live),
        first_moved_(live.next_dead(spaces.old.begin, spaces.old.top)),
        new_top_(spaces.old.begin) {
    for (const AddressRange range : spaces.objects()) new_top_ = live.plan(range, new_top_);
  }

  void run() {
    update_roots();
    move_objects();
    spaces_.truncate_old(new_top_);
    spaces_.vacate_young();
  }

 private:
  void update_roots() const {
    // A root may be visited twice, and must move only once.
    std::vector<std::pair<Root*, uint32_t>> updates;
    visit_all_roots(first_moved_,
                    [&](Root& root) { updates.emplace_back(&root, live_.destination_of(root.address())); });
    for (const auto& [root, destination] : updates) *root = at_address<Object>(destination);
  }

  // Workers take the stripes in order. Each is moved as soon as its references are updated, while it is in the cache.
  void move_objects() const {
    std::vector<uint32_t> stripes;
    for (const AddressRange range : spaces_.objects()) {
      for (uint32_t at = range.begin; at < range.end; at += LiveMap::kStripeSize) {
        if (live_.first_object_in(at) < at + LiveMap::kStripeSize) stripes.push_back(at);
      }
    }
    std::vector<std::atomic<bool>> is_vacated(stripes.size());
    std::atomic<size_t> taken{0};
    const auto job = [&](uint32_t /*worker*/) {
      size_t known_vacated = 0;
      for (size_t index = 0; (index = taken++) < stripes.size();) {
        const AddressRange objects = update_stripe(stripes[index]);
        if (objects.end > first_moved_) {
          const uint32_t last_destination = live_.destination_of(objects.end - kObjectAlignment);
          for (; known_vacated < index && stripes[known_vacated] <= last_destination; ++known_vacated) {
            const auto is_ready = [&] { return is_vacated[known_vacated].load(std::memory_order_acquire); };
            while (!spin_until(kSpinsBeforeYield, is_ready)) sched_yield();
          }
          slide({std::max(objects.begin, first_moved_), objects.end});
        }
        is_vacated[index].store(true, std::memory_order_release);
      }
    };
    if (new_top_ - spaces_.old.begin >= kLeastSharedUpdate) {
      run_on_workers(job);
    } else {
      job(0);
    }
  }

  // Returns the extent of the live objects that start in the stripe.
  AddressRange update_stripe(uint32_t stripe) const {
    const uint32_t first_moved = first_moved_;
    const uint32_t end = stripe + LiveMap::kStripeSize;
    AddressRange objects{live_.first_object_in(stripe), 0};
    uint32_t destination = live_.destination_of(objects.begin);
    for (uint32_t address = objects.begin; address < end; address = live_.next_live(objects.end, end)) {
      const auto* object = at_address<Object>(address);
      for_each_slot(
          object, [&](uint32_t slot) __attribute__((always_inline)) {
            const uint32_t target = slot_at(slot).address();
            if (target >= first_moved) slot_at(slot) = at_address<Object>(live_.destination_of(target));
          });
      const uint32_t size = object_size(object, object->klass);
      if (address >= first_moved) spaces_.record_old_object(destination, size);
      destination += size;
      objects.end = address + size;
    }
    return objects;
  }

  void slide(AddressRange range) const {
    for (uint32_t run = live_.next_live(range.begin, range.end); run < range.end;) {
      const uint32_t run_end = live_.next_dead(run, range.end);
      std::memmove(at_address<void>(live_.destination_of(run)), at_address<void>(run), run_end - run);
      run = live_.next_live(run_end, range.end);
    }
  }

  Spaces& spaces_;
  const LiveMap& live_;
  uint32_t first_moved_;  // Nothing below this is dead.
  uint32_t new_top_;
};

}  // namespace

void collect_all(Spaces& spaces, ReferentPolicy policy) {
  LiveMap live(spaces.reserved());
  live.expect_objects(spaces.old.objects());
  Unloading unloading;
  MarkTrace trace(Marker(live, spaces.old.begin, policy), unloading);
  trace_live_objects(trace, spaces.old.begin);
  unloading.finish([&](Object* object) { return trace.find(object) != nullptr; });
  Compaction(spaces, live).run();
}

}  // namespace hexart
