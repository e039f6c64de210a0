#include "runtime/code/safepoint.h"

#include <fmt/core.h>

#include "libdexfile/base/check.h"
#include "runtime/memory/low_memory.h"
#include "runtime/memory/regions.h"

namespace hexart {
namespace {

size_t size_with_methods(uint32_t count) { return sizeof(Safepoint) + count * sizeof(JavaFrame); }

}  // namespace

namespace safepoint_detail {

Ptr<const Safepoint> buckets[1U << kBucketBits];

const Safepoint& decode(uint32_t pc) {
  CompiledCode* code = find_code(pc);
  if (code == nullptr) fatal(fmt::format("a compiled frame returns to {:#x}, where there is no code", pc));
  const std::optional<StackMap> map = code->stack_maps().find(pc - code->start);
  if (!map) fatal(fmt::format("no stack map at offset {:#x} of {}", pc - code->start, describe(code->method)));

  uint32_t depth = 0;
  for (InlineChain chain = map->inline_chain(); chain.next();) ++depth;
  auto* safepoint = static_cast<Safepoint*>(allocate_metadata(size_with_methods(depth)));
  const Slice<JavaFrame> methods{reinterpret_cast<JavaFrame*>(safepoint + 1), depth};
  JavaFrame* next = methods.begin();
  for (InlineChain chain = map->inline_chain(); const std::optional<InlineSite> site = chain.next();) {
    *next++ = {at_address<Method>(site->method), site->dex_pc};
  }

  new (safepoint) Safepoint{pc, code->frame_size, nullptr, code, methods, *map};
  Ptr<const Safepoint>& bucket = bucket_of(pc);
  do {
    safepoint->next = bucket.load_acquire();
  } while (bucket.compare_exchange(safepoint->next, safepoint) != safepoint->next);
  return *safepoint;
}

}  // namespace safepoint_detail

void forget_safepoints(FunctionRef<bool(const CompiledCode*)> is_doomed) {
  for (Ptr<const Safepoint>& bucket : safepoint_detail::buckets) {
    for (Ptr<const Safepoint>* link = &bucket; *link != nullptr;) {
      auto* safepoint = const_cast<Safepoint*>(link->get());
      if (is_in_image(safepoint->code) || !is_doomed(safepoint->code)) {
        link = &safepoint->next;
      } else {
        *link = safepoint->next;
        free_metadata(safepoint, size_with_methods(safepoint->methods.size));
      }
    }
  }
}

}  // namespace hexart
