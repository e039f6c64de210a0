// Giving memory back to the system while the program is idle.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/threads/futex.h"

namespace hexart {

class Thread;

enum class Shrinking : uint8_t { young, full };

// Collects, and gives back every free page. The heap exists.
void shrink_heap(Thread& self, Shrinking depth);

// Says when to shrink the heap: once a pause in the work has lasted a while, and more deeply if it lasts much longer.
class IdleWatch {
 public:
  struct Reading {
    Instant now;
    int64_t processor_time;  // The process's, in nanoseconds.
    uint32_t collections;
    uint64_t heap_bytes;
  };

  // The caller does what is due before the next reading.
  std::optional<Shrinking> note(const Reading& reading);

 private:
  Reading last_{};
  Instant idle_since_ = 0;
  std::optional<Shrinking> next_;  // Nothing, unless the program itself has collected since the last full shrinking.
  bool has_just_shrunk_ = false;
};

}  // namespace hexart
