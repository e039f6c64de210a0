#include "runtime/heap/workers.h"

#include <pthread.h>

#include <algorithm>

#include "runtime/diagnosis/profiler.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

// Beyond this, memory bandwidth is the limit.
constexpr uint32_t kMostWorkers = 8;
constexpr size_t kWorkerStackSize = 256U << 10;
constexpr uint32_t kSpinsBeforeSleep = 2000;

// The threads that help the collecting one. They start when they are first needed.
class Crew {
 public:
  Crew() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kWorkerStackSize);
    for (uint32_t i = 1; i < worker_count(); ++i) {
      // A job needs no helper, so failing to start one only costs time.
      pthread_t thread{};
      if (pthread_create(&thread, &attributes, serve, this) == 0) pthread_setname_np(thread, "GC worker");
    }
    pthread_attr_destroy(&attributes);
  }

  void run(FunctionRef<void(uint32_t)> job) {
    job_ = &job;
    attendance_ = kOpen;
    ++serial_;
    futex_wake(&serial_);
    job(0);
    attendance_ -= kOpen;
    if (spin_until(kSpinsBeforeSleep, [&] { return attendance_ == 0; })) return;
    for (uint32_t seen = 0; (seen = attendance_) != 0;) futex_wait(&attendance_, seen);
  }

 private:
  static constexpr uint32_t kOpen = 1U << 31;

  static void* serve(void* argument) {
    Crew& crew = *static_cast<Crew*>(argument);
    const uint32_t worker = ++crew.started_;
    const CollectorScope profiled;
    for (;;) {
      const uint32_t serial = crew.serial_;
      if (crew.join()) {
        (*crew.job_)(worker);
        if (--crew.attendance_ == 0) futex_wake(&crew.attendance_);
      }
      futex_wait(&crew.serial_, serial);
    }
  }

  bool join() {
    for (uint32_t seen = attendance_; (seen & kOpen) != 0;) {
      if (attendance_.compare_exchange_weak(seen, seen + 1)) return true;
    }
    return false;
  }

  const FunctionRef<void(uint32_t)>* job_ = nullptr;
  std::atomic<uint32_t> attendance_{0};  // Helpers at work, plus `kOpen` while more may join.
  std::atomic<uint32_t> serial_{0};
  std::atomic<uint32_t> started_{0};
};

}  // namespace

uint32_t worker_count() { return std::min(processor_count(), kMostWorkers); }

void run_on_workers(FunctionRef<void(uint32_t)> job) {
  static auto* const crew = new Crew;
  crew->run(job);
}

void TaskExchange::announce() {
  ++news_;
  if (sleepers_ != 0) futex_wake(&news_);
}

void TaskExchange::share(TaskStack& tasks) {
  const auto middle = tasks.begin() + static_cast<ptrdiff_t>(tasks.size() / 2);
  {
    const std::lock_guard lock(mutex_);
    packets_.emplace_back(tasks.begin(), middle);
    --demand_;
  }
  announce();
  tasks.erase(tasks.begin(), middle);
}

void TaskExchange::become_idle() {
  const std::lock_guard lock(mutex_);
  if (--busy_ == 0) announce();
}

bool TaskExchange::take(TaskStack& tasks) {
  ++demand_;
  for (;;) {
    const uint32_t seen = news_;
    {
      const std::lock_guard lock(mutex_);
      if (!packets_.empty()) {
        tasks.assign(packets_.back().begin(), packets_.back().end());
        packets_.pop_back();
        ++busy_;
        return true;
      }
      if (busy_ == 0) return false;
    }
    if (spin_until(kSpinsBeforeSleep, [&] { return news_ != seen; })) continue;
    ++sleepers_;
    futex_wait(&news_, seen);
    --sleepers_;
  }
}

}  // namespace hexart
