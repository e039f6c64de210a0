#include "runtime/activity.h"

#include <mutex>
#include <utility>

#include "runtime/threads/futex.h"

namespace hexart {
namespace {

constexpr std::array<const char*, kActivityCount> kNames = {
    "launch",     "program",        "class_loading", "class_initializers", "method_preparation", "call_site_linking",
    "reflection", "stack_traces",   "native_calls",  "deoptimization",     "collection",         "heap_growth",
    "waiting",    "profile_saving",
};

constinit std::mutex mutex;
constinit std::array<int64_t, kActivityCount> times{};
constinit Activity current = Activity::launch;
Instant since = monotonic_now();

void charge_current() {
  const Instant start = std::exchange(since, monotonic_now());
  times[static_cast<size_t>(current)] += since - start;
}

}  // namespace

const char* name_of(Activity activity) { return kNames[static_cast<size_t>(activity)]; }

void start_timing_activities() {
  ActivityScope::is_timed = true;
  ActivityScope::switch_to(Activity::program);
}

std::array<int64_t, kActivityCount> activity_times() {
  const std::lock_guard lock(mutex);
  charge_current();
  return times;
}

Activity ActivityScope::switch_to(Activity next) {
  const std::lock_guard lock(mutex);
  charge_current();
  return std::exchange(current, next);
}

}  // namespace hexart
