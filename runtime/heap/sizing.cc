#include "runtime/heap/sizing.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "runtime/heap/collections.h"

namespace hexart {
namespace {

constexpr uint32_t kFirstEden = 4 * kMiB;
constexpr uint32_t kLargestEden = 256 * kMiB;
constexpr uint32_t kLeastOldGrowth = 24 * kMiB;

// The price of memory: eden takes this many more bytes to save the whole run time, so 4 MiB to save 1%.
constexpr double kBytesPerRunTime = 400.0 * kMiB;

// Zero if the file is missing or says "max".
uint64_t read_number(const char* path) {
  std::FILE* file = std::fopen(path, "re");
  if (file == nullptr) return 0;
  char text[32];
  const uint64_t number = std::fgets(text, sizeof(text), file) != nullptr ? std::strtoull(text, nullptr, 10) : 0;
  std::fclose(file);
  return number;
}

uint32_t largest_eden(uint32_t max_heap) { return std::min(max_heap / 3, kLargestEden); }

}  // namespace

uint64_t default_max_heap() {
  uint64_t memory = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (const uint64_t limit = read_number(path); limit != 0) memory = std::min(memory, limit);
  }
  // A 32-bit process needs the rest of its address space for stacks and libraries.
  constexpr uint64_t kLargestDefault = sizeof(void*) == 8 ? kHeapLimit : 768 * kMiB;
  return std::min(memory / 4, kLargestDefault);
}

SpaceSizes space_sizes_for(uint32_t max_heap) {
  const uint32_t eden = align_up(largest_eden(max_heap), kHugePageSize);
  const uint32_t survivors = align_up(eden / 2, kHugePageSize);
  return {align_up(max_heap + promotion_waste(eden + survivors), kHugePageSize), eden, survivors};
}

uint32_t largest_heap_within(uint64_t wanted, uint32_t room) {
  auto max_heap = static_cast<uint32_t>(std::min<uint64_t>({wanted, room, kHeapLimit - 2 * kLargestEden}));
  while (max_heap > kHugePageSize && space_sizes_for(max_heap).total() > room) max_heap -= kHugePageSize;
  return max_heap & ~(kObjectAlignment - 1);
}

Sizing::Sizing(uint32_t max_heap, uint32_t initial_heap)
    : max_heap_(max_heap),
      least_eden_(std::min(std::max(kFirstEden, initial_heap / 4), largest_eden(max_heap))),
      most_eden_(largest_eden(max_heap)),
      least_old_(initial_heap - std::min(initial_heap, least_eden_)),
      eden_(least_eden_) {
  after_full(0, 0);
}

// An eden of E bytes costs cost/E of the run time, and E/kBytesPerRunTime at the price of memory. The sum is least at
// the geometric mean of the two constants.
void Sizing::after_young(const YoungCollection& collection) {
  const double rate = collection.allocated / static_cast<double>(std::max<int64_t>(collection.mutator_time, 1));
  cost_ += (rate * static_cast<double>(collection.pause) - cost_) / 4;
  const double best = std::sqrt(cost_ * kBytesPerRunTime);
  // Pages that are given back must be faulted in again, so eden is slow to shrink.
  if (best > eden_ || best < eden_ / 3.0) {
    const auto next = static_cast<uint32_t>(std::clamp(best, eden_ / 2.0, eden_ * 2.0));
    eden_ = std::clamp(align_up(next, kHugePageSize), least_eden_, most_eden_);
  }
  ageing_pays_ = collection.aged <= collection.aged_from - collection.aged_from / 4;
}

// When nearly all survivors survive again, only a sample ages, to notice when that changes.
uint32_t Sizing::survivors() const { return ageing_pays_ ? eden_ / 2 : eden_ / 16; }

void Sizing::after_full(uint32_t used_before, uint32_t live) {
  // A program that keeps most of what it promotes is building up its data, and collecting it again soon gains little.
  const bool is_growing =
      live > last_live_ && live - last_live_ > (used_before - std::min(used_before, last_live_)) / 2;
  const uint32_t growth = std::max(kLeastOldGrowth, is_growing ? live : live / 2);
  // Eden needs its share of what is left.
  const uint32_t room = max_heap_ - std::min(live, max_heap_);
  old_ = std::max(least_old_, live + std::min(growth, room - std::min(room / 2, most_eden_)));
  last_live_ = live;
}

}  // namespace hexart
