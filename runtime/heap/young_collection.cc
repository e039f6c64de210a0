// A depth-first copying collection of eden and the survivors. Old objects are roots where their cards are dirty.
#include <sched.h>

#include <array>
#include <cstring>
#include <span>

#include "libdexfile/base/check.h"
#include "runtime/heap/collections.h"
#include "runtime/heap/workers.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

// A worker copies into buffers of its own. It abandons one only with less than `kLargestBuffered` bytes left.
constexpr uint32_t kBufferSize = 32 * kKiB;
constexpr uint32_t kLargestBuffered = kBufferSize / 32;

constexpr uint32_t kTypicalObjectSize = 40;
constexpr uint32_t kCacheLine = 64;

// A task is one slot if its `end` is zero, else a range of slots, or with this bit in both ends a range of cards.
constexpr uint32_t kCardsTag = 1;
constexpr uint32_t kSlotsPiece = 1 * kKiB;
constexpr uint32_t kCardsPiece = 4 * kMiB;
constexpr size_t kCardBatch = 16;
// What a task for a range counts against a budget, in single slots.
constexpr uint32_t kRangeCost = 64;

// A copied object has its new address in place of its class, with this bit set. The bit alone says that a worker is
// finding room for it.
constexpr uint32_t kForwarded = 1;

uint32_t* class_word(uint32_t object) { return at_address<uint32_t>(object); }

uint32_t await_address(uint32_t object) {
  uint32_t header = 0;
  while ((header = __atomic_load_n(class_word(object), __ATOMIC_RELAXED)) == kForwarded) sched_yield();
  return header - kForwarded;
}

// Copies all but the class. Most objects are too short to pay for a call.
[[gnu::always_inline]] inline void copy_object(uint32_t to, uint32_t from, uint32_t size) {
  constexpr uint32_t kLongestInline = 96;
  at_address<Object>(to)->lock_word = at_address<Object>(from)->lock_word;
  if (size > kLongestInline) {
    std::memcpy(at_address<void>(to + 8), at_address<void>(from + 8), size - 8);
    return;
  }
  for (uint32_t offset = 8; offset < size; offset += 8) {
    *at_address<uint64_t>(to + offset) = *at_address<uint64_t>(from + offset);
    // Stops the compiler from turning the loop back into a call.
    asm("" : "+r"(offset));
  }
}

// One worker's share of a space that is being copied to.
class CopyBuffer {
 public:
  CopyBuffer(Spaces& spaces, Space& space) : spaces_(spaces), space_(space) {}

  // Zero if the space is full.
  uint32_t take(uint32_t size) {
    if (size > free_.size()) return take_slowly(size);
    free_.begin += size;
    return free_.begin - size;
  }

  void retire() {
    const AddressRange rest = std::exchange(free_, {});
    if (rest.size() == 0 || space_.give_back(rest)) return;
    *at_address<Object>(rest.begin) = {nullptr, rest.size()};
    if (&space_ == &spaces_.old) spaces_.record_old_object(rest.begin, rest.size());
  }

 private:
  [[gnu::noinline]] uint32_t take_slowly(uint32_t size) {
    if (size > kLargestBuffered) return space_.claim(size, size).begin;
    retire();
    free_ = space_.claim(size, kBufferSize);
    space_.prefault(free_);
    return free_.size() != 0 ? take(size) : 0;
  }

  AddressRange free_;
  Spaces& spaces_;
  Space& space_;
};

class alignas(64) Scavenger {
 public:
  Scavenger(Spaces& spaces, Space& next_survivors, bool age)
      : spaces_(spaces),
        condemned_(spaces.condemned()),
        staying_young_(age ? spaces.eden.reserved : condemned_),
        young_begin_(spaces.young_begin()),
        survivors_(spaces, next_survivors),
        promoted_(spaces, spaces.old) {}

  template <bool kShared>
  bool run(uint32_t budget) {
    for (uint32_t spent = 0; spent < budget; ++spent) {
      if (tasks.empty()) return true;
      const Task task = tasks.back();
      tasks.pop_back();
      if (task.end == 0) [[likely]] {
        update_slot<kShared>(task.begin);
      } else {
        scan_range(task);
        spent += kRangeCost;
      }
    }
    return tasks.empty();
  }

