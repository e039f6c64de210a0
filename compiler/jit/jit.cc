#include "compiler/jit/jit.h"

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <condition_variable>
#include <cstdio>
#include <ctime>
#include <mutex>

#include "compiler/compile.h"
#include "compiler/jit/queue.h"
#include "compiler/target/target.h"
#include "runtime/classes/unloading.h"
#include "runtime/code/code_sweep.h"
#include "runtime/code/image_code.h"
#include "runtime/diagnosis/options.h"
#include "runtime/diagnosis/perf_map.h"
#include "runtime/heap/root_pool.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/system.h"
#include "runtime/options.h"
#include "runtime/profile/method_profile.h"
#include "runtime/stats.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace compiler {
namespace {

constexpr uint32_t kDefaultThreshold = 1000;
constexpr uint32_t kDefaultCacheKiB = 128 * 1024;

uint64_t microseconds_on(clockid_t clock) { return clock_nanos(clock) / 1000; }

struct JitOptions {
  uint32_t max_compilations = UINT32_MAX;
  uint32_t cache_kib = kDefaultCacheKiB;
  bool dump_code = false;  // Into a sparse file, with each method at the offset of its address.
  bool wait = false;       // A thread waits for what it has made due, so that a run is repeatable.
  std::shared_ptr<const CompilerOptions> compiler;
};

// False if `word` is not `prefix` and a value.
Checked<bool> parse_number(std::string_view word, std::string_view prefix, uint32_t least, uint32_t most,
                           uint32_t& out) {
  if (!word.starts_with(prefix)) return false;
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data() + prefix.size(), end, out);
  if (error == std::errc() && stop == end && out >= least && out <= most) return true;
  return Error{fmt::format("compiler option {} needs a number from {} to {}", word, least, most)};
}

Checked<JitOptions> parse_options(const std::vector<std::string>& words) {
  JitOptions result;
  std::vector<std::string> others;
  for (const std::string& word : words) {
    if (HEXART_TRY(parse_number(word, "max-compilations=", 0, UINT32_MAX, result.max_compilations))) continue;
    if (HEXART_TRY(parse_number(word, "code-cache-kb=", 16, 512 * 1024, result.cache_kib))) continue;
    if (word == "dump-code") {
      result.dump_code = true;
    } else if (word == "wait") {
      result.wait = true;
    } else {
      others.push_back(word);
    }
  }
  result.compiler = HEXART_TRY(parse_compiler_options(others));
  if (backend_of(*result.compiler) == Backend::portable) {
    return Error{"the JIT is quick or optimizing; only `hexart compile` has the portable back end"};
  }
  return result;
}

std::string describe(const Task& task) {
  const std::string name = hexart::describe(task.method);
  return task.pc == Jit::kMethodEntry ? name : fmt::format("{} at loop {}", name, task.pc);
}

class BackgroundJit final : public Jit {
 public:
  BackgroundJit(JitOptions settings, uint32_t threshold)
      : settings_(std::move(settings)), threshold_(threshold), queue_(threshold, is_quick_only_) {
    if (settings_.dump_code) code_dump_ = std::fopen(fmt::format("/tmp/perf-{}.code", getpid()).c_str(), "wxe");
  }

  void request(Thread& self, Method* method, uint32_t pc) override {
    MethodProfile& profile = profile_of(method);
    if (pc == kMethodEntry && profile.invocations == 0 && threshold_ != 0) {
      // Most methods never come back, so their first call takes no lock.
      profile.invocation_limit = threshold_;
      return;
    }
    {
      const std::lock_guard lock(mutex_);
      queue_.note_progress(method, pc, microseconds_on(CLOCK_MONOTONIC));
      if (!queue_.is_busy_with(method)) return;
    }
    see_to(self, method);
  }

  void replace(Thread& self, Method* method) override {
    if (is_quick_only_) return;
    {
      const std::lock_guard lock(mutex_);
      queue_.add_replacement(method, microseconds_on(CLOCK_MONOTONIC));
    }
    see_to(self, method);
  }

  void note_retired(Method* method, CodeLoss loss) override {
    const std::lock_guard lock(mutex_);
    queue_.note_retired(method, loss);
  }

