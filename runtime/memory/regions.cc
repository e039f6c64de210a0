#include "runtime/memory/regions.h"

#include <fmt/core.h>
#include <unistd.h>

#include <mutex>

namespace hexart {
namespace {

struct RegionShape {
  const char* name;
  uint32_t mebibytes;
};
constexpr std::array<RegionShape, kRegionCount> kShapes = {{
    {"records", 32},
    {"tables", 72},
    {"statics", 4},
    {"roots", 4},
    {"heap", 16},
    {"sources", 136},
    {"code", 112},
    {"maps", 72},
}};

constinit bool is_building = false;
constinit std::mutex allocation_mutex;

}  // namespace

std::array<AddressRange, kRegionCount> used_ranges;

const char* name_of(Region region) { return kShapes[static_cast<size_t>(region)].name; }

AddressRange reserved_range(Region region) {
  AddressRange range{0, kImageBegin};
  for (size_t i = 0; i <= static_cast<size_t>(region); ++i)
    range = {range.end, range.end + (kShapes[i].mebibytes << 20)};
  return range;
}

Checked<> begin_building_image() {
  if (!map_zeroed_at({kImageBegin, kImageEnd})) return Error{"the addresses that an image needs are taken"};
  for (size_t i = 0; i < kRegionCount; ++i) {
    const uint32_t begin = reserved_range(static_cast<Region>(i)).begin;
    used_ranges[i] = {begin, begin};
  }
  is_building = true;
  return {};
}

bool is_building_image() { return is_building; }

void* allocate_in_region(Region region, size_t bytes, size_t alignment) {
  const std::lock_guard lock(allocation_mutex);
  const AddressRange reserved = reserved_range(region);
  const uint32_t begin = align_up(used_range(region).end, alignment);
  if (bytes > reserved.end - begin) {
    fmt::print(stderr, "hexart: the program is too large for an image: its {} would pass {} MiB\n", name_of(region),
               reserved.size() >> 20);
    _exit(1);
  }
  used_range(region).end = begin + bytes;
  return at_address<void>(begin);
}

}  // namespace hexart
