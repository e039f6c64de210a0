#include "runtime/heap/image_space.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/heap/object_scan.h"
#include "runtime/heap/spaces.h"
#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"

namespace hexart {

void visit_image_roots(uint32_t lowest, RootVisitor visit) {
  lowest = std::max(lowest, kImageEnd);
  const auto visit_slot = [&](uint32_t slot) {
    if (slot_at(slot).address() >= lowest) visit(slot_at(slot));
  };
  for_each_slot_in(used_range(Region::roots), visit_slot);

  constexpr uint32_t kBytesPerWord = 32 * sizeof(Root);
  const AddressRange heap = used_range(Region::heap);
  const uint8_t* end = card_table + (align_up(heap.end, kCardSize) >> kCardShift);
  for (const uint8_t* card = card_table + (heap.begin >> kCardShift);
       (card = static_cast<const uint8_t*>(std::memchr(card, kDirtyCard, end - card))) != nullptr; ++card) {
    const uint32_t start = (card - card_table) << kCardShift;
    for (uint32_t base = start; base < start + kCardSize; base += kBytesPerWord) {
      uint32_t bits = anchors.reference_bitmap.get()[(base - heap.begin) / kBytesPerWord];
      for (; bits != 0; bits &= bits - 1) visit_slot(base + sizeof(Root) * std::countr_zero(bits));
    }
  }
}

void for_each_image_object(FunctionRef<void(Object*)> visit) {
  const AddressRange heap = used_range(Region::heap);
  for (uint32_t at = heap.begin; at < heap.end;) {
    auto* object = at_address<Object>(at);
    bool is_kept = true;
    for_each_slot(object, [&](uint32_t slot) {
      const uint32_t word = (slot - heap.begin) / sizeof(Root);
      is_kept = (anchors.reference_bitmap.get()[word / 32] >> word % 32 & 1) != 0;
    });
    if (is_kept) visit(object);
    at += object_size(object, object->klass);
  }
}

}  // namespace hexart
