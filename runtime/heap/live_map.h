// Which parts of the heap a full collection has found live, and where it will move them.
#pragma once

#include <algorithm>
#include <bit>

#include "runtime/heap/spaces.h"

namespace hexart {

// One bit for every 8 bytes of a live object. An object's new address is then that of its block plus a count of bits,
// so it needs no forwarding word, and references can be updated in any order.
class LiveMap {
 public:
  // The unit in which workers share the compaction.
  static constexpr uint32_t kStripeSize = 64 * kKiB;

  explicit LiveMap(AddressRange heap)
      : base_(heap.begin),
        blocks_(heap.size() / kBlockSize * sizeof(Block)),
        stripes_(heap.size() / kStripeSize * sizeof(uint32_t)) {}

  // Says that the marks will be dense there.
  void expect_objects(AddressRange range) { blocks_.use_huge_pages((range.end - base_) / kBlockSize * sizeof(Block)); }

  bool is_live(uint32_t address) const {
    return (__atomic_load_n(&block_of(address).live, __ATOMIC_RELAXED) >> bit_of(address) & 1) != 0;
  }

  // False if another worker has marked the object first.
  template <bool kShared>
  [[gnu::always_inline]] bool mark(uint32_t object, uint32_t size) {
    Block* block = &block_of(object);
    const uint32_t first = bit_of(object);
    uint32_t end = first + size / kObjectAlignment;
    if ((set<kShared>(*block, kAll << first & bits_below(end)) >> first & 1) != 0) return false;
    while (end > kBits) {
      end -= kBits;
      set<kShared>(*++block, bits_below(end));
    }
    note_start(object);
    return true;
  }

  // The first live object that starts in a stripe, or an address beyond the heap.
  uint32_t first_object_in(uint32_t stripe) const { return ~stripe_of(stripe); }

  // These return `end` if they find nothing before it.
  uint32_t next_live(uint32_t from, uint32_t end) const { return next(from, end, 0); }
  uint32_t next_dead(uint32_t from, uint32_t end) const { return next(from, end, kAll); }

  // Packs the live objects of `range` from `destination` on. Returns the address after them.
  uint32_t plan(AddressRange range, uint32_t destination) {
    for (uint32_t address = range.begin; address < range.end; address += kBlockSize) {
      Block& block = block_of(address);
      if (block.live == 0) continue;
      block.destination = destination;
      destination += count_bits(block.live) * kObjectAlignment;
    }
    return destination;
  }

  uint32_t destination_of(uint32_t address) const {
    const Block& block = block_of(address);
    return block.destination + count_bits(block.live & ~(kAll << bit_of(address))) * kObjectAlignment;
  }

 private:
  using Bits = uintptr_t;
  static constexpr Bits kAll = ~Bits{0};
  static constexpr uint32_t kBits = 8 * sizeof(Bits);
  static constexpr uint32_t kBlockSize = kBits * kObjectAlignment;

  struct Block {
    Bits live;
    uint32_t destination;
  };

  static uint32_t bit_of(uint32_t address) { return address / kObjectAlignment % kBits; }
  static Bits bits_below(uint32_t end) { return end >= kBits ? kAll : ~(kAll << end); }

  // Where the baseline ISA has no instruction for it, `std::popcount` is a library call.
  static uint32_t count_bits(Bits bits) {
    bits -= bits >> 1 & kAll / 3;
    bits = (bits & kAll / 5) + (bits >> 2 & kAll / 5);
    return static_cast<uint32_t>(((bits + (bits >> 4)) & kAll / 17) * (kAll / 255) >> (kBits - 8));
  }

  // Returns the bits as they were.
  template <bool kShared>
  static Bits set(Block& block, Bits bits) {
    if constexpr (kShared) return __atomic_fetch_or(&block.live, bits, __ATOMIC_RELAXED);
    return std::exchange(block.live, block.live | bits);
  }

  Block& block_of(uint32_t address) const { return blocks_.as<Block>()[(address - base_) / kBlockSize]; }
  // Holds the complement of the lowest start, so that zeroed memory means none.
  uint32_t& stripe_of(uint32_t address) const { return stripes_.as<uint32_t>()[(address - base_) / kStripeSize]; }

  void note_start(uint32_t object) {
    uint32_t* stripe = &stripe_of(object);
    uint32_t seen = __atomic_load_n(stripe, __ATOMIC_RELAXED);
    while (~object > seen &&
           !__atomic_compare_exchange_n(stripe, &seen, ~object, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
  }

  uint32_t next(uint32_t from, uint32_t end, Bits skipped) const {
    for (; from < end; from = (from | (kBlockSize - 1)) + 1) {
      const Bits found = (block_of(from).live ^ skipped) >> bit_of(from);
      if (found != 0) return std::min(from + std::countr_zero(found) * kObjectAlignment, end);
    }
    return end;
  }

  uint32_t base_;
  Mapping blocks_;
  Mapping stripes_;
};

}  // namespace hexart
