#include "compiler/jit/queue.h"

#include <algorithm>

#include "runtime/classes/method_body.h"
#include "runtime/classes/unloading.h"
#include "runtime/code/compiled_code.h"
#include "runtime/profile/method_profile.h"
#include "runtime/stress_modes.h"

namespace hexart::compiler {
namespace {

constexpr uint32_t kBackEdgesPerCall = 8;
// A loop gets code of its own after this many back edges for each unit of the threshold.
constexpr uint32_t kLoopThresholdFactor = 16;
// It must also be long for the number of calls, or else the method's next call will do.
constexpr uint32_t kLongLoop = 1000;
// A prime, so that of several nested loops each is in turn the one that reports.
constexpr uint32_t kBackEdgeReportInterval = 257;
// Quick code that is never replaced goes on reporting for ever.
constexpr uint32_t kQuickOnlyReportInterval = 8191;
// Often the method has been inlined meanwhile. Dropping it costs little, since its next call queues it again.
constexpr uint64_t kColdAfter = 20'000;
// After this many recompilations, each further one waits twice as long as the last. That ends a deoptimization loop.
constexpr uint32_t kPromptRecompilations = 8;
constexpr uint32_t kMostDoublings = 24;

uint64_t heat_of(const MethodProfile& profile) {
  return uint64_t{profile.invocations} + profile.back_edges / kBackEdgesPerCall;
}

uint32_t saturate(uint64_t count) { return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX)); }

}  // namespace

CompileQueue::Stage& CompileQueue::Schedule::stage_of(const Task& task) {
  return task.pc == Jit::kMethodEntry ? entry : osr;
}

CompileQueue::Schedule& CompileQueue::schedule_of(const Method* method) {
  const Stage stage = verified_body(method).has_balanced_locks ? Stage::idle : Stage::declined;
  const Schedule first{threshold_, saturate(uint64_t{threshold_} * kLoopThresholdFactor), stage, stage};
  return schedules_.try_emplace(method, first).first->second;
}

bool CompileQueue::is_busy_with(const Method* method) const {
  const auto found = schedules_.find(method);
  return found != schedules_.end() && (found->second.entry == Stage::busy || found->second.osr == Stage::busy);
}

bool CompileQueue::has_final_code(const Method* method) const {
  return is_quick_only_ ? method->state->code.load_acquire() != nullptr : has_optimized_code(method);
}

void CompileQueue::note_progress(Method* method, uint32_t pc, uint64_t now) {
  MethodProfile& profile = profile_of(method);
  Schedule& schedule = schedule_of(method);
  // Makes room before a count can wrap. Only the ratios between a method's counts suffer.
  if (profile.invocations == UINT32_MAX) profile.invocations /= 2;
  if (profile.back_edges > UINT32_MAX - kQuickOnlyReportInterval) profile.back_edges /= 2;

  if (pc != Jit::kMethodEntry) consider_loop({method, pc}, profile, schedule, now);
  // A method that has been called only once may never be called again.
  if (pc == Jit::kMethodEntry || profile.invocations > 1) consider_entry(method, profile, schedule, now);
}

void CompileQueue::consider_entry(Method* method, MethodProfile& profile, Schedule& schedule, uint64_t now) {
  const uint64_t heat = heat_of(profile);
  if (schedule.entry == Stage::idle && !has_final_code(method)) {
    if (heat < schedule.due_heat) {
      profile.invocation_limit = saturate(profile.invocations + (schedule.due_heat - heat));
      return;
    }
    schedule.entry = Stage::busy;
    waiting_.push_back({{method, Jit::kMethodEntry}, &profile, heat, now});
  }
  profile.invocation_limit = UINT32_MAX;
}

