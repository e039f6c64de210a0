// Allocation for work that cannot be left half done.
#pragma once

#include <cstdint>
#include <utility>

namespace hexart {

// While one lives, the calling thread may take the heap this far past its limit. The program's next allocation then
// fails instead, at a place where it can handle the error.
class HeapOverdraft {
 public:
  static constexpr uint32_t kSize = 32U << 20;

  HeapOverdraft() : was_open_(std::exchange(is_open_, true)) {}
  HeapOverdraft(const HeapOverdraft&) = delete;
  HeapOverdraft& operator=(const HeapOverdraft&) = delete;
  ~HeapOverdraft() { is_open_ = was_open_; }

  static bool is_open() { return is_open_; }

 private:
  static inline thread_local bool is_open_ = false;
  bool was_open_;
};

}  // namespace hexart
