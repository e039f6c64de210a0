// Counters for -Xstats.
#pragma once

#include <atomic>
#include <cstdint>

namespace hexart {

struct Stats {
  using Counter = std::atomic<uint32_t>;

  Counter classes;
  Counter jit_methods;  // OSR compilations too.
  Counter osr_methods;
  Counter aot_methods;
  Counter jit_microseconds;
  Counter code_bytes;
  Counter bailouts;
  Counter deoptimizations;
  Counter invalidations;
  Counter collections;  // Full ones too.
  Counter full_collections;
  Counter gc_microseconds;
  Counter gc_pause_max_microseconds;
};

inline Stats stats;

}  // namespace hexart
