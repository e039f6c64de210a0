#include "runtime/jni/env.h"

#include <algorithm>

#include "runtime/jni/table.h"
#include "runtime/threads/monitor.h"

namespace hexart {
namespace {

constexpr uint32_t kRestingSlots = 1024;
// JNI promises only 16, but much working code takes a few dozen. It is a leak in a loop that does harm.
constexpr uint32_t kToleratedReferences = 512;

}  // namespace

jobject LocalReferences::add(Object* object) {
  if (object == nullptr) return nullptr;
  Root* root;
  if (free_.size() > scope_.first_free) {
    root = free_.back();
    free_.pop_back();
  } else {
    if (count_ == blocks_.size() * kBlockSize) blocks_.push_back(std::make_unique<std::array<Root, kBlockSize>>());
    root = &slot(count_++);
  }
  *root = object;
  return make_reference(root, JNILocalRefType);
}

void LocalReferences::remove(jobject reference) {
  // A live local reference never holds null, so this also ignores a second removal.
  if (object_of(reference) == nullptr || type_of(reference) != JNILocalRefType) return;
  *slot_of(reference) = nullptr;
  if (!checks_jni || count_ - scope_.first_slot > kRestingSlots) free_.push_back(slot_of(reference));
}

void LocalReferences::leave_scope(const Scope& outer) {
  free_.resize(scope_.first_free);
  const uint32_t first_slot = std::exchange(scope_, outer).first_slot;
  if (!checks_jni) {
    count_ = first_slot;
    return;
  }
  for (uint32_t i = first_slot; i < count_; ++i) slot(i) = nullptr;
  if (count_ - scope_.first_slot <= kRestingSlots) return;
  // Some of the slots that this gives back may be listed as free.
  free_.resize(scope_.first_free);
  while (count_ > scope_.first_slot && slot(count_ - 1) == nullptr) --count_;
}

void LocalReferences::close(const Scope& outer) {
  while (has_pushed_frame()) pop_frame();
  leave_scope(outer);
}

void LocalReferences::push_frame() {
  const uint32_t first_pushed = scope_.first_pushed;
  pushed_.push_back(open());
  scope_.first_pushed = first_pushed;
}

void LocalReferences::pop_frame() {
  if (!has_pushed_frame()) return;
  leave_scope(pushed_.back());
  pushed_.pop_back();
}

uint32_t LocalReferences::count_live() {
  uint32_t live = 0;
  for (uint32_t i = scope_.first_slot; i < count_; ++i) live += slot(i) != nullptr ? 1 : 0;
  return live;
}

void LocalReferences::reserve(uint32_t capacity) {
  scope_.capacity = std::max(scope_.capacity, count_live() + capacity);
}

bool LocalReferences::owns(jobject reference) const {
  return std::ranges::any_of(blocks_, [&](const auto& block) {
    return reinterpret_cast<uintptr_t>(reference) - reinterpret_cast<uintptr_t>(block->data()) < sizeof(*block);
  });
}

uint32_t LocalReferences::take_overflow() {
  const uint64_t limit = uint64_t{scope_.capacity} + kToleratedReferences;
  const uint32_t live = count_ - scope_.first_slot > limit ? count_live() : 0;
  if (live <= limit) return 0;
  scope_.capacity = UINT32_MAX;
  return live;
}

void LocalReferences::visit(FunctionRef<void(Root&)> visitor) {
  for (uint32_t i = 0; i < count_; ++i) {
    if (slot(i) != nullptr) visitor(slot(i));
  }
}

JniState& env_of(Thread& self) {
  if (self.jni == nullptr)
    self.jni = new JniState{{checks_jni ? &checked_jni_functions() : &jni_functions()}, &self, {}, {}};
  return *self.jni;
}

void release_jni_state(Thread& thread) {
  delete thread.jni;
  thread.jni = nullptr;
}

void visit_jni_roots(Thread& thread, FunctionRef<void(Root&)> visit) {
  if (thread.jni == nullptr) return;
  thread.jni->locals.visit(visit);
  std::ranges::for_each(thread.jni->monitors, visit);
}

void release_jni_monitors(Thread& self) {
  if (self.jni == nullptr) return;
  for (Object* object : std::exchange(self.jni->monitors, {})) static_cast<void>(monitor_exit(self, object));
}

const JNINativeInterface_& jni_functions() {
  static const JNINativeInterface_ functions = [] {
    JniTable table{};
    add_object_functions(table);
    add_member_functions(table);
    add_array_functions(table);
    add_string_functions(table);
    return table;
  }();
  return functions;
}

}  // namespace hexart
