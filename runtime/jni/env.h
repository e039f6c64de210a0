// A thread's JNIEnv, and the references that native code holds.
#pragma once

#include <jni.h>

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "libdexfile/base/function_ref.h"
#include "runtime/threads/thread.h"

namespace hexart {

// -Xcheck:jni. Fixed before the VM starts.
inline constinit bool checks_jni = false;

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
//
// With `checks_jni` a slot that is given up holds null, and is not used again for a while, so that a late use shows.
class LocalReferences {
 public:
  // What the current frame has to itself.
  struct Scope {
    uint32_t first_slot = 0;
    uint32_t first_free = 0;
    uint32_t first_pushed = 0;
    uint32_t capacity = 0;  // How many references it has said that it needs.
  };

  // Null for null.
  jobject add(Object* object);
  void remove(jobject reference);

  // `open` gives the scope to go back to. `close` drops what was added since, and any frames pushed meanwhile.
  Scope open() {
    return std::exchange(scope_, {count_, static_cast<uint32_t>(free_.size()), static_cast<uint32_t>(pushed_.size())});
  }
  void close(const Scope& outer);

  // A native method can pop only the frames that it has pushed.
  void push_frame();
  bool has_pushed_frame() const { return pushed_.size() > scope_.first_pushed; }
  void pop_frame();

  // These serve `checks_jni` alone.
  void reserve(uint32_t capacity);
  bool owns(jobject reference) const;
  // How many references the frame holds, the first time that those are far too many. Else zero.
  uint32_t take_overflow();

  void visit(FunctionRef<void(Root&)> visitor);

 private:
  static constexpr uint32_t kBlockSize = 64;

  Root& slot(uint32_t index) { return (*blocks_[index / kBlockSize])[index % kBlockSize]; }
  void leave_scope(const Scope& outer);
  uint32_t count_live();

  std::vector<std::unique_ptr<std::array<Root, kBlockSize>>> blocks_;
  uint32_t count_ = 0;
  std::vector<Root*> free_;    // Removed slots.
  std::vector<Scope> pushed_;  // The scope around each pushed frame.
  Scope scope_;
};

struct JniState : JNIEnv {
  Thread* thread = nullptr;
  LocalReferences locals;
  std::vector<Root> monitors;  // One for each MonitorEnter that has had no MonitorExit.
};

inline JniState& state_of(JNIEnv* env) { return *static_cast<JniState*>(env); }
inline Thread& thread_of(JNIEnv* env) { return *state_of(env).thread; }

// Made at first use, by the thread itself in managed state. Never collects.
JniState& env_of(Thread& self);
// For a thread that is ending, once no collection can visit it.
void release_jni_state(Thread& thread);
// For a thread that is ending: leaves the monitors that it has entered through JNI.
void release_jni_monitors(Thread& self);
// For the collector.
void visit_jni_roots(Thread& thread, FunctionRef<void(Root&)> visit);

const JNINativeInterface_& jni_functions();
const JNINativeInterface_& checked_jni_functions();
JavaVM* java_vm();

}  // namespace hexart
