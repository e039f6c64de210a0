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

class Batch {
 public:
  Batch(std::span<const CompileRequest> requests, const Target& target, const std::vector<std::string>& option_words,
        CompileObserver& observer)
      : requests_(requests),
        target_(target),
        option_words_(option_words),
        observer_(observer),
        order_(requests.size()),
        results_(requests.size(), Error{}) {
    // The largest go first, so that no thread is left with one at the end.
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(),
                             [&](size_t i) { return verified_body(requests[i].method).code.size(); });
  }

  std::vector<Checked<CompiledMethod>> run(Thread& self, uint32_t threads) {
    static Batch* current = nullptr;
    current = this;
    uint32_t started = 1;
    // Where the system has no room for more threads, fewer do the work.
    while (started < std::min<size_t>(threads, requests_.size()) &&
           Threads::start(self, nullptr, kCompilerStackSize, [](Thread& thread) { current->work(thread); }) !=
               nullptr) {
      ++started;
    }
    work(self);
    const NativeScope native(self);
    std::unique_lock lock(mutex_);
    thread_ended_.wait(lock, [&] { return ended_threads_ == started; });
    return std::move(results_);
  }

 private:
  void work(Thread& self) {
    const NativeScope native(self);
    const uint32_t number = next_thread_++;
    const std::shared_ptr<const CompilerOptions> options = parse_compiler_options(option_words_).value();
    // It stays empty, since the objects of an image need no slots.
    RootPool constants{RootPool::Strength::strong};
    for (size_t turn = 0; (turn = next_turn_++) < order_.size();) {
      const CompileRequest& request = requests_[order_[turn]];
      observer_.started(number, request.method);
      results_[order_[turn]] = compile_method(self, request, target_, *options, constants);
      observer_.finished(number, ++done_, order_.size());
    }
    const std::lock_guard lock(mutex_);
    fmt::print(stderr, "{}", timing_report(*options));
    ++ended_threads_;
    thread_ended_.notify_one();
  }

  std::span<const CompileRequest> requests_;
  const Target& target_;
  const std::vector<std::string>& option_words_;
  CompileObserver& observer_;
  std::vector<size_t> order_;
  std::vector<Checked<CompiledMethod>> results_;
  std::atomic<uint32_t> next_thread_{0};
  std::atomic<size_t> next_turn_{0};
  std::atomic<size_t> done_{0};

  std::mutex mutex_;
  std::condition_variable thread_ended_;
  uint32_t ended_threads_ = 0;
};

}  // namespace

std::vector<Checked<CompiledMethod>> compile_in_parallel(Thread& self, std::span<const CompileRequest> requests,
                                                         const Target& target,
                                                         const std::vector<std::string>& option_words, uint32_t threads,
                                                         CompileObserver& observer) {
  return Batch(requests, target, option_words, observer).run(self, threads);
}

}  // namespace hexart::compiler
