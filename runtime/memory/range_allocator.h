// Hands out and takes back parts of an address range, without touching its memory.
#pragma once

#include <map>
#include <set>

#include "runtime/memory/low_memory.h"

namespace hexart {

// Takes the smallest gap that fits, and goes on upward only if there is none. Not thread-safe.
class RangeAllocator {
 public:
  explicit RangeAllocator(AddressRange range) : range_(range), top_(range.begin) {}

  // The address, or zero if there is no room. `size` is not zero.
  uint32_t take(uint32_t size);
  void give_back(AddressRange part);

  bool has_room_for(uint32_t size) const;
  uint32_t used() const { return used_; }
  uint32_t capacity() const { return range_.size(); }

  template <typename Visit>
  void for_each_free_range(Visit visit) const {
    for (const auto& [begin, end] : gap_ends_) visit(AddressRange{begin, end});
    visit(AddressRange{top_, range_.end});
  }

 private:
  void add_gap(AddressRange gap);
  void remove_gap(AddressRange gap);

  AddressRange range_;
  uint32_t top_;  // All is free from here on.
  uint32_t used_ = 0;
  // The gaps below the top, of which no two touch.
  std::map<uint32_t, uint32_t> gap_ends_;
  std::set<std::pair<uint32_t, uint32_t>> gaps_by_size_;
};

}  // namespace hexart
