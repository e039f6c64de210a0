#include <fmt/core.h>

#include "libdexfile/base/check.h"
#include "runtime/heap/collections.h"
#include "runtime/heap/roots.h"
#include "runtime/memory/regions.h"
#include "runtime/threads/monitor_pool.h"

namespace hexart {
namespace {

bool has_class(const Object* object) {
  const Class* klass = object->klass;
  const uint32_t address = low_address(klass);
  return klass != nullptr && address % alignof(Class) == 0 && address < kMetadataLimit &&
         klass->kind < ClassKind::primitive && klass->instance_size >= sizeof(Object);
}

class Verifier {
 public:
  explicit Verifier(const Spaces& spaces) : spaces_(spaces) {}

  void check_roots() const {
    visit_all_roots(1, [&](Root& root) {
      if (!is_object(root.address())) fatal(fmt::format("a root holds {:#x}, which is no object", root.address()));
    });
  }

  void check_objects(AddressRange range) const {
    uint32_t address = range.begin;
    while (address < range.end) {
      const auto* object = at_address<Object>(address);
      if (is_gap(object) ? object->lock_word == 0 : !has_class(object)) {
        fatal(fmt::format("the heap has no object at {:#x}", address));
      }
      if (!is_gap(object)) check_object(object);
      const uint32_t size = size_of_object_or_gap(object);
      const uint32_t card = align_up(address, kCardSize);
      if (is_old(address) && card < address + size) HEXART_CHECK(spaces_.object_covering(card) == address);
      address += size;
    }
    HEXART_CHECK(address == range.end);
  }

 private:
  bool is_old(uint32_t address) const { return spaces_.old.objects().contains(address); }

  bool is_object(uint32_t address) const {
    return (is_old(address) || used_range(Region::heap).contains(address) ||
            spaces_.survivors().objects().contains(address)) &&
           address % kObjectAlignment == 0 && has_class(at_address<Object>(address));
  }

  void check_object(const Object* object) const {
    if (lock_word::is_inflated(object->lock_word)) HEXART_CHECK(Monitor::of(object->lock_word)->object == object);
    for_each_slot(object, [&](uint32_t slot) {
      const uint32_t target = slot_at(slot).address();
      if (target == 0) return;
      if (!is_object(target)) fail(object, slot, "which is no object");
      if (is_old(slot) && target >= spaces_.young_begin() && card_table[slot >> kCardShift] != kDirtyCard) {
        fail(object, slot, "a young object, on a clean card");
      }
    });
  }

  [[noreturn]] static void fail(const Object* object, uint32_t slot, std::string_view problem) {
    const Symbol* name = object->klass->name;
    fatal(fmt::format("offset {} of the {} at {:#x} holds {:#x}, {}", slot - low_address(object),
                      name != nullptr ? name->view() : "object", low_address(object), slot_at(slot).address(),
                      problem));
  }

  const Spaces& spaces_;
};

}  // namespace

void verify_heap(const Spaces& spaces, uint32_t old_from) {
  const Verifier verifier(spaces);
  verifier.check_roots();
  verifier.check_objects({old_from, spaces.old.top});
  verifier.check_objects(spaces.survivors().objects());
}

}  // namespace hexart
