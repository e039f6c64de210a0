// How the heap's address range is divided.
//
//   | old ...                          | survivors | eden ...        | survivors |
//
// Young objects lie above all old ones, so one comparison tells them apart and a full collection only ever slides
// objects down. Either survivor space makes one range with eden.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "runtime/memory/low_memory.h"
#include "runtime/object.h"

namespace hexart {

constexpr uint32_t kKiB = 1024, kMiB = kKiB * kKiB;
constexpr uint32_t kCardSize = 1U << kCardShift;
constexpr uint32_t kHugePageSize = 2 * kMiB;

// `range` is not empty.
inline void mark_cards(AddressRange range) {
  const uint32_t first = range.begin >> kCardShift;
  const uint32_t last = (range.end - 1) >> kCardShift;
  card_table[first] = kDirtyCard;
  if (last != first) std::memset(card_table + first + 1, kDirtyCard, last - first);
}

// Zeroed host memory for one of the collector's tables, committed as it is touched.
class Mapping {
 public:
  explicit Mapping(size_t size);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  // For as many whole ones as the first `bytes` hold.
  void use_huge_pages(size_t bytes);

  template <typename T>
  T* as() const {
    return static_cast<T*>(memory_);
  }

 private:
  void* memory_;
  size_t size_;
};

// Memory that is handed out in order of address.
struct alignas(64) Space {
  explicit Space(AddressRange range)
      : reserved(range), begin(range.begin), top(range.begin), limit(range.begin), touched(range.begin) {}

  uint32_t used() const { return top - begin; }
  uint32_t capacity() const { return limit - begin; }
  AddressRange objects() const { return {begin, top}; }

  // Takes `wanted` bytes, or all that is left if that is at least `least`. Empty on failure. Thread-safe.
  AddressRange claim(uint32_t least, uint32_t wanted) { return claim_below(limit, least, wanted); }
  AddressRange claim_below(uint32_t end, uint32_t least, uint32_t wanted);
  // Returns the unused end of a claim. False if there has been another claim since.
  bool give_back(AddressRange tail);
  // Zeroes a claim, unless its pages are fresh.
  void zero(AddressRange claimed) const;
  // Commits the fresh pages of a claim that is about to be filled, which is cheaper than a fault for each.
  void prefault(AddressRange claimed) const;

  // These need the world stopped.
  void truncate(uint32_t new_top);
  void release_pages_above(uint32_t address);

  AddressRange reserved;
  uint32_t begin;
  uint32_t top;
  uint32_t limit;
  uint32_t touched;  // Free memory from here on has never been written.
};

// Sizes of address ranges, each a multiple of `kHugePageSize`.
struct SpaceSizes {
  uint32_t old;
  uint32_t eden;
  uint32_t survivors;

  uint64_t total() const { return uint64_t{old} + eden + 2 * uint64_t{survivors}; }
};

class Spaces {
 public:
  // With `poison`, any access to young memory that objects have left is a fault.
  Spaces(uint32_t base, const SpaceSizes& sizes, bool poison);

  AddressRange reserved() const { return {old.reserved.begin, survivors_[1].reserved.end}; }
  uint32_t young_begin() const { return old.reserved.end; }
  uint32_t used() const { return old.used() + eden.used() + survivors().used(); }
  // The parts that hold objects, in order of address.
  std::array<AddressRange, 4> objects() const {
    return {old.objects(), survivors_[0].objects(), eden.objects(), survivors_[1].objects()};
  }

  // Holds the objects that have survived one collection.
  const Space& survivors() const { return survivors_[occupied_]; }
  // Eden and `survivors`, and nothing else.
  AddressRange condemned() const;
  // Readies the empty survivor space to take that many bytes.
  Space& open_next_survivors(uint32_t capacity);
  // Empties `condemned`, whose objects have been moved.
  void vacate_young();
  void open_eden(uint32_t capacity);
  // Gives back the pages of all spaces that hold no objects.
  void release_free_pages();
  // Ends a compaction, which leaves no young object for a card to point to.
  void truncate_old(uint32_t new_top);

  // Every old object and gap is recorded, so that the scan of a card can find where to start.
  void record_old_object(uint32_t address, uint32_t size) {
    const uint32_t offset = address - old.begin;
    for (uint32_t card = (offset + kCardSize - 1) >> kCardShift; card << kCardShift < offset + size; ++card) {
      object_starts_.as<uint32_t>()[card] = address;
    }
  }
  // The old object or gap that covers the first byte of a card.
  uint32_t object_covering(uint32_t card_address) const {
    return object_starts_.as<uint32_t>()[(card_address - old.begin) >> kCardShift];
  }

  Space old;
  Space eden;

 private:
  void vacate(Space& space) const;
  void open(Space& space, uint32_t capacity) const;

  std::array<Space, 2> survivors_;
  uint32_t occupied_ = 0;
  uint32_t recent_survivors_ = 0;  // A fading maximum: how much of an empty survivor space keeps its pages.
  Mapping object_starts_;
  bool poison_;
};

}  // namespace hexart
