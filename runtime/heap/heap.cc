#include "runtime/heap/heap.h"

#include <fmt/core.h>
#include <malloc.h>

#include <cstdio>
#include <cstring>
#include <mutex>
#include <optional>

#include "runtime/activity.h"
#include "runtime/classes/class_space.h"
#include "runtime/diagnosis/profiler.h"
#include "runtime/heap/collections.h"
#include "runtime/heap/idle.h"
#include "runtime/heap/inspection.h"
#include "runtime/heap/object_scan.h"
#include "runtime/heap/overdraft.h"
#include "runtime/heap/sizing.h"
#include "runtime/heap/stress.h"
#include "runtime/jdk/references.h"
#include "runtime/jdk/system.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/options.h"
#include "runtime/stats.h"
#include "runtime/threads/monitor_pool.h"
#include "runtime/threads/thread_usage.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

constexpr uint32_t kLeastHeap = 2 * kMiB;
// HotSpot's limit.
constexpr int32_t kMaxArrayLength = INT32_MAX - 2;

// A thread's buffers start small, since most threads allocate little. The largest is still in the first-level cache
// when it has been zeroed.
constexpr uint32_t kFirstBuffer = 2 * kKiB;
constexpr uint32_t kLargestBuffer = 32 * kKiB;
// A larger object that does not fit in the buffer goes beside it, so that no more than this is abandoned.
constexpr uint32_t kLargestBuffered = 2 * kKiB;

enum class Collection { young, full, last_resort };

struct Moment {
  static Moment now() { return {monotonic_now(), clock_nanos(CLOCK_PROCESS_CPUTIME_ID)}; }

  // Leaves out time when no thread ran, so that other processes' load does not steer the heap's size.
  int64_t work_since(Moment earlier) const { return std::min(wall - earlier.wall, processor - earlier.processor); }

  Instant wall;
  int64_t processor;
};

// An allocation that waits for a collection.
struct Request {
  uint32_t size = 0;
  bool is_old = false;

  uint32_t old_bytes() const { return is_old ? size : 0; }
};

// Eden is never opened further than `max_heap_` allows beside what the other spaces hold. So every object could move to
// the old space, and no collection can run out of room.
class Heap {
 public:
  Heap(uint32_t base, uint32_t max_heap, uint32_t initial_heap)
      : max_heap_(max_heap),
        reserve_(std::min(max_heap / 64, 4 * kMiB)),
        stress_(options().gc_stress),
        spaces_(base, space_sizes_for(max_heap), stress_.has_value()),
        sizing_(max_heap, initial_heap) {
    open_spaces({}, reserve_);
  }

  // Zeroed memory, or zero if there is none even after collecting.
  uint32_t allocate(Thread& self, uint64_t bytes) {
    if (bytes > max_heap_) {
      // Soft references are cleared before any OutOfMemoryError.
      collect(self, Collection::last_resort);
      return 0;
    }
    const auto size = static_cast<uint32_t>(bytes);
    uint32_t address = try_allocate(self, request_for(size));
    // Each of a thousand frames may need a few objects, and collecting for each would gain nothing.
    if (address == 0 && HeapOverdraft::is_open()) address = allocate_pinned(size, HeapOverdraft::kSize);
    if (address == 0)
      address = self.is_in_critical_section() ? allocate_pinned(size) : collect_and_allocate(self, size);
    if (address == 0 && HeapOverdraft::is_open()) address = allocate_pinned(size, HeapOverdraft::kSize);
    if (address != 0) usage_of(self).claimed_bytes += size;
    // The zeros must be visible wherever the object is.
    std::atomic_thread_fence(std::memory_order_release);
    return address;
  }

  void collect(Thread& self, Collection kind) {
    if (self.is_in_critical_section()) return;
    const BlockingLock lock = lock_collector(self);
    Threads::stop_the_world(self, [&] {
      run_collection(kind, {});
      open_spaces({}, reserve_);
    });
  }

  void shrink(Thread& self, Collection kind) {
    const BlockingLock lock = lock_collector(self);
    Threads::stop_the_world(self, [&] {
      run_collection(kind, {});
      open_spaces({}, reserve_);
      if (!stress_) spaces_.release_free_pages();
    });
  }

  bool is_old(uint32_t address) const { return address < spaces_.young_begin(); }

  HeapUsage usage() const {
    const uint64_t used = spaces_.used();
    const uint64_t committed =
        uint64_t{std::max(sizing_.old(), spaces_.old.used())} + spaces_.eden.capacity() + spaces_.survivors().used();
    return {used, std::max(used, std::min<uint64_t>(committed, max_heap_)), max_heap_};
  }

