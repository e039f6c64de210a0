#include "runtime/memory/low_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <string>

#include "runtime/memory/range_allocator.h"
#include "runtime/memory/regions.h"
#include "runtime/object.h"
#include "runtime/options.h"
#include "runtime/tuning.h"

namespace hexart {

uint8_t* card_table = nullptr;

namespace {

// A huge page, so that the heap can use them from its first byte.
constexpr uint32_t kReservationAlignment = 2U << 20;
constexpr uint32_t kMetadataSize = sizeof(void*) == 8 ? 384U << 20 : 128U << 20;
constexpr uint32_t kCardTableSize = 1U << (32 - kCardShift);
constexpr uint32_t kMetadataGranule = 16;
constexpr uint32_t kSmallestChunk = 512;
constexpr uint32_t kLargestGrowth = 64U << 10;

std::vector<AddressRange> unmapped_ranges(uint32_t limit) {
  std::string maps;
  const int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(file, buffer.data(), buffer.size())) > 0;) maps.append(buffer.data(), count);
  close(file);

  std::vector<AddressRange> gaps;
  uint64_t free_from = kImageEnd;
  const auto end_gap = [&](uint64_t at) {
    const uint64_t begin = (free_from + kReservationAlignment - 1) & -uint64_t{kReservationAlignment};
    const uint64_t end = std::min<uint64_t>(at, limit) & -uint64_t{kReservationAlignment};
    if (begin < end) gaps.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(end)});
  };
  for (size_t line = 0; line < maps.size() && free_from < limit; line = maps.find('\n', line) + 1) {
    uint64_t begin = 0;
    uint64_t end = 0;
    const char* dash = std::from_chars(&maps[line], maps.data() + maps.size(), begin, 16).ptr;
    std::from_chars(dash + 1, maps.data() + maps.size(), end, 16);
    end_gap(begin);
    free_from = std::max(free_from, end);
  }
  if (free_from < limit) end_gap(limit);
  return gaps;
}

struct MetadataSpace {
  std::mutex mutex;
  std::optional<RangeAllocator> ranges;
  uint32_t touched = 0;  // Memory from here on has never been written.
};

// Never destroyed, since daemon threads outlive `main`.
MetadataSpace& metadata() {
  static auto* const instance = new MetadataSpace;
  return *instance;
}

bool reserve_metadata() {
  MetadataSpace& space = metadata();
  const std::lock_guard lock(space.mutex);
  if (space.ranges) return true;
  const AddressRange range = reserve_low_memory(kMetadataSize, kMetadataSize / 8, kMetadataLimit);
  if (range.size() != 0) space.ranges.emplace(range);
  return space.ranges.has_value();
}

[[noreturn]] void run_out_of_metadata() {
  std::fputs("hexart: out of memory for class metadata\n", stderr);
  _exit(1);
}

uint32_t metadata_size_for(size_t bytes) {
  if (bytes > kMetadataSize) run_out_of_metadata();
  return align_up(std::max<uint32_t>(bytes, 1), kMetadataGranule);
}

}  // namespace

