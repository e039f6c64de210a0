// -Xstress: makes rare events common, so that a short test meets them. None may change a program's result.
#pragma once

#include <atomic>
#include <cstdint>

namespace hexart {

class Thread;
struct MachineState;
struct Method;

struct StressModes {
  // Only the launcher writes to these.
  bool collects = false;
  bool deoptimizes = false;
  bool enters_loops = false;
  bool falsifies_profiles = false;
  // Otherwise a safepoint collects only on its 1st, 4th, 16th... visit, so that a long run stays affordable.
  bool never_tires = false;

  // For -Xstats.
  std::atomic<uint32_t> collections{0};
  std::atomic<uint32_t> deoptimizations{0};
  std::atomic<uint32_t> falsified_profiles{0};

  // Whether threads take the slow path of every poll, and call `stress_safepoint` there.
  bool arms_polls() const { return collects || deoptimizes; }
};

inline StressModes stress_modes;

// What an armed thread's `poll` holds while nobody waits for it. The interpreter's calls pass over this value, since
// they repeat their test until it fails.
constexpr uint32_t kIdlePoll = 1;

// At a poll of the interpreter, and of the youngest compiled frame.
void stress_safepoint(Thread& self);
void stress_safepoint(Thread& self, MachineState& state);

// Rewrites the method's profile, if it has one, to say what its runs did not do. The thread is in native state.
void falsify_profile(Method* method);

}  // namespace hexart