  SpaceUsages space_usages() const {
    const auto of = [](const Space& space, uint32_t planned, uint32_t most) {
      const uint32_t committed = std::max(space.used(), std::min(planned, most));
      return HeapUsage{space.used(), committed, std::max(committed, most)};
    };
    const Space& survivors = spaces_.survivors();
    return {of(spaces_.eden, spaces_.eden.capacity(), spaces_.eden.reserved.size()),
            of(survivors, 0, survivors.reserved.size()), of(spaces_.old, sizing_.old(), max_heap_)};
  }

  const CollectionLog& log(bool of_full_ones) const { return logs_[of_full_ones ? 1 : 0]; }

  // Eden's buffers leave holes in it, so it is emptied first.
  void inspect(Thread& self, FunctionRef<void(ObjectWalk)> work) {
    const BlockingLock lock = lock_collector(self);
    Threads::stop_the_world(self, [&] {
      run_collection(Collection::young, {});
      open_spaces({}, reserve_);
      work([&](FunctionRef<void(Object*)> visit) {
        for (const AddressRange range : spaces_.objects()) {
          for (uint32_t at = range.begin; at < range.end; at += size_of_object_or_gap(at_address<Object>(at))) {
            if (!is_gap(at_address<Object>(at))) visit(at_address<Object>(at));
          }
        }
      });
    });
  }

 private:
  uint32_t wanted_eden() const { return stress_ ? stress_->interval() : sizing_.eden(); }
  uint32_t usual_eden() const { return stress_ ? StressSchedule::kLongestInterval : sizing_.eden(); }
  Request request_for(uint32_t size) const { return {size, Sizing::is_large(size, usual_eden())}; }
  uint32_t room() const { return max_heap_ - std::min(max_heap_, spaces_.used()); }

  // Keeps threads that run out of room together from each collecting in turn.
  BlockingLock lock_collector(Thread& self) { return {self, collector_mutex_}; }

  uint32_t try_allocate(Thread& self, Request request) {
    if (request.is_old) return prepare_old(spaces_.old.claim(request.size, request.size));
    const bool is_buffered = request.size <= kLargestBuffered;
    if (is_buffered) self.buffer_size = std::clamp(2 * self.buffer_size, kFirstBuffer, kLargestBuffer);
    const AddressRange claimed = spaces_.eden.claim(request.size, is_buffered ? self.buffer_size : request.size);
    if (claimed.size() == 0) return 0;
    spaces_.eden.zero(claimed);
    if (is_buffered) {
      spaces_.eden.prefault(claimed);
      usage_of(self).claimed_bytes = allocated_bytes(self) + (claimed.size() - request.size);
      self.allocation_top = claimed.begin + request.size;
      self.allocation_end = claimed.end;
    }
    return claimed.begin;
  }

  uint32_t prepare_old(AddressRange claimed) {
    if (claimed.size() == 0) return 0;
    spaces_.old.zero(claimed);
    spaces_.record_old_object(claimed.begin, claimed.size());
    return claimed.begin;
  }

  // Nothing can be collected in a critical section, so the old space grows beyond its plan.
  uint32_t allocate_pinned(uint32_t size, uint32_t overdraft = 0) {
    return prepare_old(spaces_.old.claim_below(hard_old_limit() + overdraft, size, size));
  }

  uint32_t hard_old_limit() const {
    return spaces_.old.begin + max_heap_ - std::min(max_heap_, spaces_.eden.capacity() + spaces_.survivors().used());
  }

  uint32_t collect_and_allocate(Thread& self, uint32_t size) {
    const BlockingLock lock = lock_collector(self);
    const Request request = request_for(size);
    uint32_t address = try_allocate(self, request);
    if (address != 0) return address;
    // Allocating before the others resume keeps them from taking the room.
    Threads::stop_the_world(self, [&] {
      if (make_room(request)) {
        open_spaces(request, reserve_);
        address = try_allocate(self, request);
      } else {
        open_spaces({}, 0);
      }
    });
    return address;
  }

  // Collects ever more thoroughly. It gives up while twice the reserve is still free, because going on would mean
  // collecting all the time, and because handling the error takes memory.
  bool make_room(Request request) {
    const auto has_room = [&](uint32_t spare) { return room() >= uint64_t{request.size} + spare; };
    if (!is_full_collection_due(request)) {
      run_collection(Collection::young, request);
      if (has_room(2 * reserve_)) return true;
    }
    for (const Collection kind : {Collection::full, Collection::last_resort}) {
      run_collection(kind, request);
      if (has_room(2 * reserve_)) return true;
    }
    return false;
  }

