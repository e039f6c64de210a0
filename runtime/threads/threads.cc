#include "runtime/threads/threads.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <boost/intrusive/list.hpp>
#include <csignal>
#include <memory>
#include <mutex>
#include <vector>

#include "libdexfile/base/check.h"
#include "runtime/code/calls.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/system.h"
#include "runtime/jni/env.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/jvmti/thread_state.h"
#include "runtime/options.h"
#include "runtime/stress_modes.h"
#include "runtime/threads/lock_word.h"
#include "runtime/threads/thread_usage.h"
#include "runtime/threads/waits.h"

namespace hexart {
namespace {

constexpr size_t kKiB = 1024, kMiB = kKiB * kKiB;
constexpr bool kWideAddresses = sizeof(void*) == 8;

// A Java stack size says how deep HotSpot could recurse. Our stacks are larger by these factors, since a level that
// passes between interpreted and compiled code costs far more than there. Pages are committed only when reached.
constexpr size_t kNativeStackFactor = kWideAddresses ? 16 : 3;
constexpr size_t kFrameStackFactor = kWideAddresses ? 4 : 1;
constexpr size_t kLeastJavaStack = 128 * kKiB;
constexpr size_t kLargestStack = kWideAddresses ? 2048 * kMiB : 256 * kMiB;

// Beyond each limit lies a reserve for making a StackOverflowError, and beyond that a margin for code that checks
// nothing.
constexpr size_t kStackReserve = 128 * kKiB;
constexpr size_t kNativeMargin = 256 * kKiB;
constexpr size_t kFrameMargin = 64 * kKiB;

size_t scale_stack(size_t java_size, size_t factor) {
  const uint64_t size = java_size != 0 ? java_size : options().stack_size;
  const uint64_t scaled = std::clamp<uint64_t>(size, kLeastJavaStack, kLargestStack) * factor;
  return static_cast<size_t>(std::min<uint64_t>(scaled, kLargestStack)) & ~(64 * kKiB - 1);
}

}  // namespace

// A thread, with what only this file needs to know about it.
struct ThreadRecord : Thread, boost::intrusive::list_base_hook<> {
  ThreadRecord() = default;
  ThreadRecord(const ThreadRecord&) = delete;
  ThreadRecord& operator=(const ThreadRecord&) = delete;
  ~ThreadRecord() {
    if (frame_stack != nullptr) munmap(frame_stack, frame_stack_size);
  }

  bool map_frame_stack(size_t java_size) {
    const size_t usable = scale_stack(java_size, kFrameStackFactor);
    frame_stack_size = usable + kStackReserve + kFrameMargin;
    void* memory = mmap(nullptr, frame_stack_size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) return false;
    frames_top = frame_stack = static_cast<uint8_t*>(memory);
    frames_limit = frame_stack + usable;
    return true;
  }

  // Ties the record to the calling OS thread.
  void bind() {
    pthread_attr_t attributes;
    void* lowest = nullptr;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) fatal("cannot find the bounds of a thread's stack");
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    // A thread that came through JNI may have a small stack.
    native_reserve = std::min(kStackReserve, size / 8);
    current_ = this;
    handle = pthread_self();
    usage.system_id = gettid();
    set_leaf_functions(*this);
    const ManagedScope managed(*this);
    set_native_limit(reinterpret_cast<uintptr_t>(lowest) + std::min(kNativeMargin, size / 4) + native_reserve);
    if (stress_modes.arms_polls()) arm_polls(kIdlePoll);
  }

  uintptr_t* stack_limit_word() { return reinterpret_cast<uintptr_t*>(&stack_limit); }

  // If a stop has been requested, `resume` installs the new limit instead.
  void set_native_limit(uintptr_t limit) {
    uintptr_t expected = std::exchange(native_limit, limit);
    __atomic_compare_exchange_n(stack_limit_word(), &expected, limit, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }

  void request_stop() {
    state_.fetch_or(kStopRequested);
    arm_polls(kIdlePoll + 1);
  }

  void arm_polls(uint32_t urgency) {
    __atomic_store_n(&poll, urgency, __ATOMIC_RELEASE);
    __atomic_store_n(stack_limit_word(), UINTPTR_MAX, __ATOMIC_RELEASE);
  }

  void await_stop() {
    constexpr uint32_t kSpins = 200;
    if (spin_until(kSpins, [&] { return state_.load() == kStopRequested; })) return;
    for (uint32_t state = 0; (state = state_.load()) != kStopRequested;) futex_wait(&state_, state);
  }

  void resume() {
    if (is_suspended) return;
    if (stress_modes.arms_polls()) {
      arm_polls(kIdlePoll);
    } else {
      __atomic_store_n(&poll, 0, __ATOMIC_RELAXED);
      __atomic_store_n(stack_limit_word(), native_limit, __ATOMIC_RELAXED);
    }
    state_.fetch_and(~kStopRequested);
  }

  pthread_t handle{};
  ThreadUsage usage;
  uint8_t* frame_stack = nullptr;
  size_t frame_stack_size = 0;
  size_t native_reserve = 0;
  bool is_reserve_open = false;
  std::atomic<bool> is_suspended{false};  // Changes under `world_mutex`.
  uint32_t blocking_locks = 0;
  const std::unique_ptr<jvmti::ThreadState> agent_state =
      jvmti::is_on ? std::make_unique<jvmti::ThreadState>() : nullptr;
  void (*body)(Thread&) = nullptr;
};

namespace {

// Never destroyed, since daemon threads outlive `main`.
struct Registry {
  // Held to stop the world or to change the list.
  std::mutex world_mutex;
  // Held to change the list, or to read it without `world_mutex`.
  std::recursive_mutex list_mutex;
  boost::intrusive::list<ThreadRecord> threads;

