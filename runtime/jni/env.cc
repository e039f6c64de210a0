#include "runtime/jni/env.h"

#include "runtime/jni/table.h"

namespace hexart {

jobject LocalReferences::add(Object* object) {
  if (object == nullptr) return nullptr;
  Root* root;
  if (free_.size() > free_floor_) {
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
  free_.push_back(slot_of(reference));
}

void LocalReferences::close(const Mark& mark) {
  if (pushed_frames_.size() > mark.pushed_frames) {
    const Mark oldest_pushed = pushed_frames_[mark.pushed_frames];
    free_floor_ = oldest_pushed.free_floor;
    pushed_frames_.resize(mark.pushed_frames);
  }
  free_.resize(free_floor_);
  free_floor_ = mark.free_floor;
  count_ = mark.count;
}

void LocalReferences::pop_frame() {
  if (pushed_frames_.empty()) return;
  const Mark mark = pushed_frames_.back();
  pushed_frames_.pop_back();
  close(mark);
}

void LocalReferences::visit(FunctionRef<void(Root&)> visitor) {
  for (uint32_t i = 0; i < count_; ++i) {
    if (slot(i) != nullptr) visitor(slot(i));
  }
}

JniState& env_of(Thread& self) {
  if (self.jni == nullptr) self.jni = new JniState{{&jni_functions()}, &self, {}};
  return *self.jni;
}

void release_jni_state(Thread& thread) {
  delete thread.jni;
  thread.jni = nullptr;
}

void visit_jni_roots(Thread& thread, FunctionRef<void(Root&)> visit) {
  if (thread.jni != nullptr) thread.jni->locals.visit(visit);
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
