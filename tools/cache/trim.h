// The cache's size, and the bound on it.
#pragma once

#include <cstdint>
#include <string>

#include "tools/cache/cache.h"

namespace hexart {

// HEXART_CACHE_LIMIT, else 1 GiB.
Checked<uint64_t> cache_limit();

// Bytes on the disk.
struct Usage {
  uint64_t images = 0;
  uint64_t rest = 0;  // Profiles, above all.

  uint64_t total() const { return images + rest; }
};
Usage usage_of(const CacheFolder& folder);
Usage usage_of(const Cache& cache);

// Removes what killed processes left unfinished. Then, until the cache fits, images, and only after them the programs'
// profiles; of each, first those that have gone unused longest. It touches nothing that hexart did not make.
Checked<> trim_cache(const Cache& cache, uint64_t limit);
Checked<> clear_cache(const Cache& cache);
Checked<> forget_program(const CacheFolder& program);

}  // namespace hexart
