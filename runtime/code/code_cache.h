// The executable memory that holds the JIT's code.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "libdexfile/base/result.h"
#include "runtime/ptr.h"

namespace hexart {

struct CompiledCode;

// Each piece of code starts a granule, and a table names the owner of each granule.
constexpr uint32_t kCodeGranule = 64;
// The spare byte keeps the return address of a call at the very end inside the code.
constexpr uint32_t space_for_code(size_t size) { return align_up(static_cast<uint32_t>(size) + 1, kCodeGranule); }

// Reserves the cache. Its memory is mapped twice, so that no address is both writable and executable. `perf`
// applies a map of names only to anonymous memory.
Checked<> initialize_code_cache(uint32_t capacity, bool anonymous = false);

// Gives the address of the copy, or zero if the cache is full.
uint32_t copy_to_code_cache(std::span<const uint8_t> bytes);
bool code_cache_has_room_for(size_t size);
// The bytes in use, and its size.
std::pair<uint64_t, uint64_t> code_cache_usage();

// Makes `find_code` answer for code that was copied to the cache.
void claim_code_space(CompiledCode& code);
// The world is stopped, and no frame is in any of this code.
void free_code_space(std::span<CompiledCode* const> freed);

// Null if `pc` lies in no method's code. Safe to call in a signal handler. The JIT's code may be freed at any safepoint
// unless a frame is in it.
CompiledCode* find_code(uintptr_t pc);

}  // namespace hexart
