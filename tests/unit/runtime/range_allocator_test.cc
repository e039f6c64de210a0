#include "runtime/memory/range_allocator.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <random>

namespace hexart {
namespace {

constexpr AddressRange kRange{0x1000, 0x3000};

TEST_CASE("a range allocator takes the smallest gap that fits") {
  RangeAllocator ranges(kRange);
  const uint32_t large = ranges.take(64);
  ranges.take(8);
  const uint32_t small = ranges.take(32);
  const uint32_t last = ranges.take(8);
  ranges.give_back({large, large + 64});
  ranges.give_back({small, small + 32});
  CHECK(ranges.take(24) == small);
  CHECK(ranges.take(65) == last + 8);
  CHECK(ranges.take(64) == large);
  CHECK(ranges.take(kRange.size()) == 0);
}

TEST_CASE("a range allocator never gives an address twice, and joins all that comes back") {
  RangeAllocator ranges(kRange);
  std::mt19937 random(1);
  std::vector<AddressRange> taken;
  const auto give_back_one = [&] {
    std::swap(taken[random() % taken.size()], taken.back());
    ranges.give_back(taken.back());
    taken.pop_back();
  };
  for (int step = 0; step < 5000; ++step) {
    const uint32_t size = 1 + random() % 200;
    while (!ranges.has_room_for(size)) give_back_one();
    const uint32_t begin = ranges.take(size);
    const auto overlaps = [&](AddressRange other) { return begin < other.end && other.begin < begin + size; };
    REQUIRE((begin >= kRange.begin && begin + size <= kRange.end && std::ranges::none_of(taken, overlaps)));
    taken.push_back({begin, begin + size});
  }
  while (!taken.empty()) give_back_one();
  CHECK(ranges.used() == 0);
  CHECK(ranges.take(kRange.size()) == kRange.begin);
}

}  // namespace
}  // namespace hexart