  // Returns the object's new address, copying it unless that has been done.
  template <bool kShared>
  [[gnu::always_inline]] uint32_t evacuate(uint32_t object) {
    uint32_t header = __atomic_load_n(class_word(object), __ATOMIC_RELAXED);
    if ((header & kForwarded) != 0) return kShared ? await_address(object) : header - kForwarded;
    // Claiming the object before its room means that losing a race wastes none.
    if (kShared && !__atomic_compare_exchange_n(class_word(object), &header, kForwarded, false, __ATOMIC_RELAXED,
                                                __ATOMIC_RELAXED)) {
      return await_address(object);
    }
    auto* klass = at_address<Class>(header);
    const uint32_t size = object_size(at_address<Object>(object), klass);
    const bool is_new = staying_young_.contains(object);
    uint32_t copy = is_new ? survivors_.take(size) : 0;
    const bool is_promoted = copy == 0;
    if (is_promoted) {
      copy = promoted_.take(size);
      HEXART_CHECK(copy != 0);
    }

    // No other worker looks inside the copy, so its address may be known first.
    __atomic_store_n(class_word(object), copy + kForwarded, __ATOMIC_RELAXED);
    at_address<Object>(copy)->klass = klass;
    copy_object(copy, object, size);
    if (is_promoted) {
      spaces_.record_old_object(copy, size);
      if (!is_new) aged_bytes += size;
    }
    scan_copy(copy, klass);
    return copy;
  }

  void retire_buffers() {
    survivors_.retire();
    promoted_.retire();
  }

  TaskStack tasks;
  std::vector<Object*> discovered;
  uint32_t aged_bytes = 0;

 private:
  template <bool kShared>
  [[gnu::always_inline]] void update_slot(uint32_t slot) {
    const uint32_t copy = evacuate<kShared>(slot_at(slot).address());
    slot_at(slot) = at_address<Object>(copy);
    if (slot < young_begin_ && copy >= young_begin_) mark_card(&slot_at(slot));
  }

  [[gnu::always_inline]] void push_slot(uint32_t slot) {
    if (!condemned_.contains(slot_at(slot).address())) return;
    // Even a small object often reaches into a second cache line.
    __builtin_prefetch(slot_at(slot).get(), 1);
    __builtin_prefetch(at_address<void>(slot_at(slot).address() + kTypicalObjectSize));
    tasks.push_back({slot, 0});
  }

  [[gnu::always_inline]] void push_slots(AddressRange slots) {
    if (slots.size() >= 2 * kSlotsPiece) {
      tasks.push_back({slots.begin, slots.end});
    } else {
      for_each_slot_in(slots, [&](uint32_t slot) { push_slot(slot); });
    }
  }

  [[gnu::always_inline]] void scan_copy(uint32_t object, const Class* klass) {
    if (!is_array_kind(klass->kind)) [[likely]] {
      for_each_field_slot(
          object, klass, [&](uint32_t slot) __attribute__((always_inline)) { push_slot(slot); });
      if (is_reference_kind(klass->kind)) scan_referent(at_address<Object>(object));
    } else if (klass->kind == ClassKind::reference_array) {
      push_slots(element_slots(at_address<Object>(object)));
    }
  }

  [[gnu::noinline]] void scan_referent(Object* reference) {
    const uint32_t slot = low_address(reference) + reference_layout.referent;
    // Only a full collection knows whether memory is short.
    if (ReferentPolicy::keeping_soft().is_strong(reference, reference->klass->kind)) {
      push_slot(slot);
    } else if (condemned_.contains(slot_at(slot).address())) {
      discovered.push_back(reference);
    }
  }

  [[gnu::noinline]] void scan_range(Task task) {
    if ((task.begin & kCardsTag) != 0) {
      const Task piece = split_task(task, kCardsPiece, tasks);
      scan_cards({piece.begin - kCardsTag, piece.end - kCardsTag});
    } else {
      const Task piece = split_task(task, kSlotsPiece, tasks);
      push_slots({piece.begin, piece.end});
    }
  }

  // Dirty cards are mostly scattered, and so miss the cache. They are taken in batches, whose misses overlap.
  void scan_cards(AddressRange range) {
    std::array<uint32_t, kCardBatch> batch;
    const std::span<const uint32_t> dirty{batch.data(), clean_cards(range, batch)};
    if (dirty.size() == kCardBatch && dirty.back() + kCardSize < range.end) {
      tasks.push_back({dirty.back() + kCardSize + kCardsTag, range.end + kCardsTag});
    }
    for (const uint32_t card : dirty) {
      __builtin_prefetch(at_address<void>(spaces_.object_covering(card)));
      for (uint32_t line = 0; line < kCardSize; line += kCacheLine) __builtin_prefetch(at_address<void>(card + line));
    }
    for (size_t i = 0; i < dirty.size(); ++i) {
      const uint32_t begin = dirty[i];
      while (i + 1 < dirty.size() && dirty[i + 1] == dirty[i] + kCardSize) ++i;
      scan_old_objects({begin, std::min(dirty[i] + kCardSize, range.end)});
    }
  }

