// Inflated locks, and the memory that they take.
#pragma once

#include <atomic>
#include <boost/intrusive/list.hpp>

#include "runtime/heap/root_pool.h"
#include "runtime/object.h"
#include "runtime/threads/lock_word.h"
#include "runtime/threads/waits.h"

namespace hexart {

struct alignas(8) Monitor : MonitorHead {
  using WaitList = boost::intrusive::list<ThreadWaits, boost::intrusive::constant_time_size<false>>;

  static Monitor* of(uint32_t word) { return at_address<Monitor>(word - lock_word::kMonitorTag); }
  uint32_t as_lock_word() const { return low_address(this) + lock_word::kMonitorTag; }

  Root object;
  std::atomic<uint32_t> users{0};     // Threads that hold its address across a safepoint.
  std::atomic<uint32_t> sleepers{0};  // Threads that sleep on `owner`.
  AdaptiveSpin spin;

  // Guarded by the monitor itself.
  uint32_t extra_depth = 0;  // What `owner` has no room for.
  WaitList waiting;
  WaitList notified;  // Each unlock wakes one: waking them at the notification would only make them block again.
};

// The object's monitor, which takes over its thin lock or hash if it is new. Null if the object has a thin lock of any
// thread but `owner`, which is the caller or is stopped. Never collects.
Monitor* inflate(Object* object, uint32_t owner);

// Whether so many monitors have been made that freeing them should not wait for a collection.
bool has_surplus_monitors();

// These need the world stopped.
void deflate_idle_monitors();
void visit_monitor_roots(RootVisitor visit);

}  // namespace hexart
