// Agents' own locks. They work on any thread and in any phase, and never change the thread's state of their own accord.
#include <chrono>
#include <condition_variable>
#include <list>

#include "runtime/jvmti/env.h"
#include "runtime/threads/threads.h"

namespace hexart::jvmti {
namespace {

class RawMonitor {
 public:
  void enter() {
    std::unique_lock lock(mutex_);
    if (is_owner()) {
      ++depth_;
    } else {
      acquire(lock, 1);
    }
  }

  Outcome<> exit() {
    const std::lock_guard lock(mutex_);
    if (!is_owner()) return JVMTI_ERROR_NOT_MONITOR_OWNER;
    if (--depth_ == 0) released_.notify_one();
    return {};
  }

  Outcome<> wait(jlong milliseconds) {
    constexpr jlong kLongestWait = jlong{1} << 40;
    std::unique_lock lock(mutex_);
    if (!is_owner()) return JVMTI_ERROR_NOT_MONITOR_OWNER;
    const uint32_t depth = std::exchange(depth_, 0);
    released_.notify_one();
    bool is_notified = false;
    const auto entry = waiters_.insert(waiters_.end(), &is_notified);
    const std::chrono::milliseconds limit(milliseconds > 0 ? std::min(milliseconds, kLongestWait) : kLongestWait);
    if (!notified_.wait_for(lock, limit, [&] { return is_notified; })) waiters_.erase(entry);
    acquire(lock, depth);
    return {};
  }

  Outcome<> notify(size_t most) {
    const std::lock_guard lock(mutex_);
    if (!is_owner()) return JVMTI_ERROR_NOT_MONITOR_OWNER;
    for (; most > 0 && !waiters_.empty(); --most) {
      *waiters_.front() = true;
      waiters_.pop_front();
    }
    notified_.notify_all();
    return {};
  }

  bool is_held_by_another() {
    const std::lock_guard lock(mutex_);
    return depth_ != 0 && !is_owner();
  }

 private:
  bool is_owner() const { return depth_ != 0 && pthread_equal(owner_, pthread_self()) != 0; }

  // A debugger suspends a thread that waits here, and then needs the monitor to resume it. So a suspended thread stays
  // out.
  void acquire(std::unique_lock<std::mutex>& lock, uint32_t depth) {
    Thread* self = Thread::current();
    for (;;) {
      released_.wait(lock, [&] { return depth_ == 0; });
      if (self == nullptr || self->is_in_critical_section() || !Threads::is_suspended(*self)) break;
      released_.notify_one();
      lock.unlock();
      { const ManagedScope until_resumed(*self); }
      lock.lock();
    }
    owner_ = pthread_self();
    depth_ = depth;
  }

  std::mutex mutex_;
  std::condition_variable released_;
  std::condition_variable notified_;
  pthread_t owner_{};
  uint32_t depth_ = 0;
  std::list<bool*> waiters_;
};

void create(const char& /*name*/, RawMonitor*& monitor) { monitor = new RawMonitor; }

Outcome<> destroy(RawMonitor& monitor) {
  if (monitor.is_held_by_another()) return JVMTI_ERROR_NOT_MONITOR_OWNER;
  delete &monitor;
  return {};
}

void enter(RawMonitor& monitor) { monitor.enter(); }
Outcome<> leave(RawMonitor& monitor) { return monitor.exit(); }
Outcome<> wait(RawMonitor& monitor, jlong milliseconds) { return monitor.wait(milliseconds); }
Outcome<> notify_one(RawMonitor& monitor) { return monitor.notify(1); }
Outcome<> notify_all(RawMonitor& monitor) { return monitor.notify(SIZE_MAX); }

}  // namespace

void add_raw_monitor_functions(Table& table) {
  provide<create>(table.CreateRawMonitor);
  provide<destroy>(table.DestroyRawMonitor);
  provide<enter>(table.RawMonitorEnter);
  provide<leave>(table.RawMonitorExit);
  provide<wait>(table.RawMonitorWait);
  provide<notify_one>(table.RawMonitorNotify);
  provide<notify_all>(table.RawMonitorNotifyAll);
}

}  // namespace hexart::jvmti
