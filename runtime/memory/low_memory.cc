#include "runtime/memory/low_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <string>

#include "runtime/memory/regions.h"
#include "runtime/object.h"
#include "runtime/tuning.h"

namespace hexart {

uint8_t* card_table = nullptr;

namespace {

// A huge page, so that the heap can use them from its first byte.
constexpr uint32_t kReservationAlignment = 2U << 20;
constexpr uint32_t kMetadataSize = sizeof(void*) == 8 ? 384U << 20 : 128U << 20;
constexpr uint32_t kCardTableSize = 1U << (32 - kCardShift);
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

// Hands out the metadata space in chunks whose sizes are powers of two.
class ChunkSource {
 public:
  bool reserve() {
    const std::lock_guard lock(mutex_);
    if (unused_.end == 0) {
      unused_ = reserve_low_memory(kMetadataSize, kMetadataSize / 8, kMetadataLimit);
      size_ = unused_.size();
    }
    return unused_.end != 0;
  }

  // The last quarter is left for the methods of the classes that exist, which take memory as they run.
  std::pair<uint64_t, uint64_t> usage() {
    const std::lock_guard lock(mutex_);
    return {size_ - unused_.size(), std::min<uint64_t>(size_ - size_ / 4, tuning().max_metadata)};
  }

  AddressRange take(uint32_t size) {
    const std::lock_guard lock(mutex_);
    Ptr<FreeChunk>& list = free_[std::countr_zero(size)];
    if (FreeChunk* chunk = list) {
      list = chunk->next;
      std::memset(static_cast<void*>(chunk), 0, size);
      return {low_address(chunk), low_address(chunk) + size};
    }
    if (size > unused_.size()) run_out();
    unused_.begin += size;
    return {unused_.begin - size, unused_.begin};
  }

  void give_back(AddressRange chunk) {
    const std::lock_guard lock(mutex_);
    Ptr<FreeChunk>& list = free_[std::countr_zero(chunk.size())];
    list = new (at_address<void>(chunk.begin)) FreeChunk{list};
  }

  [[noreturn]] static void run_out() {
    std::fputs("hexart: out of memory for class metadata\n", stderr);
    _exit(1);
  }

 private:
  struct FreeChunk {
    Ptr<FreeChunk> next;
  };

  std::mutex mutex_;
  AddressRange unused_;
  uint32_t size_ = 0;
  std::array<Ptr<FreeChunk>, 32> free_{};
};

constinit ChunkSource chunk_source;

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
  return card_table != nullptr && chunk_source.reserve();
}

std::pair<uint64_t, uint64_t> metadata_usage() { return chunk_source.usage(); }

Arena::Arena(Region region) {
  if (is_building_image()) region_ = region;
}

Arena::~Arena() {
  for (const AddressRange chunk : chunks_) chunk_source.give_back(chunk);
}

void* Arena::allocate(size_t bytes, size_t alignment) {
  if (region_) return allocate_in_region(*region_, bytes, alignment);
  if (bytes > kMetadataSize) ChunkSource::run_out();
  const std::lock_guard lock(mutex_);
  uint32_t begin = align_up(free_.begin, alignment);
  if (free_.end == 0 || begin + bytes > free_.end) {
    // Most loaders define a class or two, so an arena starts small.
    const uint32_t growth = std::min(kLargestGrowth, kSmallestChunk << std::min<size_t>(chunks_.size(), 8));
    const AddressRange chunk = chunk_source.take(std::max(growth, std::bit_ceil(static_cast<uint32_t>(bytes))));
    chunks_.push_back(chunk);
    if (chunk.size() - bytes < free_.size()) return at_address<void>(chunk.begin);
    free_ = chunk;
    begin = chunk.begin;
  }
  free_.begin = begin + bytes;
  return at_address<void>(begin);
}

}  // namespace hexart