  void between_compilations(Thread& self, FunctionRef<void()> work) override {
    // The compiler may be waiting for the world to stop, which a critical section keeps it from.
    if (self.is_in_critical_section()) return work();
    {
      const NativeScope native(self);
      std::unique_lock lock(mutex_);
      ++pauses_;
      task_finished_.wait(lock, [&] { return !is_compiling_; });
    }
    work();
    const std::lock_guard lock(mutex_);
    if (--pauses_ == 0) has_work_.notify_one();
  }

  void forget_dying_methods() {
    const std::lock_guard lock(mutex_);
    queue_.forget_dying_methods();
  }

  // Lets the compilation that is under way end first.
  void report_timing() {
    std::unique_lock lock(mutex_);
    task_finished_.wait(lock, [&] { return !is_compiling_; });
    fmt::print(stderr, "{}", timing_report(*settings_.compiler));
  }

 private:
  void see_to(Thread& self, const Method* queued) {
    if (!thread_started_.exchange(true)) start_thread(self);
    has_work_.notify_one();
    if (threshold_ == 0 || settings_.wait) {
      const NativeScope native(self);
      std::unique_lock lock(mutex_);
      task_finished_.wait(lock, [&] { return has_no_thread_ || !queue_.is_busy_with(queued); });
    }
  }

  // Where the system has no room for a thread, everything stays interpreted.
  void start_thread(Thread& self) {
    const auto body = [](Thread& thread) { static_cast<BackgroundJit*>(engines.jit)->work(thread); };
    if (Threads::start(self, nullptr, kCompilerStackSize, body) != nullptr) return;
    const std::lock_guard lock(mutex_);
    has_no_thread_ = true;
    task_finished_.notify_all();
  }

  [[noreturn]] void work(Thread& self) {
    pthread_setname_np(pthread_self(), "hexart-jit");
    const NativeScope native(self);
    for (;;) {
      {
        std::unique_lock lock(mutex_);
        has_work_.wait(lock, [&] { return !queue_.empty() && pauses_ == 0; });
        is_compiling_ = true;
      }
      run_next_task(self);
      const std::lock_guard lock(mutex_);
      is_compiling_ = false;
      task_finished_.notify_all();
    }
  }

  void run_next_task(Thread& self) {
    ClassPins pins;
    std::optional<Task> task;
    {
      // A waiting task does not keep its class loaded.
      const ManagedScope managed(self);
      const std::lock_guard lock(mutex_);
      task = queue_.take(microseconds_on(CLOCK_MONOTONIC));
      task_finished_.notify_all();  // Some may have been dropped.
      if (!task) return;
      pins.add(task->method->holder);
    }
    const bool declined = compilations_left_ == 0 || !compile(self, *task);
    const std::lock_guard lock(mutex_);
    queue_.finish(*task, declined);
  }

  // False if there is no use in trying again.
  bool compile(Thread& self, const Task& task) {
    --compilations_left_;
    if (settings_.wait && options().verbose_jit) fmt::print(stderr, "[jit] compiling {}\n", describe(task));
    const uint64_t start = microseconds_on(CLOCK_THREAD_CPUTIME_ID);
    const CompileRequest request{.method = task.method, .pc = task.pc, .is_quick = is_quick_only_};
    const Checked<CompiledMethod> result =
        compile_method(self, request, host_target(), *settings_.compiler, code_constants());
    const auto microseconds = static_cast<uint32_t>(microseconds_on(CLOCK_THREAD_CPUTIME_ID) - start);
    stats.jit_microseconds += microseconds;
    if (!result.ok()) {
      ++stats.bailouts;
      log("declined", task, result.error().message);
      return false;
    }

    return install(self, task, new_code(request, result.value()), microseconds);
  }

  bool install(Thread& self, const Task& task, const NewCode& code, uint32_t microseconds) {
    const ManagedScope managed(self);
    make_room_for_code(self, code.bytes.size());
    const Expected<const CompiledCode*, InstallFailure> installed = install_code(code);
    if (installed.ok()) {
      announce(task, *installed.value(), microseconds);
      return true;
    }
    const bool is_full = installed.error() == InstallFailure::cache_full;
    log("discarded", task, is_full ? "the code cache has no room for it" : "an assumption was broken meanwhile");
    for (Root* root : code.constants) code_constants().remove(root);
    if (is_full) note_retired(task.method, CodeLoss::eviction);
    return code.bytes.size() < code_cache_usage().second;
  }

