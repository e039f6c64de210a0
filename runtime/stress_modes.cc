#include "runtime/stress_modes.h"

#include <algorithm>
#include <bit>
#include <boost/container_hash/hash.hpp>
#include <random>

#include "runtime/code/compiled_frame.h"
#include "runtime/heap/idle.h"
#include "runtime/profile/method_profile.h"

namespace hexart {
namespace {

// Counts from 1. Two places may share a count.
uint32_t count_visit(uintptr_t place, uintptr_t detail) {
  constexpr size_t kPlaces = 1U << 20;
  static auto* const visits = new std::atomic<uint32_t>[kPlaces]();
  return visits[boost::hash_value(std::pair(place, detail)) % kPlaces].fetch_add(1, std::memory_order_relaxed) + 1;
}

bool is_power_of_four(uint32_t number) { return std::has_single_bit(number) && std::countr_zero(number) % 2 == 0; }

void collect_if_due(Thread& self, uint32_t visit) {
  if (!stress_modes.collects || self.is_in_critical_section()) return;
  if (!stress_modes.never_tires && !is_power_of_four(visit)) return;
  ++stress_modes.collections;
  shrink_heap(self, Shrinking::young);
}

void deoptimize_when_resumed(Thread& self, CompiledFrame& frame) {
  if (!frame.exists() || frame.is_diverted()) return;
  ++stress_modes.deoptimizations;
  frame.divert(self);
}

}  // namespace

void stress_safepoint(Thread& self) {
  const Frame* frame = self.top_frame;
  if (frame == nullptr) return;
  const uintptr_t place = frame->method != nullptr ? reinterpret_cast<uintptr_t>(frame->pc) : frame->compiled->pc;
  collect_if_due(self, count_visit(place, reinterpret_cast<uintptr_t>(frame->method)));
}

void stress_safepoint(Thread& self, MachineState& state) {
  CompiledFrame frame{self, state};
  CompiledFrame caller = frame;
  caller.go_to_caller();
  // A call is a safepoint too. Its turn comes at the polls of its callee.
  const uint32_t visit = count_visit(state.pc, caller.exists() ? reinterpret_cast<uintptr_t>(&caller.stack_map()) : 0);
  if (stress_modes.deoptimizes) {
    if (is_power_of_four(visit)) {
      deoptimize_when_resumed(self, frame);
    } else if (std::has_single_bit(visit)) {
      deoptimize_when_resumed(self, caller);
    }
  }
  collect_if_due(self, visit);
}

void falsify_profile(Method* method) {
  // Enough for the compiler to trust.
  constexpr uint32_t kOften = 1000;
  MethodProfile* profile = method->state->profile.load_acquire();
  if (profile == nullptr) return;
  // The collector takes dead classes out of profiles, so it must not run while one moves to another row.
  const ManagedScope managed(*Thread::current());
  ++stress_modes.falsified_profiles;
  profile->invocations = std::max(profile->invocations, kOften);
  std::minstd_rand dice(profile->code_hash + profile->recompilations);
  Class* stranger = method->holder;
  for (const MethodProfile::Site& site : profile->sites()) {
    // If all were wrong, compiled code would seldom get past its first branch.
    const bool lies = dice() % 3 == 0;
    if (site.kind != SiteKind::types) {
      for (uint32_t& count : site.words()) count = (lies ? dice() % 2 == 0 : count != 0) ? kOften : 0;
      continue;
    }
    auto& types = *reinterpret_cast<TypeProfile*>(site.record.get());
    Class* seen = types.rows[0].klass;
    if (lies) types = {{{stranger, kOften}}, 0, 0};
    if (seen != nullptr) stranger = seen;
  }
}

}  // namespace hexart
