#include "runtime/threads/monitor_pool.h"

#include <mutex>
#include <vector>

namespace hexart {
namespace {

constexpr size_t kSurplusMonitors = 1U << 15;

struct MonitorPool {
  std::mutex mutex;  // Taken in managed state only, so it is free while the world is stopped.
  Arena arena;
  std::vector<Monitor*> in_use;
  std::vector<Monitor*> spare;
  size_t surplus_mark = kSurplusMonitors;
  std::atomic<bool> has_surplus{false};
};

MonitorPool& pool() {
  static auto* const instance = new MonitorPool;
  return *instance;
}

}  // namespace

Monitor* inflate(Object* object, uint32_t owner) {
  uint32_t word = __atomic_load_n(&object->lock_word, __ATOMIC_ACQUIRE);
  if (lock_word::is_inflated(word)) return Monitor::of(word);

  MonitorPool& monitors = pool();
  const std::lock_guard lock(monitors.mutex);
  if (monitors.spare.empty()) monitors.spare.push_back(monitors.arena.make<Monitor>());
  Monitor* monitor = monitors.spare.back();
  monitor->object = object;
  do {
    if (lock_word::is_inflated(word)) return Monitor::of(word);
    if (lock_word::is_held_thin(word) && !lock_word::is_thin_lock_of(word, owner)) return nullptr;
    monitor->owner = lock_word::is_thin(word) ? word : lock_word::kUnlocked;
    monitor->hashed = lock_word::is_hashed(word) ? word : lock_word::kUnlocked;
  } while (!__atomic_compare_exchange_n(&object->lock_word, &word, monitor->as_lock_word(), false, __ATOMIC_ACQ_REL,
                                        __ATOMIC_ACQUIRE));
  monitors.spare.pop_back();
  monitors.in_use.push_back(monitor);
  if (monitors.in_use.size() > monitors.surplus_mark) monitors.has_surplus.store(true, std::memory_order_relaxed);
  return monitor;
}

bool has_surplus_monitors() { return pool().has_surplus.load(std::memory_order_relaxed); }

void deflate_idle_monitors() {
  MonitorPool& monitors = pool();
  std::erase_if(monitors.in_use, [&](Monitor* monitor) {
    if (monitor->owner != lock_word::kUnlocked || monitor->users != 0) return false;
    monitor->object->lock_word = monitor->hashed;
    monitors.spare.push_back(monitor);
    return true;
  });
  monitors.surplus_mark = 2 * monitors.in_use.size() + kSurplusMonitors;
  monitors.has_surplus = false;
}

void visit_monitor_roots(RootVisitor visit) {
  for (Monitor* monitor : pool().in_use) visit(monitor->object);
}

}  // namespace hexart