  void announce(const Task& task, const CompiledCode& code, uint32_t microseconds) {
    ++stats.jit_methods;
    if (code.is_osr()) ++stats.osr_methods;
    stats.code_bytes += code.size;
    if (options().verbose_jit) {
      log("compiled", task,
          fmt::format("{} bytes{} at {:#x} in {} us", code.size, code.is_quick ? " of quick code" : "", code.address(),
                      microseconds));
    }
    add_to_perf_map(code);
    if (code_dump_ != nullptr && fseeko(code_dump_, code.address(), SEEK_SET) == 0) {
      std::fwrite(at_address<uint8_t>(code.address()), 1, code.size, code_dump_);
      std::fflush(code_dump_);
    }
  }

  static void log(const char* event, const Task& task, std::string_view detail) {
    if (options().verbose_jit) fmt::print(stderr, "[jit] {} {}: {}\n", event, describe(task), detail);
  }

  const JitOptions settings_;
  const uint32_t threshold_;
  const bool is_quick_only_ = backend_of(*settings_.compiler) == Backend::quick;
  std::atomic<bool> thread_started_{false};

  // The compiler thread's own.
  uint32_t compilations_left_ = settings_.max_compilations;
  FILE* code_dump_ = nullptr;

  std::mutex mutex_;  // Guards the rest. Never held across a safepoint.
  std::condition_variable has_work_;
  std::condition_variable task_finished_;
  CompileQueue queue_;
  uint32_t pauses_ = 0;
  bool is_compiling_ = false;
  bool has_no_thread_ = false;
};

// For a process that runs only the code of an image.
class IdleJit final : public Jit {
 public:
  void request(Thread& /*self*/, Method* method, uint32_t /*pc*/) override {
    MethodProfile& profile = profile_of(method);
    profile.invocation_limit = profile.back_edge_limit = UINT32_MAX;
    if (profile.invocations == UINT32_MAX) profile.invocations /= 2;
    if (profile.back_edges == UINT32_MAX) profile.back_edges /= 2;
  }
  void replace(Thread& /*self*/, Method* /*method*/) override {}
  void note_retired(Method* /*method*/, CodeLoss /*loss*/) override {}
  void between_compilations(Thread& /*self*/, FunctionRef<void()> work) override { work(); }
};

// An image's stubs serve the JIT's code too.
void install_stubs() {
  const Target& target = host_target();
  if (anchors.code != nullptr) {
    code_abi = {target.convention(), anchors.code->stubs};
  } else {
    const GeneratedStubs stubs = target.generate_stubs();
    code_abi = {target.convention(), stubs.at(copy_to_code_cache(stubs.bytes))};
  }
  engines.bridge = code_abi.stubs.bridge;
}

}  // namespace
}  // namespace compiler

Checked<> start_jit() {
  const bool has_image_code = adopt_image_code();
  if (!options().use_jit) {
    if (anchors.code != nullptr) compiler::install_stubs();
    if (has_image_code) engines.jit = new compiler::IdleJit;
    return {};
  }
  compiler::JitOptions settings = HEXART_TRY(compiler::parse_options(options().compiler_options));
  HEXART_TRY(initialize_code_cache(settings.cache_kib * 1024, diagnosis_options().serves_perf));
  compiler::install_stubs();
  engines.jit =
      new compiler::BackgroundJit(std::move(settings), options().jit_threshold.value_or(compiler::kDefaultThreshold));
  add_unloading_listener([] { static_cast<compiler::BackgroundJit*>(engines.jit)->forget_dying_methods(); });
  if (std::count(options().compiler_options.begin(), options().compiler_options.end(), "time") != 0) {
    add_exit_hook([] { static_cast<compiler::BackgroundJit*>(engines.jit)->report_timing(); });
  }
  return {};
}

}  // namespace hexart
