// A thread that can run Java code.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/threads/thread_context.h"
#include "runtime/value.h"

namespace hexart {

struct Frame;
struct JniState;
struct LazyDeoptimization;
struct ThreadWaits;

struct HandleLink {
  Root slot;
  HandleLink* previous;
};

// In managed state a thread may touch the heap, and must reach a safepoint soon when asked. In native state it may
// block, and must not touch the heap. Whatever takes a `Thread&` expects managed state and may collect.
class Thread : public ThreadContext {
 public:
  // Null if the calling thread is not attached.
  static Thread* current() { return current_; }

  void enter_native() {
    if (state_.fetch_sub(1, std::memory_order_release) == kStopRequested + 1) report_stopped();
  }
  void leave_native() {
    if (state_.fetch_add(1, std::memory_order_acquire) == kStopRequested) reach_safepoint();
  }
  void reach_safepoint();
  // The world cannot stop while a thread is in a JNI critical section, even in native state.
  bool is_in_critical_section() const { return (state_.load(std::memory_order_relaxed) & ~kStopRequested) > 1; }
  void poll_safepoint() {
    if (__atomic_load_n(&poll, __ATOMIC_RELAXED) != 0) reach_safepoint();
  }

  bool has_exception() const { return exception != nullptr; }
  Thrown raise(Object* throwable) {
    exception = throwable;
    return {};
  }
  Object* take_exception() {
    Object* throwable = exception;
    exception = nullptr;
    return throwable;
  }

  // C++ that recurses at a program's bidding asks this, and throws StackOverflowError.
  bool is_native_stack_low() const { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < native_limit; }

  Frame* top_frame = nullptr;
  // The stack that holds interpreter frames, which grows upward. A new activation starts at `frames_top`.
  uint8_t* frames_top = nullptr;
  uint8_t* frames_limit = nullptr;
  // Room is kept beyond both limits for C++, native methods and making the StackOverflowError.
  uintptr_t native_limit = 0;

  HandleLink* handles = nullptr;
  JniState* jni = nullptr;
  LazyDeoptimization* lazy_deoptimizations = nullptr;
  ThreadWaits* waits = nullptr;  // What parking, sleeping and monitors need.
  uint32_t buffer_size = 0;      // Of the latest allocation buffer.
  uint32_t hash_state = 0;       // Generates identity hashes.

 private:
  friend class Threads;
  friend struct ThreadRecord;
  friend void enter_critical_section(Thread& self);
  friend void leave_critical_section(Thread& self);

  static constexpr uint32_t kStopRequested = 1U << 31;

  void report_stopped();

  static inline thread_local Thread* current_ = nullptr;
  // `kStopRequested`, plus the number of reasons why the world cannot stop: managed state and each critical section.
  std::atomic<uint32_t> state_{0};
};

// Lets collections run while the thread blocks.
class NativeScope {
 public:
  explicit NativeScope(Thread& self) : self_(self) { self.enter_native(); }
  NativeScope(const NativeScope&) = delete;
  NativeScope& operator=(const NativeScope&) = delete;
  ~NativeScope() { self_.leave_native(); }

 private:
  Thread& self_;
};

// Lets a thread in native state touch the heap.
class ManagedScope {
 public:
  explicit ManagedScope(Thread& self) : self_(self) { self.leave_native(); }
  ManagedScope(const ManagedScope&) = delete;
  ManagedScope& operator=(const ManagedScope&) = delete;
  ~ManagedScope() { self_.enter_native(); }

 private:
  Thread& self_;
};

// Refers to a slot that the collector updates: a handle's, an argument's or a JNI reference's.
template <typename T = Object>
class Local {
 public:
  explicit Local(Root* slot) : slot_(slot) {}

  T* get() const { return static_cast<T*>(slot_->get()); }
  operator T*() const { return get(); }
  T* operator->() const { return get(); }

 private:
  Root* slot_;
};

// Keeps an object alive and follows it as it moves. Lives on the C++ stack only.
template <typename T = Object>
class Handle {
 public:
  // GCC can lose sight of the destructor, and then takes the link for a dangling pointer.
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
  Handle(Thread& self, T* object) : self_(self), link_{object, self.handles} { self.handles = &link_; }
#pragma GCC diagnostic pop
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { self_.handles = link_.previous; }

  T* get() const { return static_cast<T*>(link_.slot.get()); }
  void set(T* object) { link_.slot = object; }
  operator T*() const { return get(); }
  T* operator->() const { return get(); }
  Local<T> local() const { return Local<T>(&link_.slot); }

 private:
  Thread& self_;
  mutable HandleLink link_;
};

}  // namespace hexart
