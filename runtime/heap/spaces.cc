#include "runtime/heap/spaces.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "libdexfile/base/check.h"
#include "runtime/activity.h"

namespace hexart {
namespace {

// A multiple of the page size of every ISA.
constexpr uint32_t kPageGrain = 64 * kKiB;
constexpr uint32_t kSmallPagesPrefix = 8 * kMiB;
// How much of its range a poisoned eden wanders through.
constexpr uint32_t kPoisonedEden = 32 * kMiB;

AddressRange range_of(uint32_t begin, uint32_t size) { return {begin, begin + size}; }

// qemu-user refuses an empty range.
void protect(uint32_t begin, uint32_t end, int access) {
  if (begin == end) return;
  HEXART_CHECK(mprotect(at_address<void>(begin), align_up(end, kPageGrain) - begin, access) == 0);
}

// Huge pages pay once a space outgrows the reach of the TLB. Before that they add to resident memory, and in a virtual
// machine the first touch of one can take milliseconds. A kernel that lacks them refuses, which is no loss.
void advise_pages(const Space& space) {
  const uint32_t small = std::min(kSmallPagesPrefix, space.reserved.size());
  madvise(at_address<void>(space.begin), small, MADV_NOHUGEPAGE);
  madvise(at_address<void>(space.begin + small), space.reserved.size() - small, MADV_HUGEPAGE);
}

}  // namespace

Mapping::Mapping(size_t size)
    : memory_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)),
      size_(size) {
  if (memory_ == MAP_FAILED) fatal("there is no address space left for the collector's tables");
}

Mapping::~Mapping() { munmap(memory_, size_); }

void Mapping::use_huge_pages(size_t bytes) {
  if (bytes >= kHugePageSize) madvise(memory_, bytes & ~size_t{kHugePageSize - 1}, MADV_HUGEPAGE);
}

AddressRange Space::claim_below(uint32_t end, uint32_t least, uint32_t wanted) {
  uint32_t seen = __atomic_load_n(&top, __ATOMIC_RELAXED);
  uint32_t size = 0;
  do {
    if (seen > end || end - seen < least) return {};
    size = std::min(wanted, end - seen);
  } while (!__atomic_compare_exchange_n(&top, &seen, seen + size, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return range_of(seen, size);
}

bool Space::give_back(AddressRange tail) {
  return __atomic_compare_exchange_n(&top, &tail.end, tail.begin, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

void Space::zero(AddressRange claimed) const {
  if (claimed.begin >= touched) return;
  std::memset(at_address<void>(claimed.begin), 0, std::min(claimed.end, touched) - claimed.begin);
}

void Space::prefault(AddressRange claimed) const {
  if (claimed.end <= touched) return;
  const ActivityScope activity(Activity::heap_growth);
  static const auto page_size = static_cast<uint32_t>(getpagesize());
  const uint32_t first = align_up(claimed.begin, page_size);
  if (first + page_size < claimed.end) madvise(at_address<void>(first), claimed.end - first, MADV_POPULATE_WRITE);
}

void Space::truncate(uint32_t new_top) {
  touched = std::max(touched, top);
  top = new_top;
}

void Space::release_pages_above(uint32_t address) {
  const uint32_t first = align_up(std::max(address, top), kHugePageSize);
  if (first >= touched) return;
  if (madvise(at_address<void>(first), align_up(touched, kHugePageSize) - first, MADV_DONTNEED) == 0) touched = first;
}

Spaces::Spaces(uint32_t base, const SpaceSizes& sizes, bool poison)
    : old(range_of(base, sizes.old)),
      eden(range_of(old.reserved.end + sizes.survivors, sizes.eden)),
      survivors_{Space(range_of(old.reserved.end, sizes.survivors)),
                 Space(range_of(eden.reserved.end, sizes.survivors))},
      object_starts_(sizes.old / kCardSize * sizeof(uint32_t)),
      poison_(poison) {
  if (poison) return;
  for (const Space* space : {&old, &survivors_[0], &eden, &survivors_[1]}) advise_pages(*space);
}

AddressRange Spaces::condemned() const {
  return {std::min(eden.reserved.begin, survivors().begin), std::max(eden.reserved.end, survivors().reserved.end)};
}

void Spaces::open(Space& space, uint32_t capacity) const {
  space.limit = space.begin + std::min(capacity & ~(kObjectAlignment - 1), space.reserved.end - space.begin);
  if (poison_) protect(space.begin, space.limit, PROT_READ | PROT_WRITE);
}

void Spaces::vacate(Space& space) const {
  space.truncate(space.begin);
  if (poison_) protect(space.begin, space.limit, PROT_NONE);
}

Space& Spaces::open_next_survivors(uint32_t capacity) {
  Space& next = survivors_[occupied_ ^ 1];
  open(next, capacity);
  return next;
}

void Spaces::vacate_young() {
  Space& vacated = survivors_[occupied_];
  occupied_ ^= 1;
  vacate(vacated);
  vacate(eden);
  recent_survivors_ = std::max({survivors().used(), recent_survivors_ - recent_survivors_ / 8, kHugePageSize});
  vacated.release_pages_above(vacated.begin + recent_survivors_);
}

void Spaces::open_eden(uint32_t capacity) {
  if (poison_) {
    // Eden moves on through its range, so that stale addresses stay out of use for as long as they can.
    const uint32_t next = align_up(eden.limit, kPageGrain);
    const uint32_t end = eden.reserved.begin + std::min(eden.reserved.size(), kPoisonedEden);
    eden.begin = next + capacity <= end ? next : eden.reserved.begin;
    eden.top = eden.begin;
  }
  open(eden, capacity);
  if (!poison_) eden.release_pages_above(eden.limit);
}

void Spaces::release_free_pages() {
  for (Space* space : {&old, &survivors_[0], &eden, &survivors_[1]}) space->release_pages_above(space->begin);
}

void Spaces::truncate_old(uint32_t new_top) {
  std::memset(card_table + (old.begin >> kCardShift), 0, align_up(old.used(), kCardSize) >> kCardShift);
  if (poison_ && new_top < old.top) std::fill(at_address<uint32_t>(new_top), at_address<uint32_t>(old.top), kPoison);
  old.truncate(new_top);
}

}  // namespace hexart
