// A place where a compiled frame can be stopped, decoded once for all the stack walks that pass it.
#pragma once

#include "runtime/code/compiled_code.h"
#include "runtime/execution/frame.h"

namespace hexart {

struct Safepoint {
  uint32_t pc;
  uint32_t frame_size;
  Ptr<const Safepoint> next;  // In the same bucket.
  Ptr<CompiledCode> code;
  Slice<JavaFrame> methods;  // The inline chain, innermost first.
  StackMap map;
};

namespace safepoint_detail {

// Chains that only grow, except while the world is stopped.
constexpr uint32_t kBucketBits = 13;
extern Ptr<const Safepoint> buckets[1U << kBucketBits];

inline Ptr<const Safepoint>& bucket_of(uint32_t pc) { return buckets[pc * 0x9e3779b1U >> (32 - kBucketBits)]; }
const Safepoint& decode(uint32_t pc);

}  // namespace safepoint_detail

// `pc` is a return address in a method's code.
inline const Safepoint& safepoint_at(uint32_t pc) {
  const Safepoint* known = safepoint_detail::bucket_of(pc).load_acquire();
  while (known != nullptr && known->pc != pc) known = known->next;
  return known != nullptr ? *known : safepoint_detail::decode(pc);
}

// For the JIT's code that is about to be freed. The world is stopped.
void forget_safepoints(FunctionRef<bool(const CompiledCode*)> is_doomed);

}  // namespace hexart
