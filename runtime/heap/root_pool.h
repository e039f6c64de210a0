// Reference slots outside the heap.
#pragma once

#include <mutex>
#include <vector>

#include "libdexfile/base/function_ref.h"
#include "runtime/memory/low_memory.h"

namespace hexart {

using RootVisitor = FunctionRef<void(Root&)>;

// Hands out slots below 2 GiB, which every collection visits, so that storing in one needs no barrier. Thread-safe,
// and never reaches a safepoint. Only a thread in managed state may read or write a slot.
class RootPool {
 public:
  enum class Strength {
    strong,
    weak,  // Cleared when the object dies, after finalization has had its chance.
  };

  explicit RootPool(Strength strength);
  // Strong slots that an image holds.
  explicit RootPool(Region region);
  RootPool(const RootPool&) = delete;
  RootPool& operator=(const RootPool&) = delete;
  ~RootPool();

  Root* add(Object* object);
  // Consecutive null slots, which are never removed.
  Root* add_run(uint32_t count);
  void remove(Root* root);

  // For the collector: these visit the slots that hold an address of at least `lowest`.
  void visit(RootVisitor visit, uint32_t lowest = 1);
  static void visit_all(Strength strength, RootVisitor visit, uint32_t lowest = 1);

 private:
  void enlist();

  Strength strength_;
  size_t position_ = 0;  // In the list of all pools of that strength.
  std::mutex mutex_;
  Arena arena_;
  std::vector<Slice<Root>> chunks_;
  std::vector<Root*> free_;
  uint32_t unused_in_last_chunk_ = 0;
};

// For what the VM itself holds until it ends, and no image may.
RootPool& process_roots();

}  // namespace hexart
