// Divides the wall time of the program's main thread among the things that it does, for -Xstats.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace hexart {

// Time goes to the innermost one.
enum class Activity : uint8_t {
  launch,   // Options, the cache, the image, the JDK's boot phases, and finding the main class.
  program,  // Java code, apart from what runs for one of the others.
  class_loading,
  class_initializers,
  method_preparation,  // Translating and verifying.
  call_site_linking,
  reflection,
  stack_traces,
  native_calls,  // Through JNI: files, jars, sockets.
  deoptimization,
  collection,
  heap_growth,  // The kernel's supply of fresh pages.
  waiting,      // For a lock, another thread, or the clock.
  profile_saving,
};
constexpr size_t kActivityCount = static_cast<size_t>(Activity::profile_saving) + 1;
const char* name_of(Activity activity);

// Times the calling thread from now on. What came before, since the process began to run our code, counts as launch.
void start_timing_activities();
// In nanoseconds. Any thread may ask.
std::array<int64_t, kActivityCount> activity_times();

// Costs next to nothing on a thread that is not timed.
class ActivityScope {
 public:
  explicit ActivityScope(Activity activity) : outer_(is_timed ? switch_to(activity) : activity) {}
  ActivityScope(const ActivityScope&) = delete;
  ActivityScope& operator=(const ActivityScope&) = delete;
  ~ActivityScope() {
    if (is_timed) switch_to(outer_);
  }

  // Gives the one that has ended.
  static Activity switch_to(Activity next);

  static inline constinit thread_local bool is_timed = false;

 private:
  Activity outer_;
};

}  // namespace hexart