  // Fills `found` with the addresses of the first dirty cards in `range`, and returns their number.
  static size_t clean_cards(AddressRange range, std::span<uint32_t> found) {
    uint8_t* const end = card_table + (align_up(range.end, kCardSize) >> kCardShift);
    size_t count = 0;
    for (uint8_t* card = card_table + (range.begin >> kCardShift); card != end && count < found.size(); ++card) {
      if (*card != kDirtyCard) card = static_cast<uint8_t*>(std::memchr(card, kDirtyCard, end - card));
      if (card == nullptr) break;
      found[count] = static_cast<uint32_t>(card - card_table) << kCardShift;
      // Objects are being promoted into the rest of a partly filled card, so that one stays dirty.
      if (found[count++] + kCardSize <= range.end) *card = 0;
    }
    return count;
  }

  // Scans only the slots inside `range`, which starts at a card.
  void scan_old_objects(AddressRange range) {
    for (uint32_t address = spaces_.object_covering(range.begin); address < range.end;) {
      auto* object = at_address<Object>(address);
      if (!is_gap(object)) scan_part(object, range);
      address += size_of_object_or_gap(object);
    }
  }

  void scan_part(Object* object, AddressRange part) {
    const Class* klass = object->klass;
    const uint32_t address = low_address(object);
    if (!is_array_kind(klass->kind)) {
      for_each_field_slot(address, klass, [&](uint32_t slot) {
        if (part.contains(slot)) push_slot(slot);
      });
      if (is_reference_kind(klass->kind) && part.contains(address + reference_layout.referent)) scan_referent(object);
    } else if (klass->kind == ClassKind::reference_array) {
      const AddressRange slots = element_slots(object);
      const uint32_t begin = std::max(slots.begin, part.begin);
      push_slots({begin, std::max(begin, std::min(slots.end, part.end))});
    }
  }

  Spaces& spaces_;
  AddressRange condemned_;
  AddressRange staying_young_;
  uint32_t young_begin_;
  CopyBuffer survivors_;
  CopyBuffer promoted_;
};

class YoungTrace final : public Trace {
 public:
  YoungTrace(Spaces& spaces, Space& next_survivors, bool age)
      : condemned_(spaces.condemned()), scavengers_(worker_count(), Scavenger(spaces, next_survivors, age)) {
    scavengers_[0].tasks.push_back({spaces.old.begin + kCardsTag, spaces.old.top + kCardsTag});
  }

  Object* find(Object* object) override {
    if (!condemned_.contains(low_address(object))) return object;
    const uint32_t header = *class_word(low_address(object));
    return (header & kForwarded) != 0 ? at_address<Object>(header - kForwarded) : nullptr;
  }

  Object* keep(Object* object) override {
    if (!condemned_.contains(low_address(object))) return object;
    return at_address<Object>(scavengers_[0].evacuate<false>(low_address(object)));
  }

  void drain(std::vector<Object*>& discovered) override {
    const Instant start = monotonic_now();
    drain_tasks(scavengers_, discovered);
    outcome_.copying_time += monotonic_now() - start;
  }

  YoungOutcome finish() {
    for (Scavenger& scavenger : scavengers_) {
      scavenger.retire_buffers();
      outcome_.aged_bytes += scavenger.aged_bytes;
    }
    return outcome_;
  }

 private:
  AddressRange condemned_;
  std::vector<Scavenger> scavengers_;
  YoungOutcome outcome_;
};

}  // namespace

uint32_t promotion_waste(uint32_t young_bytes) { return young_bytes / 16 + worker_count() * kBufferSize; }

YoungOutcome collect_young(Spaces& spaces, uint32_t survivor_capacity, bool age) {
  spaces.old.limit = spaces.old.reserved.end;
  YoungTrace trace(spaces, spaces.open_next_survivors(survivor_capacity), age);
  trace_live_objects(trace, spaces.young_begin());
  const YoungOutcome outcome = trace.finish();
  spaces.vacate_young();
  return outcome;
}

}  // namespace hexart