bool map_zeroed_at(AddressRange range) {
  void* wanted = at_address<void>(range.begin);
  void* got = mmap(wanted, range.size(), PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  // qemu-user takes the address as a hint.
  if (got != wanted && got != MAP_FAILED) munmap(got, range.size());
  return got == wanted;
}

AddressRange reserve_low_memory(uint32_t wanted, uint32_t least, uint32_t limit) {
  static constinit std::mutex mutex;
  static uint32_t next = kImageEnd;
  const std::lock_guard lock(mutex);
  const auto claim = [](AddressRange range) {
    if (!map_zeroed_at(range)) return AddressRange{};
    next = align_up(range.end, kReservationAlignment);
    return range;
  };

  // In a 64-bit process the low addresses are nearly always free, and reading the map is slow.
  if (next != 0 && next < limit && wanted <= limit - next) {
    if (const AddressRange range = claim({next, next + wanted}); range.size() != 0) return range;
  }
  std::vector<AddressRange> gaps = unmapped_ranges(limit);
  for (const AddressRange gap : gaps) {
    if (gap.size() < wanted) continue;
    if (const AddressRange range = claim({gap.begin, gap.begin + wanted}); range.size() != 0) return range;
  }
  // The map does not say where a process's addresses end, so the last gap may be smaller than it looks.
  while (!gaps.empty()) {
    AddressRange& largest = *std::ranges::max_element(gaps, {}, &AddressRange::size);
    const uint32_t size = std::min(largest.size(), wanted);
    if (size < least || size == 0) break;
    if (const AddressRange range = claim({largest.begin, largest.begin + size}); range.size() != 0) return range;
    largest.end = largest.begin + ((size - size / 8 - 1) & -kReservationAlignment);
  }
  return {};
}

bool initialize_low_memory() {
  if (card_table == nullptr) {
    card_table = at_address<uint8_t>(reserve_low_memory(kCardTableSize, kCardTableSize, kMetadataLimit).begin);
  }
  return card_table != nullptr && reserve_metadata();
}

// The last quarter is left for the methods of the classes that exist, which take memory as they run.
std::pair<uint64_t, uint64_t> metadata_usage() {
  MetadataSpace& space = metadata();
  const std::lock_guard lock(space.mutex);
  const uint32_t size = space.ranges->capacity();
  return {space.ranges->used(), std::min<uint64_t>(size - size / 4, tuning().max_metadata)};
}

void* allocate_metadata(size_t bytes) {
  const uint32_t size = metadata_size_for(bytes);
  MetadataSpace& space = metadata();
  const std::lock_guard lock(space.mutex);
  const uint32_t begin = space.ranges ? space.ranges->take(size) : 0;
  if (begin == 0) run_out_of_metadata();
  if (begin < space.touched) std::memset(at_address<void>(begin), 0, std::min(size, space.touched - begin));
  space.touched = std::max(space.touched, begin + size);
  return at_address<void>(begin);
}

void free_metadata(const void* memory, size_t bytes) {
  const AddressRange range{low_address(memory), low_address(memory) + metadata_size_for(bytes)};
  if (options().gc_stress) std::fill(at_address<uint32_t>(range.begin), at_address<uint32_t>(range.end), kPoison);
  const std::lock_guard lock(metadata().mutex);
  metadata().ranges->give_back(range);
}

void release_free_metadata() {
  MetadataSpace& space = metadata();
  const std::lock_guard lock(space.mutex);
  const auto page_size = static_cast<uint32_t>(getpagesize());
  space.ranges->for_each_free_range([&](AddressRange free) {
    const uint32_t begin = align_up(free.begin, page_size);
    const uint32_t end = std::min(free.end, space.touched) & -page_size;
    if (begin < end) madvise(at_address<void>(begin), end - begin, MADV_DONTNEED);
  });
}

Arena::Arena(Region region) {
  if (is_building_image()) region_ = region;
}

Arena::~Arena() {
  for (const AddressRange chunk : chunks_) {
    if (total_ != nullptr) *total_ -= chunk.size();
    free_metadata(at_address<void>(chunk.begin), chunk.size());
  }
}

void Arena::count_in(std::atomic<size_t>& total) {
  total_ = &total;
  for (const AddressRange chunk : chunks_) total += chunk.size();
}

void* Arena::allocate(size_t bytes, size_t alignment) {
  if (region_) return allocate_in_region(*region_, bytes, alignment);
  if (bytes > kMetadataSize) run_out_of_metadata();
  const std::lock_guard lock(mutex_);
  uint32_t begin = align_up(free_.begin, alignment);
  if (free_.end == 0 || begin + bytes > free_.end) {
    // Most loaders define a class or two, so an arena starts small.
    const uint32_t growth = std::min(kLargestGrowth, kSmallestChunk << std::min<size_t>(chunks_.size(), 8));
    const uint32_t size = std::max(growth, metadata_size_for(bytes + alignment));
    const uint32_t start = low_address(allocate_metadata(size));
    const AddressRange chunk = chunks_.emplace_back(AddressRange{start, start + size});
    if (total_ != nullptr) *total_ += size;
    begin = align_up(start, alignment);
    if (size - bytes < free_.size()) return at_address<void>(begin);
    free_ = chunk;
  }
  free_.begin = begin + bytes;
  return at_address<void>(begin);
}

}  // namespace hexart
