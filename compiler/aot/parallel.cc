#include "compiler/aot/parallel.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <numeric>

#include "libdexfile/bytecode/code.h"
#include "runtime/classes/method_body.h"
#include "runtime/heap/root_pool.h"
#include "runtime/threads/threads.h"

namespace hexart::compiler {
namespace {

// Runs `work` in native state on the calling thread and on others, which are numbered from zero.
class Crew {
 public:
  using Work = FunctionRef<void(Thread& thread, uint32_t number)>;

  explicit Crew(Work work) : work_(work) {}

  void run(Thread& self, size_t threads) {
    static Crew* current = nullptr;
    current = this;
    uint32_t started = 1;
    // Where the system has no room for more threads, fewer do the work.
    while (started < threads && Threads::start(self, nullptr, kCompilerStackSize,
                                               [](Thread& thread) { current->join(thread); }) != nullptr) {
      ++started;
    }
    join(self);
    const NativeScope native(self);
    std::unique_lock lock(mutex_);
    thread_ended_.wait(lock, [&] { return ended_threads_ == started; });
  }

 private:
  void join(Thread& self) {
    const NativeScope native(self);
    work_(self, next_thread_++);
    const std::lock_guard lock(mutex_);
    ++ended_threads_;
    thread_ended_.notify_one();
  }

  Work work_;
  std::atomic<uint32_t> next_thread_{0};
  std::mutex mutex_;
  std::condition_variable thread_ended_;
  uint32_t ended_threads_ = 0;
};

}  // namespace

void for_each_in_parallel(Thread& self, size_t count, uint32_t threads, FunctionRef<void(size_t)> work) {
  constexpr size_t kRun = 32;
  std::atomic<size_t> next{0};
  const auto take_runs = [&](Thread& /*thread*/, uint32_t /*number*/) {
    for (size_t first = 0; (first = next.fetch_add(kRun)) < count;) {
      for (size_t i = first; i < std::min(first + kRun, count); ++i) work(i);
    }
  };
  Crew(take_runs).run(self, std::min<size_t>(threads, count / kRun));
}

std::vector<Checked<CompiledMethod>> compile_in_parallel(Thread& self, std::span<const CompileRequest> requests,
                                                         const Target& target,
                                                         const std::vector<std::string>& option_words, uint32_t threads,
                                                         CompileObserver& observer) {
  // The largest go first, so that no thread is left with one at the end.
  std::vector<size_t> order(requests.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t i) { return verified_body(requests[i].method).code.size(); });

  std::vector<Checked<CompiledMethod>> results(requests.size(), Error{});
  std::atomic<size_t> next_turn{0};
  std::atomic<size_t> done{0};
  const auto work = [&](Thread& thread, uint32_t number) {
    const std::shared_ptr<const CompilerOptions> options = parse_compiler_options(option_words).value();
    // It stays empty, since the objects of an image need no slots.
    RootPool constants{RootPool::Strength::strong};
    for (size_t turn = 0; (turn = next_turn++) < order.size();) {
      const CompileRequest& request = requests[order[turn]];
      observer.started(number, request.method);
      results[order[turn]] = compile_method(thread, request, target, *options, constants);
      observer.finished(number, ++done, order.size());
    }
    fmt::print(stderr, "{}", timing_report(*options));
  };
  Crew(work).run(self, std::min<size_t>(threads, requests.size()));
  return results;
}

}  // namespace hexart::compiler