  bool is_full_collection_due(Request request) const {
    if (uint64_t{spaces_.old.used()} + request.old_bytes() > sizing_.old()) return true;
    return stress_ && stress_->is_full_collection_due(spaces_.old.used());
  }

  // Sets how far allocation may go before the next collection, leaving `reserve` bytes of the heap unused.
  void open_spaces(Request request, uint32_t reserve) {
    const uint32_t free = room() - std::min(room(), request.old_bytes() + reserve);
    spaces_.open_eden(std::min(std::max(wanted_eden(), request.size - request.old_bytes()), free));
    Space& old = spaces_.old;
    const uint32_t planned = stress_ ? old.top : std::min(old.begin + sizing_.old(), hard_old_limit());
    old.limit = std::max(planned, old.top + request.old_bytes());
  }

  void run_collection(Collection kind, Request request) {
    const ActivityScope activity(Activity::collection);
    const CollectorScope profiled;
    if (jvmti::is_on) jvmti::note_collection_start();
    const Moment start = Moment::now();
    const uint32_t used_before = spaces_.used();
    const SpaceUsages usages_before = space_usages();
    const uint32_t old_before = spaces_.old.used();
    Threads::for_each([](Thread& thread) {
      usage_of(thread).claimed_bytes = allocated_bytes(thread);
      thread.allocation_top = thread.allocation_end = 0;
      thread.buffer_size /= 4;
    });
    deflate_idle_monitors();

    const auto measure = [&] {
      return Sizing::Collection{request.size, start.work_since(last_end_), Moment::now().work_since(start)};
    };
    if (kind == Collection::young) {
      const uint32_t allocated = spaces_.eden.used();
      const uint32_t aged_from = spaces_.survivors().used();
      const YoungOutcome outcome =
          collect_young(spaces_, stress_ ? usual_eden() : sizing_.survivors(), !stress_ || stress_->should_age());
      const double copying_share =
          static_cast<double>(outcome.copying_time) / static_cast<double>(monotonic_now() - start.wall + 1);
      sizing_.after_young(measure(), {allocated, aged_from, outcome.aged_bytes}, copying_share);
    } else {
      collect_all(spaces_, kind == Collection::last_resort ? ReferentPolicy::clearing_soft()
                                                           : ReferentPolicy::keeping_recent_soft(room_after_full_));
      room_after_full_ = room();
      sizing_.after_full(measure(), old_before, spaces_.old.used());
      spaces_.old.release_pages_above(spaces_.old.begin + sizing_.old());
    }
    if (stress_) verify(kind, old_before);
    if (jvmti::is_on) jvmti::note_collection_end();
    last_end_ = Moment::now();
    CollectionLog& log = logs_[kind == Collection::young ? 0 : 1];
    log = {log.count + 1,     log.total_nanoseconds + (last_end_.wall - start.wall),
           start.wall,        last_end_.wall,
           request.size == 0, usages_before,
           space_usages()};
    report(kind, used_before, last_end_.wall - start.wall);
    futex_wake(&stats.collections);
  }

  void verify(Collection kind, uint32_t old_before) {
    if (kind != Collection::young) stress_->count_full_collection();
    const bool is_partial = kind == Collection::young && !stress_->should_check_everything(old_before);
    verify_heap(spaces_, spaces_.old.begin + (is_partial ? old_before : 0));
  }

  void report(Collection kind, uint32_t used_before, int64_t pause) const {
    const auto microseconds = static_cast<uint32_t>(pause / 1000);
    const uint32_t number = stats.collections++;
    if (kind != Collection::young) ++stats.full_collections;
    stats.gc_microseconds += microseconds;
    stats.gc_pause_max_microseconds = std::max(stats.gc_pause_max_microseconds.load(), microseconds);
    if (!options().verbose_gc) return;
    fmt::print(stderr, "[gc {}] {} {}K -> {}K (old {}K of {}K, eden {}K) {:.3f} ms\n", number,
               kind == Collection::young ? "young" : "full", used_before / kKiB, spaces_.used() / kKiB,
               spaces_.old.used() / kKiB, sizing_.old() / kKiB, wanted_eden() / kKiB, microseconds / 1000.0);
  }