  // What ended threads leave for new ones.
  struct Identity {
    uint32_t lock_id;
    ThreadWaits* waits;
  };
  std::vector<Identity> spare_identities;
  uint32_t last_owner = 0;
  uint32_t hash_seed = 0;
  int64_t bytes_of_ended_threads = 0;
};

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

// Stopped threads sleep on this, so that one system call resumes them all.
std::atomic<uint32_t> resumptions{0};

// Null if there is no room for another thread. The caller is not in managed state.
ThreadRecord* enlist(size_t java_stack_size) {
  auto thread = std::make_unique<ThreadRecord>();
  if (!thread->map_frame_stack(java_stack_size)) return nullptr;
  Registry& all = registry();
  const std::scoped_lock lock(all.world_mutex, all.list_mutex);
  if (all.spare_identities.empty()) {
    if (all.last_owner == lock_word::kMaxOwner) return nullptr;
    all.spare_identities.push_back({++all.last_owner << lock_word::kOwnerShift, new ThreadWaits});
  }
  thread->lock_id = all.spare_identities.back().lock_id;
  thread->waits = all.spare_identities.back().waits;
  all.spare_identities.pop_back();
  thread->waits->thread = thread.get();
  thread->waits->take(ThreadWaits::kPermit);
  constexpr uint32_t kGoldenRatio = 0x9e37'79b9;
  thread->hash_state = (all.hash_seed += kGoldenRatio) | 1;
  all.threads.push_back(*thread);
  return thread.release();
}

// The caller is not in managed state.
void delist(ThreadRecord* thread) {
  Registry& all = registry();
  {
    const std::scoped_lock lock(all.world_mutex, all.list_mutex);
    all.threads.erase(all.threads.iterator_to(*thread));
    all.bytes_of_ended_threads += allocated_bytes(*thread);
    all.spare_identities.push_back({thread->lock_id, thread->waits});
  }
  release_jni_state(*thread);
  delete thread;
}

// In place of the `lock_id` of the one thread to stop.
constexpr uint32_t kEveryThread = 0;

void for_others(const Thread& self, uint32_t lock_id, void (ThreadRecord::*step)()) {
  for (ThreadRecord& thread : registry().threads) {
    if (&thread != &self && (lock_id == kEveryThread || thread.lock_id == lock_id)) (thread.*step)();
  }
}

// The caller holds `world_mutex`.
void stop_others(Thread& self, uint32_t lock_id) {
  for_others(self, lock_id, &ThreadRecord::request_stop);
  for_others(self, lock_id, &ThreadRecord::await_stop);
}

void* run_thread(void* record) {
  auto& self = *static_cast<ThreadRecord*>(record);
  self.bind();
  {
    const ManagedScope managed(self);
    self.body(self);
  }
  Threads::detach(self);
  return nullptr;
}

bool spawn(void* (*body)(void*), void* argument, size_t java_stack_size) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes,
                            scale_stack(java_stack_size, kNativeStackFactor) + kStackReserve + kNativeMargin);
  pthread_t handle{};
  const bool started = pthread_create(&handle, &attributes, body, argument) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

void Thread::report_stopped() { futex_wake(&state_); }

void Thread::reach_safepoint() {
  // Inside a critical section the count is higher, and the thread runs on.
  if (state_.load(std::memory_order_relaxed) != kStopRequested + 1) return;
  do {
    enter_native();
    for (uint32_t seen = resumptions.load(); (state_.load() & kStopRequested) != 0; seen = resumptions.load()) {
      futex_wait(&resumptions, seen);
    }
  } while (state_.fetch_add(1, std::memory_order_acquire) == kStopRequested);
}

void enter_critical_section(Thread& self) { self.state_.fetch_add(1, std::memory_order_relaxed); }

void leave_critical_section(Thread& self) {
  if (self.is_in_critical_section()) self.state_.fetch_sub(1, std::memory_order_relaxed);
}

Thread* Threads::try_attach() {
  ThreadRecord* thread = enlist(0);
  if (thread != nullptr) thread->bind();
  return thread;
}

Thread& Threads::attach() {
  Thread* thread = try_attach();
  if (thread == nullptr) fatal("there is no room for another thread");
  return *thread;
}

void Threads::detach(Thread& self) {
  Thread::current_ = nullptr;
  delist(static_cast<ThreadRecord*>(&self));
}

Thread* Threads::start(Thread& self, Object* java_thread, size_t stack_size, void (*body)(Thread&)) {
  const Handle<> object{self, java_thread};
  ThreadRecord* thread = nullptr;
  {
    const NativeScope native(self);
    thread = enlist(stack_size);
  }
  if (thread == nullptr) return nullptr;
  thread->java_thread = object.get();
  thread->body = body;
  const NativeScope native(self);
  if (spawn(run_thread, thread, stack_size)) return thread;
  delist(thread);
  return nullptr;
}

bool Threads::spawn_unattached(void* (*body)(void*), void* argument) { return spawn(body, argument, 0); }

void Threads::stop_the_world(Thread& self, FunctionRef<void()> work) { stop_one(self, kEveryThread, work); }

void Threads::stop_one(Thread& self, uint32_t lock_id, FunctionRef<void()> work) {
  const BlockingLock lock(self, registry().world_mutex);
  stop_others(self, lock_id);
  work();
  for_others(self, lock_id, &ThreadRecord::resume);
  resumptions.fetch_add(1);
  futex_wake(&resumptions);
}

void Threads::stop_for_good(Thread& self) {
  [[maybe_unused]] static const auto* const kForGood = new BlockingLock(self, registry().world_mutex);
  stop_others(self, kEveryThread);
  self.enter_native();
  Thread::current_ = nullptr;
}

bool Threads::set_suspended(Thread& thread, bool is_suspended) {
  auto& record = static_cast<ThreadRecord&>(thread);
  const bool is_caller = &thread == Thread::current();
  // The caller's one lock is that with which it has stopped the world.
  if (is_suspended && record.blocking_locks > (is_caller ? 1 : 0)) return false;
  record.is_suspended = is_suspended;
  if (is_suspended && is_caller) record.request_stop();
  return true;
}

bool Threads::is_suspended(const Thread& thread) { return static_cast<const ThreadRecord&>(thread).is_suspended; }

void Threads::for_each(FunctionRef<void(Thread&)> visit) {
  const std::lock_guard lock(registry().list_mutex);
  for (ThreadRecord& thread : registry().threads) visit(thread);
}

bool Threads::signal_running(int signal) {
  const std::lock_guard lock(registry().list_mutex);
  bool found = false;
  for (ThreadRecord& thread : registry().threads) {
    if ((thread.state_.load() & ~Thread::kStopRequested) != 1) continue;
    pthread_kill(thread.handle, signal);
    found = true;
  }
  return found;
}

ThreadUsage& usage_of(Thread& thread) { return static_cast<ThreadRecord&>(thread).usage; }

jvmti::ThreadState& jvmti::state_of(Thread& thread) { return *static_cast<ThreadRecord&>(thread).agent_state; }

bool is_in_frame_stack(const Thread& thread, const void* address) {
  const auto& record = static_cast<const ThreadRecord&>(thread);
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(record.frame_stack) <
         record.frame_stack_size;
}

int64_t allocated_bytes(Thread& thread) {
  return usage_of(thread).claimed_bytes - static_cast<int32_t>(thread.allocation_end - thread.allocation_top);
}

int64_t total_allocated_bytes() {
  const std::lock_guard lock(registry().list_mutex);
  int64_t total = registry().bytes_of_ended_threads;
  for (ThreadRecord& thread : registry().threads) total += allocated_bytes(thread);
  return total;
}

int64_t processor_time(Thread& thread, Modes modes) {
  // Linux numbers a thread's clocks from its id. No library function names the one for user mode.
  constexpr uint32_t kPerThread = 4, kUserTime = 1, kRunningTime = 2;
  const auto id = static_cast<uint32_t>(usage_of(thread).system_id);
  if (id == 0) return 0;
  return clock_nanos(static_cast<clockid_t>(~id << 3 | kPerThread | (modes == Modes::user ? kUserTime : kRunningTime)));
}

BlockingLock::BlockingLock(Thread& self, std::mutex& mutex) : self_(self), mutex_(mutex) {
  ++static_cast<ThreadRecord&>(self).blocking_locks;
  if (mutex.try_lock()) return;
  const NativeScope native(self);
  mutex.lock();
}

BlockingLock::~BlockingLock() {
  mutex_.unlock();
  --static_cast<ThreadRecord&>(self_).blocking_locks;
}

StackReserveScope::StackReserveScope(Thread& self)
    : self_(self), opened_(!std::exchange(static_cast<ThreadRecord&>(self).is_reserve_open, true)) {
  if (!opened_) return;
  auto& thread = static_cast<ThreadRecord&>(self_);
  thread.frames_limit += kStackReserve;
  thread.set_native_limit(thread.native_limit - thread.native_reserve);
}

StackReserveScope::~StackReserveScope() {
  if (!opened_) return;
  auto& thread = static_cast<ThreadRecord&>(self_);
  thread.frames_limit -= kStackReserve;
  thread.set_native_limit(thread.native_limit + thread.native_reserve);
  thread.is_reserve_open = false;
}

}  // namespace hexart
