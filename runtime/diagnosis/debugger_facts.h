// What a debugger needs that no other global holds.
#pragma once

#include "runtime/memory/low_memory.h"

namespace hexart {

struct CodeCacheIndex {
  AddressRange executable;
  const void* owners = nullptr;  // Of each granule.
};
inline constinit CodeCacheIndex code_cache_index{};

}  // namespace hexart
