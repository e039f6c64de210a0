#include "runtime/classes/class_space.h"

#include <algorithm>

#include "runtime/memory/regions.h"

namespace hexart {
namespace {

// False if it is there already.
template <typename T>
bool insert_sorted(std::vector<T>& sorted, T item) {
  const auto place = std::ranges::lower_bound(sorted, item);
  if (place != sorted.end() && *place == item) return false;
  sorted.insert(place, item);
  return true;
}

}  // namespace

ClassSpace::ClassSpace(Loader* loader)
    : loader(loader),
      records(Region::records),
      tables(Region::tables),
      statics(Region::statics),
      roots(Region::roots) {}

void ClassSpace::keep_alive(const Class* klass) {
  const ClassSpace* other = klass->space;
  if (other == nullptr || other == this) return;
  const std::lock_guard lock(mutex);
  if (insert_sorted(kept_alive, other)) roots.add(klass->mirror());
}

void ClassSpace::add_weight(size_t bytes) {
  if (!is_unloadable()) return;
  unloadable_bytes += bytes;
  const std::lock_guard lock(mutex);
  weight += bytes;
}

void ClassPins::add(ClassSpace& space) {
  if (space.is_unloadable() && insert_sorted(spaces_, &space)) ++space.pins;
}

}  // namespace hexart