void CompileQueue::consider_loop(const Task& task, MethodProfile& profile, Schedule& schedule, uint64_t now) {
  profile.back_edge_limit = profile.back_edges + (is_quick_only_ ? kQuickOnlyReportInterval : kBackEdgeReportInterval);
  // The wait that ends a deoptimization loop holds even so.
  const bool is_forced = stress_modes.enters_loops && profile.recompilations < kPromptRecompilations;
  if (is_forced) profile.back_edge_limit = profile.back_edges;
  if (schedule.osr != Stage::idle || (profile.back_edges < schedule.due_back_edges && !is_forced)) return;
  const bool is_stuck =
      is_forced || has_final_code(task.method) || profile.back_edges / kLongLoop >= profile.invocations;
  if (!is_stuck || find_osr_code(task.method, task.pc) != nullptr) return;
  schedule.osr = Stage::busy;
  waiting_.push_back({task, &profile, heat_of(profile), now});
}

void CompileQueue::add_replacement(Method* method, uint64_t now) {
  Stage& stage = schedule_of(method).entry;
  if (stage != Stage::idle) return;
  stage = Stage::busy;
  const MethodProfile& profile = profile_of(method);
  waiting_.push_back({{method, Jit::kMethodEntry}, &profile, heat_of(profile), now, true});
}

void CompileQueue::note_retired(Method* method, CodeLoss loss) {
  MethodProfile& profile = profile_of(method);
  Schedule& schedule = schedule_of(method);
  // The interpreter first has to profile the path that the code lacked.
  uint64_t delay = threshold_ / 4;
  if (loss == CodeLoss::failure && ++profile.recompilations > kPromptRecompilations) {
    delay = (delay + 1) << std::min(profile.recompilations - kPromptRecompilations, kMostDoublings);
  }
  // Where the hot code does not fit, only the hottest comes back.
  if (loss == CodeLoss::eviction) delay = (delay + 1) << std::min(2 * ++schedule.evictions, kMostDoublings);
  schedule.due_heat = heat_of(profile) + delay;
  schedule.due_back_edges = saturate(profile.back_edges + delay * kLoopThresholdFactor);
  profile.invocation_limit = 0;
}

void CompileQueue::forget_dying_methods() {
  std::erase_if(waiting_, [](const Waiting& waiting) { return is_dying(waiting.task.method->holder); });
  erase_if(schedules_, [](const auto& entry) { return is_dying(entry.first->holder); });
}

void CompileQueue::drop_cold_tasks(uint64_t now) {
  std::erase_if(waiting_, [&](const Waiting& waiting) {
    if (waiting.is_replacement) return false;
    if (threshold_ == 0 || now - waiting.since < kColdAfter || heat_of(*waiting.profile) != waiting.heat) return false;
    finish(waiting.task, false);
    return true;
  });
}

std::optional<Task> CompileQueue::take(uint64_t now) {
  drop_cold_tasks(now);
  if (waiting_.empty()) return std::nullopt;
  const auto rate = [&](const Waiting& waiting) {
    return static_cast<double>(heat_of(*waiting.profile) - waiting.heat + 1) /
           static_cast<double>(now - waiting.since + 1000);
  };
  const auto hottest = std::max_element(waiting_.begin(), waiting_.end(),
                                        [&](const Waiting& one, const Waiting& two) { return rate(one) < rate(two); });
  const Task task = hottest->task;
  *hottest = waiting_.back();
  waiting_.pop_back();
  // Only what a method has done lately counts.
  for (Waiting& waiting : waiting_) {
    if (now - waiting.since < kColdAfter) continue;
    waiting.heat = heat_of(*waiting.profile);
    waiting.since = now;
  }
  return task;
}

void CompileQueue::finish(const Task& task, bool declined) {
  MethodProfile& profile = profile_of(task.method);
  Schedule& schedule = schedule_of(task.method);
  schedule.stage_of(task) = declined ? Stage::declined : Stage::idle;
  if (task.pc == Jit::kMethodEntry) profile.invocation_limit = 0;
  // Frames that are in a loop get time to leave it, or to reach the header that has code now.
  const uint32_t grace =
      task.pc == Jit::kMethodEntry ? threshold_ * kLoopThresholdFactor : 16 * kBackEdgeReportInterval;
  schedule.due_back_edges = std::max(schedule.due_back_edges, saturate(uint64_t{profile.back_edges} + grace));
}

}  // namespace hexart::compiler
