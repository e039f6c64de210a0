// Sharing a collection's work among processors.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "libdexfile/base/function_ref.h"

namespace hexart {

// The collecting thread is worker 0.
uint32_t worker_count();

// Runs `job` on the calling thread, and on each other worker that wakes before that call is over. So a job is a loop
// that takes work while there is any, and a busy machine delays nobody.
void run_on_workers(FunctionRef<void(uint32_t worker)> job);

// A piece of a traversal. Its meaning is up to the tracer.
struct Task {
  uint32_t begin;
  uint32_t end;
};
using TaskStack = std::vector<Task>;

// Passes tasks from busy workers to idle ones. Worker 0 starts busy and the others idle.
class TaskExchange {
 public:
  // A shorter stack means a chain of objects, which only one worker can follow.
  static constexpr size_t kLeastShared = 4;

  // Gives away the older half of `tasks` if a worker is waiting for some.
  void offer(TaskStack& tasks) {
    if (demand_.load(std::memory_order_relaxed) > 0 && tasks.size() >= kLeastShared) share(tasks);
  }
  // A busy worker has run out of tasks.
  void become_idle();
  // Waits for tasks, and makes the worker busy. False once all are idle.
  bool take(TaskStack& tasks);

 private:
  void share(TaskStack& tasks);
  void announce();

  std::atomic<int32_t> demand_{0};  // Waiting workers, less the packets on offer.
  alignas(64) std::mutex mutex_;
  std::vector<TaskStack> packets_;
  uint32_t busy_ = 1;
  std::atomic<uint32_t> news_{0};
  std::atomic<uint32_t> sleepers_{0};
};

// Runs the first tracer's tasks and all that they lead to. A tracer has `tasks`, and `run<kShared>(budget)`, which
// says whether it ran out of them. Only a traversal that proves long pays for waking workers and for atomic updates.
template <typename Tracer>
void run_tasks(std::vector<Tracer>& tracers) {
  constexpr uint32_t kSoloBudget = 1U << 15;
  constexpr uint32_t kBudgetBetweenOffers = 256;
  do {
    if (tracers[0].template run<false>(kSoloBudget)) return;
  } while (tracers.size() == 1 || tracers[0].tasks.size() < TaskExchange::kLeastShared);

  TaskExchange exchange;
  run_on_workers([&](uint32_t worker) {
    Tracer& tracer = tracers[worker];
    for (bool busy = worker == 0 || exchange.take(tracer.tasks); busy; busy = exchange.take(tracer.tasks)) {
      while (!tracer.template run<true>(kBudgetBetweenOffers)) exchange.offer(tracer.tasks);
      exchange.become_idle();
    }
  });
}

// The same, and moves what each tracer has `discovered` to the end of one list.
template <typename Tracer, typename List>
void drain_tasks(std::vector<Tracer>& tracers, List& discovered) {
  run_tasks(tracers);
  for (Tracer& tracer : tracers) {
    discovered.insert(discovered.end(), tracer.discovered.begin(), tracer.discovered.end());
    tracer.discovered.clear();
  }
}

// Returns the first piece of a long range, and pushes the rest in halves, so that the oldest task is the one most worth
// sharing. `piece` is a power of two.
inline Task split_task(Task task, uint32_t piece, TaskStack& tasks) {
  while (task.end - task.begin >= 2 * piece) {
    const uint32_t middle = task.begin + ((task.end - task.begin) / 2 & ~(piece - 1));
    tasks.push_back({middle, task.end});
    task.end = middle;
  }
  return task;
}

}  // namespace hexart
