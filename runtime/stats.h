// Counters for -Xstats.
#pragma once

#include <atomic>
#include <cstdint>

namespace hexart {

struct Stats {
  using Counter = std::atomic<uint32_t>;

  Counter classes;
  Counter classes_unloaded;
  Counter jit_methods;  // OSR compilations too.
  Counter osr_methods;
  Counter aot_methods;
  Counter jit_microseconds;
  Counter code_bytes;
  Counter freed_code_bytes;
  Counter code_evictions;
  Counter bailouts;
  Counter deoptimizations;
  Counter invalidations;
  Counter collections;  // Full ones too.
  Counter full_collections;
  Counter gc_microseconds;
  Counter gc_pause_max_microseconds;

  // Where Java threads were found running, in microseconds, estimated from a sample every few milliseconds.
  std::atomic<uint64_t> aot_code_time;
  std::atomic<uint64_t> jit_code_time;
  std::atomic<uint64_t> interpreted_time;
  std::atomic<uint64_t> runtime_time;  // Loading, collecting, and the VM's other work.
};

inline Stats stats;

}  // namespace hexart
