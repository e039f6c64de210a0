#include "compiler/jit/sampler.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>

#include "runtime/classes/class_space.h"
#include "runtime/code/code_sweep.h"
#include "runtime/code/compiled_code.h"
#include "runtime/code/faults.h"
#include "runtime/heap/heap.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/jdk/system.h"
#include "runtime/memory/regions.h"
#include "runtime/options.h"
#include "runtime/profile/method_profile.h"
#include "runtime/stats.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

// A signal, unlike a poll, also finds a thread in a method that has no safepoint. This one is ignored by default, and
// the JDK has no use for it.
constexpr int kSignal = SIGURG;

// In microseconds. The interval grows with the age of the process, and while no thread runs.
constexpr uint32_t kShortestInterval = 2000;
constexpr uint32_t kLongestInterval = 10'000;
constexpr uint32_t kAgePerInterval = 128;
constexpr uint32_t kMaxIdleDoublings = 5;

// A method is worth compiling again once it has run for several times as long as that takes.
constexpr uint32_t kHotMicroseconds = 16'000;
constexpr uint32_t kHotSamples = 4;
// Code that nothing enters any more, and that still runs this many samples later, is in a long loop.
constexpr uint32_t kStuckSamples = 2;

std::array<std::atomic<uintptr_t>, 64> interrupted_at;
std::atomic<uint32_t> next_slot;

void handle_signal(int /*signal*/, siginfo_t* /*info*/, void* context) {
  interrupted_at[next_slot++ % interrupted_at.size()] = interrupted_pc(context);
}

void install_handler() {
  struct sigaction action = {};
  action.sa_sigaction = handle_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(kSignal, &action, nullptr);
}

}  // namespace

void Sampler::tick() {
  if (interval_ == 0) install_handler();
  const Instant age = (monotonic_now() - start_) / 1000;
  interval_ = std::clamp<Instant>(age / kAgePerInterval, kShortestInterval, kLongestInterval);
  const timespec pause{0, static_cast<long>(interval_ << idle_ticks_) * 1000};
  nanosleep(&pause, nullptr);

  for (std::atomic<uintptr_t>& slot : interrupted_at) {
    if (const uintptr_t pc = slot.exchange(0)) account(pc);
  }
  idle_ticks_ = Threads::signal_running(kSignal) ? 0 : std::min(idle_ticks_ + 1, kMaxIdleDoublings);
  // Until its first collection the heap is small, if it exists at all.
  if (idle_ticks_ != 0 && stats.collections != 0) note_idleness();
}

void Sampler::note_idleness() {
  const std::optional<Shrinking> due =
      idle_watch_.note({monotonic_now(), clock_nanos(CLOCK_PROCESS_CPUTIME_ID), stats.collections, heap_usage().used});
  if (!due) return;
  const ManagedScope managed(thread());
  shrink_heap(thread(), *due);
}

void Sampler::account(uintptr_t pc) {
  CompiledCode* code = find_code(pc);
  if (code == nullptr) {
    (engines.interpreter->contains(pc) ? stats.interpreted_time : stats.runtime_time) += interval_;
  } else if (!is_in_image(code)) {
    stats.jit_code_time += interval_;
    note_code_in_use(pc);
  } else {
    stats.aot_code_time += interval_;
    if (options().use_jit && !code->is_quick) note_image_code(*code);
  }
}

void Sampler::note_image_code(CompiledCode& code) {
  Heat& heat = heat_[&code];
  if (code.is_retired) {
    if (++heat.samples_since_retired != kStuckSamples) return;
    // Its frames go on in the interpreter, and from there in the JIT's code for the loop.
    const ManagedScope managed(thread());
    evict_frames(thread(), code);
    return;
  }
  heat.microseconds += interval_;
  if (++heat.samples < kHotSamples || heat.microseconds < kHotMicroseconds || std::exchange(heat.is_handed_over, true))
    return;
  const ManagedScope managed(thread());
  // An adopted class may have been unloaded since the sample.
  if (is_dormant(code.method->holder)) return;
  const ClassPins pins(code.method->holder);
  const MethodProfile* profile = code.method->state->profile.load_acquire();
  if (profile != nullptr && profile->invocations != 0) {
    engines.jit->replace(thread(), code.method);
  } else {
    retire_code(code, "it is hot, and has no profile");
  }
}

Thread& Sampler::thread() {
  if (thread_ == nullptr) thread_ = &Threads::attach();
  return *thread_;
}

}  // namespace hexart
