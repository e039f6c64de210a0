// A thread's JNIEnv, and the references that native code holds.
#pragma once

#include <jni.h>

#include <array>
#include <memory>
#include <vector>

#include "libdexfile/base/function_ref.h"
#include "runtime/threads/thread.h"

namespace hexart {

// A jobject is the address of a `Root`, with its jobjectRefType less one in the two low bits.
constexpr uintptr_t kReferenceTagMask = 3;

inline Root* slot_of(jobject reference) {
  return reinterpret_cast<Root*>(reinterpret_cast<uintptr_t>(reference) & ~kReferenceTagMask);
}
inline jobjectRefType type_of(jobject reference) {
  return static_cast<jobjectRefType>((reinterpret_cast<uintptr_t>(reference) & kReferenceTagMask) + 1);
}
inline jobject make_reference(Root* slot, jobjectRefType type) {
  return reinterpret_cast<jobject>(reinterpret_cast<uintptr_t>(slot) + (type - 1));
}
inline Object* object_of(jobject reference) { return reference != nullptr ? slot_of(reference)->get() : nullptr; }

// A stack of slots that never move. Only a thread in managed state may change it.
class LocalReferences {
 public:
  struct Mark {
    uint32_t count = 0;
    uint32_t free_floor = 0;
    uint32_t pushed_frames = 0;
  };

  // Null for null.
  jobject add(Object* object);
  void remove(jobject reference);

  // `close` drops what was added since the matching `open`, and any frames pushed meanwhile.
  Mark open() {
    const Mark mark{count_, free_floor_, static_cast<uint32_t>(pushed_frames_.size())};
    free_floor_ = static_cast<uint32_t>(free_.size());
    return mark;
  }
  void close(const Mark& mark);

  void push_frame() { pushed_frames_.push_back(open()); }
  void pop_frame();

  void visit(FunctionRef<void(Root&)> visitor);

 private:
  static constexpr uint32_t kBlockSize = 64;

  Root& slot(uint32_t index) { return (*blocks_[index / kBlockSize])[index % kBlockSize]; }

  std::vector<std::unique_ptr<std::array<Root, kBlockSize>>> blocks_;
  uint32_t count_ = 0;
  std::vector<Root*> free_;  // Removed slots. The current frame may reuse those from `free_floor_` on.
  uint32_t free_floor_ = 0;
  std::vector<Mark> pushed_frames_;
};

struct JniState : JNIEnv {
  Thread* thread = nullptr;
  LocalReferences locals;
};

inline JniState& state_of(JNIEnv* env) { return *static_cast<JniState*>(env); }
inline Thread& thread_of(JNIEnv* env) { return *state_of(env).thread; }

// Made at first use, by the thread itself in managed state. Never collects.
JniState& env_of(Thread& self);
// For a thread that is ending, once no collection can visit it.
void release_jni_state(Thread& thread);
// For the collector.
void visit_jni_roots(Thread& thread, FunctionRef<void(Root&)> visit);

const JNINativeInterface_& jni_functions();
JavaVM* java_vm();

}  // namespace hexart