  const uint32_t max_heap_;
  const uint32_t reserve_;
  std::optional<StressSchedule> stress_;
  Spaces spaces_;
  Sizing sizing_;
  std::mutex collector_mutex_;
  Moment last_end_ = Moment::now();
  uint32_t room_after_full_ = max_heap_;
  std::array<CollectionLog, 2> logs_;
};

// Never destroyed, since daemon threads outlive `main`.
Heap* heap = nullptr;

Thrown throw_heap_exhausted(Thread& self) {
  const uint64_t granted = heap->usage().maximum;
  if (options().max_heap < granted + kMiB) return throw_out_of_memory(self, "Java heap space");
  return throw_out_of_memory(
      self, fmt::format("Java heap space: -Xmx asks for {} MiB, but hexart's 32-bit references reach only {} MiB",
                        options().max_heap / kMiB, granted / kMiB));
}

Result<Object*> allocate(Thread& self, Class* klass, uint64_t size) {
  if (size <= self.allocation_end - self.allocation_top) return try_allocate(self, klass, static_cast<uint32_t>(size));
  // Compiled code may have let go of the object that it took the class from.
  const ClassPins pins(klass);
  const uint32_t address = heap->allocate(self, size);
  if (address == 0) return throw_heap_exhausted(self);
  // Stores that initialize a new object need no barrier, wherever it lies.
  if (heap->is_old(address) && klass->kind != ClassKind::primitive_array) {
    mark_cards({address, address + static_cast<uint32_t>(size)});
  }
  auto* object = at_address<Object>(address);
  object->klass = klass;
  return object;
}

}  // namespace

Checked<> initialize_heap() {
  const Options& settings = options();
  const uint64_t wanted =
      settings.max_heap != 0 ? settings.max_heap : std::max(default_max_heap(), settings.initial_heap);
  if (wanted < kLeastHeap)
    return Error{fmt::format("the maximum heap size must be at least {} MiB", kLeastHeap / kMiB)};
  if (settings.initial_heap > wanted) return Error{"the initial heap size is larger than the maximum"};

  const auto range_for = [](uint32_t max_heap) { return static_cast<uint32_t>(space_sizes_for(max_heap).total()); };
  const AddressRange range =
      reserve_low_memory(range_for(largest_heap_within(wanted, kHeapLimit)), range_for(kLeastHeap), kHeapLimit);
  if (range.size() == 0) return Error{"cannot reserve address space for the heap below 4 GiB"};
  const uint32_t max_heap = largest_heap_within(wanted, range.size());
  heap = new Heap(range.begin, max_heap, static_cast<uint32_t>(std::min<uint64_t>(settings.initial_heap, max_heap)));
  return {};
}

Result<Object*> allocate_slowly(Thread& self, Class* klass) {
  Object* object = HEXART_TRY(allocate(self, klass, klass->instance_size));
  return klass->has(flag::kFinalizable) ? register_finalizer(self, object) : object;
}

Result<Array*> allocate_array_slowly(Thread& self, Class* array_class, int32_t length) {
  if (length < 0) return throw_negative_array_size(self, length);
  if (length > kMaxArrayLength) return throw_out_of_memory(self, "Requested array size exceeds VM limit");
  const uint64_t end = array_class->instance_size + (static_cast<uint64_t>(length) << array_class->log2_element_size);
  const uint64_t size = (end + kObjectAlignment - 1) / kObjectAlignment * kObjectAlignment;
  auto* array = static_cast<Array*>(HEXART_TRY(allocate(self, array_class, size)));
  array->length = length;
  return array;
}

void collect_garbage(Thread& self) { heap->collect(self, Collection::full); }
void collect_as_last_resort(Thread& self) { heap->collect(self, Collection::last_resort); }

void shrink_heap(Thread& self, Shrinking depth) {
  heap->shrink(self, depth == Shrinking::full ? Collection::full : Collection::young);
  release_free_metadata();
  malloc_trim(0);
}

HeapUsage heap_usage() { return heap->usage(); }

SpaceUsages space_usages() { return heap->space_usages(); }

const CollectionLog& collection_log(bool of_full_ones) { return heap->log(of_full_ones); }

void for_each_object(Thread& self, FunctionRef<void(Object*)> visit) {
  heap->inspect(self, [&](ObjectWalk walk) { walk(visit); });
}

void inspect_heap(Thread& self, FunctionRef<void(ObjectWalk)> work) { heap->inspect(self, work); }

}  // namespace hexart
