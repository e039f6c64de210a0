#include "runtime/memory/range_allocator.h"

namespace hexart {

uint32_t RangeAllocator::take(uint32_t size) {
  if (!has_room_for(size)) return 0;
  used_ += size;
  const auto best = gaps_by_size_.lower_bound({size, 0});
  if (best == gaps_by_size_.end()) return std::exchange(top_, top_ + size);
  const AddressRange gap{best->second, best->second + best->first};
  remove_gap(gap);
  if (gap.size() > size) add_gap({gap.begin + size, gap.end});
  return gap.begin;
}

void RangeAllocator::give_back(AddressRange part) {
  used_ -= part.size();
  if (const auto above = gap_ends_.find(part.end); above != gap_ends_.end()) {
    part.end = above->second;
    remove_gap({above->first, above->second});
  }
  if (auto below = gap_ends_.lower_bound(part.begin); below != gap_ends_.begin() && (--below)->second == part.begin) {
    part.begin = below->first;
    remove_gap({below->first, below->second});
  }
  if (part.end == top_) {
    top_ = part.begin;
  } else {
    add_gap(part);
  }
}

bool RangeAllocator::has_room_for(uint32_t size) const {
  return size <= range_.end - top_ || (!gaps_by_size_.empty() && size <= gaps_by_size_.rbegin()->first);
}

void RangeAllocator::add_gap(AddressRange gap) {
  gap_ends_.emplace(gap.begin, gap.end);
  gaps_by_size_.emplace(gap.size(), gap.begin);
}

void RangeAllocator::remove_gap(AddressRange gap) {
  gap_ends_.erase(gap.begin);
  gaps_by_size_.erase({gap.size(), gap.begin});
}

}  // namespace hexart
