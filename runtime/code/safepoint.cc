#include "runtime/code/safepoint.h"

#include <fmt/core.h>

#include "libdexfile/base/check.h"
#include "runtime/memory/low_memory.h"

namespace hexart::safepoint_detail {

Ptr<const Safepoint> buckets[1U << kBucketBits];

const Safepoint& decode(uint32_t pc) {
  CompiledCode* code = find_code(pc);
  if (code == nullptr) fatal(fmt::format("a compiled frame returns to {:#x}, where there is no code", pc));
  const std::optional<StackMap> map = code->stack_maps().find(pc - code->start);
  if (!map) fatal(fmt::format("no stack map at offset {:#x} of {}", pc - code->start, describe(code->method)));

  uint32_t depth = 0;
  for (InlineChain chain = map->inline_chain(); chain.next();) ++depth;
  static auto* const arena = new Arena;
  const Slice<JavaFrame> methods = arena->make_slice<JavaFrame>(depth);
  JavaFrame* next = methods.begin();
  for (InlineChain chain = map->inline_chain(); const std::optional<InlineSite> site = chain.next();) {
    *next++ = {at_address<Method>(site->method), site->dex_pc};
  }

  auto* safepoint = arena->make<Safepoint>(pc, code->frame_size, nullptr, code, methods, *map);
  Ptr<const Safepoint>& bucket = bucket_of(pc);
  do {
    safepoint->next = bucket.load_acquire();
  } while (bucket.compare_exchange(safepoint->next, safepoint) != safepoint->next);
  return *safepoint;
}

}  // namespace hexart::safepoint_detail
