// When methods are due to be compiled, and in which order.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/classes/class.h"
#include "runtime/execution/engines.h"

namespace hexart {
class MethodProfile;
}

namespace hexart::compiler {

struct Task {
  Method* method;
  uint32_t pc;  // `Jit::kMethodEntry`, or a loop header.
};

// It steers the interpreter through the limits in each method's profile. Not thread-safe. Times are in microseconds.
class CompileQueue {
 public:
  // A method is due once its heat reaches `threshold`: one for each call, and a fraction for each back edge.
  // With `is_quick_only`, quick code is all that a method ever gets.
  CompileQueue(uint32_t threshold, bool is_quick_only) : threshold_(threshold), is_quick_only_(is_quick_only) {}

  bool empty() const { return waiting_.empty(); }
  // Whether a task for the method is waiting or being compiled.
  bool is_busy_with(const Method* method) const;

  // The profile has passed a limit at `pc`. Queues the method if it is due, and sets the next limit.
  void note_progress(Method* method, uint32_t pc, uint64_t now);
  // Queues a method that has code already.
  void add_replacement(Method* method, uint64_t now);
  void note_retired(Method* method, CodeLoss loss);
  void forget_dying_methods();

  // The waiting task whose method is heating fastest. Those that have gone cold are dropped.
  std::optional<Task> take(uint64_t now);
  // Ends a task that was taken. A declined one is never queued again.
  void finish(const Task& task, bool declined);

 private:
  enum class Stage : uint8_t { idle, busy, declined };

  struct Schedule {
    uint64_t due_heat;
    uint32_t due_back_edges;
    Stage entry = Stage::idle;
    Stage osr = Stage::idle;
    uint32_t evictions = 0;

    Stage& stage_of(const Task& task);
  };

  struct Waiting {
    Task task;
    const MethodProfile* profile;
    uint64_t heat;  // At `since`.
    uint64_t since;
    bool is_replacement = false;  // Then its code runs, and its heat does not change.
  };

  Schedule& schedule_of(const Method* method);
  bool has_final_code(const Method* method) const;
  void consider_entry(Method* method, MethodProfile& profile, Schedule& schedule, uint64_t now);
  void consider_loop(const Task& task, MethodProfile& profile, Schedule& schedule, uint64_t now);
  void drop_cold_tasks(uint64_t now);

  uint32_t threshold_;
  bool is_quick_only_;
  boost::unordered_flat_map<const Method*, Schedule> schedules_;
  std::vector<Waiting> waiting_;
};

}  // namespace hexart::compiler
