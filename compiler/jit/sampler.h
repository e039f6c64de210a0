// Finds out where running threads spend their time. That goes into `stats`, and hands the image's hot methods, which
// count nothing, to the JIT. When no thread runs for long, it shrinks the heap.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "runtime/heap/idle.h"
#include "runtime/threads/futex.h"

namespace hexart {

class Thread;
struct CompiledCode;

// For a thread that has nothing else to do. It attaches itself to the VM once it has work there.
class Sampler {
 public:
  // Sleeps for some milliseconds, then takes a sample.
  void tick();

 private:
  struct Heat {
    uint32_t microseconds = 0;
    uint32_t samples = 0;
    bool is_handed_over = false;
    uint32_t samples_since_retired = 0;
  };

  void account(uintptr_t pc);
  void note_image_code(CompiledCode& code);
  void note_idleness();
  Thread& thread();

  const Instant start_ = monotonic_now();
  uint32_t interval_ = 0;  // What each sample stands for, in microseconds.
  uint32_t idle_ticks_ = 0;
  IdleWatch idle_watch_;
  Thread* thread_ = nullptr;
  std::unordered_map<const CompiledCode*, Heat> heat_;
};

}  // namespace hexart
