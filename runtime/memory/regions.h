// The fixed address ranges of an image. An image is a copy of these, and is mapped back with no relocation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "libdexfile/base/result.h"
#include "runtime/memory/low_memory.h"

namespace hexart {

// Split by how a launch uses them, so that few pages get dirty.
enum class Region : uint8_t {
  records,  // Classes and their members.
  tables,   // Method states, resolution caches, interface tables, profiles: written now and then.
  statics,  // Class states and primitive static fields: written by most class initializers.
  roots,    // Every word is a root slot.
  heap,     // Objects, which never move or die.
  sources,  // Class files and dex files. Read-only.
  code,     // Stubs and compiled methods. Read-only and executable.
  maps,     // Symbols, stack maps, and the tables that find them. Read-only.
};
constexpr size_t kRegionCount = 8;
// Linux puts an ARM32 executable at 4 MiB and its `brk` area after it, with up to 40 MiB of random gaps.
constexpr uint32_t kImageBegin = 0x0400'0000;
constexpr uint32_t kImageEnd = 0x2000'0000;

const char* name_of(Region region);
AddressRange reserved_range(Region region);

// The filled part of each region; all empty without an image.
extern std::array<AddressRange, kRegionCount> used_ranges;
inline AddressRange& used_range(Region region) { return used_ranges[static_cast<size_t>(region)]; }

// An object there never moves.
inline bool is_in_image(const void* address) { return low_address(address) - kImageBegin < kImageEnd - kImageBegin; }

// Makes every region writable. From then on, an `Arena` that names a region allocates there.
Checked<> begin_building_image();
bool is_building_image();
// Zeroed. Thread-safe, though only one thread at a time keeps an image reproducible. Ends the process with a message if
// the region is full.
void* allocate_in_region(Region region, size_t bytes, size_t alignment = 8);

}  // namespace hexart
