#include "runtime/heap/sizing.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "runtime/heap/collections.h"
#include "runtime/heap/overdraft.h"
#include "runtime/threads/control_group.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

// As on HotSpot, a small machine gives up to half of its memory to reach this.
constexpr uint32_t kModestHeap = 128 * kMiB;

constexpr uint32_t kFirstEden = 4 * kMiB;
constexpr uint32_t kLargestEden = 256 * kMiB;
constexpr uint32_t kLeastOldGrowth = 24 * kMiB;

// Eden makes room for this many of the large objects that a program keeps asking for.
constexpr uint32_t kRequestsPerEden = 4;

// The price of memory: a space takes this many more bytes to save the whole run time, so 4 MiB to save 1%.
constexpr double kBytesPerRunTime = 400.0 * kMiB;

// An eden larger than this no longer stays in the cache. That slows the program, so its bytes cost several times more.
constexpr double kCachedEden = 24.0 * kMiB;
constexpr double kUncachedPrice = 6;

// Fresh pages take time too, which a short run never wins back. So eden grows only by as much as could have been
// committed in the time that its smallness has cost so far.
constexpr double kNanosecondsPerFreshByte = 1;

// The bytes that a program would allocate during a pause. Collecting after every N bytes takes cost/N of its time.
double cost_of(double pause, uint32_t bytes, int64_t time) {
  return pause * bytes / static_cast<double>(std::max<int64_t>(time, 1));
}

// The N for which cost/N + N/kBytesPerRunTime is least.
double best_size(double cost) { return std::sqrt(cost * kBytesPerRunTime); }

double best_eden(double cost) {
  return std::max(std::min(best_size(cost), kCachedEden), best_size(cost / kUncachedPrice));
}

uint32_t largest_eden(uint32_t max_heap) { return std::min(max_heap / 3, kLargestEden); }

}  // namespace

uint64_t default_max_heap() {
  const uint64_t physical = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const uint64_t memory =
      tuning().machine_memory != 0 ? tuning().machine_memory : std::min(physical, control_group_limits().memory);
  const auto share = static_cast<uint64_t>(static_cast<double>(memory) * tuning().heap_percentage / 100);
  // A 32-bit process needs the rest of its address space for stacks and libraries. On MIPS it has only 2 GiB.
#if defined(__mips__) && !defined(__mips64)
  constexpr uint64_t kLargestDefault = 384 * kMiB;
#else
  constexpr uint64_t kLargestDefault = sizeof(void*) == 8 ? kHeapLimit : 768 * kMiB;
#endif
  return std::min(std::max(share, std::min<uint64_t>(memory / 2, kModestHeap)), kLargestDefault);
}

SpaceSizes space_sizes_for(uint32_t max_heap) {
  const uint32_t eden = align_up(largest_eden(max_heap), kHugePageSize);
  const uint32_t survivors = align_up(eden / 2, kHugePageSize);
  return {align_up(max_heap + HeapOverdraft::kSize + promotion_waste(eden + survivors), kHugePageSize), eden,
          survivors};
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
  after_full({}, 0, 0);
}

void Sizing::set_eden(uint32_t size) { eden_ = std::clamp(align_up(size, kHugePageSize), least_eden_, most_eden_); }

void Sizing::after_young(const Collection& collection, const YoungBytes& bytes, double copying_share) {
  time_since_full_ += collection.mutator_time + collection.pause;
  ageing_pays_ = bytes.aged <= bytes.aged_from - bytes.aged_from / 4;

  // No size of eden saves copying data that is there to stay. What survived twice is a sample of that.
  const double lasting = is_growing_ ? std::min(1.0, (bytes.aged + 1.0) / (bytes.aged_from + 1.0)) : 0;
  const double avoidable = static_cast<double>(collection.pause) * (1 - copying_share * lasting);
  avoidable_time_ += avoidable;
  const double cost = cost_of(avoidable, bytes.allocated, collection.mutator_time);
  // The ceiling lets one long pause be forgotten soon.
  const double ceiling = 3.0 * eden_;
  young_cost_ += (std::min(cost, ceiling * ceiling / kBytesPerRunTime * (ceiling > kCachedEden ? kUncachedPrice : 1)) -
                  young_cost_) /
                 3;
  const double affordable =
      std::max<double>(eden_, least_eden_ + avoidable_time_ / kNanosecondsPerFreshByte - kHugePageSize);
  const double best =
      std::max(std::min(best_eden(young_cost_), affordable), 1.0 * kRequestsPerEden * collection.request);
  // Pages that are given back must be faulted in again, so eden is slow to shrink.
  if (best > eden_ || best < eden_ / 3.0) set_eden(static_cast<uint32_t>(std::clamp(best, eden_ / 2.0, eden_ * 2.0)));
}

// When nearly all survivors survive again, only a sample ages, to notice when that changes.
uint32_t Sizing::survivors() const { return ageing_pays_ ? eden_ / 2 : eden_ / 16; }

void Sizing::after_full(const Collection& collection, uint32_t used, uint32_t live) {
  const uint32_t added = used - std::min(used, last_live_);
  is_growing_ = live >= last_live_ + added / 2;
  last_live_ = live;

  if (is_large(collection.request, eden_)) {
    // Large objects that die soon are better off young.
    if (!is_growing_ && collection.request <= most_eden_ / kRequestsPerEden) {
      set_eden(kRequestsPerEden * collection.request);
    } else if (collection.request <= max_heap_ - std::min(live, max_heap_)) {
      live += collection.request;
    }
  }

  // While a program is building up its data, collecting it again soon gains little.
  double growth = live;
  if (!is_growing_) {
    const double best =
        best_size(cost_of(static_cast<double>(collection.pause), added, time_since_full_ + collection.mutator_time));
    growth = std::clamp(best, live / 2.0, 2.0 * std::max(live, kLeastOldGrowth));
  }
  time_since_full_ = 0;
  // Eden needs its share of what is left.
  const uint32_t room = max_heap_ - std::min(live, max_heap_);
  const double most = room - std::min(room / 2, most_eden_);
  old_ = std::max(least_old_, live + static_cast<uint32_t>(std::min(std::max<double>(growth, kLeastOldGrowth), most)));
}

}  // namespace hexart
