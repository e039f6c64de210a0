// The kernel signals whichever thread is using the processor, wherever it is, so safepoints cause no bias. The handler
// copies the names of the thread's frames, since their classes may be unloaded later, and another thread merges those.
#include "runtime/diagnosis/profiler.h"

#include <fmt/core.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/time.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <mutex>

#include "runtime/code/compiled_code.h"
#include "runtime/diagnosis/call_tree.h"
#include "runtime/diagnosis/interrupted_stack.h"
#include "runtime/diagnosis/native_symbols.h"
#include "runtime/diagnosis/options.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/system.h"
#include "runtime/memory/regions.h"
#include "runtime/options.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

// The kernel makes it a tick of its clock, if that is longer.
constexpr suseconds_t kIntervalMicroseconds = 1000;
constexpr size_t kSampleSlots = 64;

FrameKind kind_of(const InterruptedFrame& frame) {
  if (frame.is_inlined) return FrameKind::inlined;
  if (frame.code == nullptr) return frame.method->has(flag::kNative) ? FrameKind::native : FrameKind::interpreted;
  if (frame.code->is_quick) return FrameKind::quick;
  return is_in_image(frame.code) ? FrameKind::ahead_of_time : FrameKind::optimized;
}

// One stack, on its way from a handler to the tree.
struct Sample {
  enum class State : uint32_t { free, being_taken, taken };

  struct Frame {
    FrameKind kind;
    uintptr_t function;  // Zero unless its name is yet to be found.
    std::string_view name;
  };

  void take(void* context) {
    frame_count = text_size = 0;
    is_cut_short = false;
    prctl(PR_GET_NAME, thread_name.data());
    const auto add_native = [&](const NativeFrame& frame) {
      frames[frame_count++] = {CollectorScope::is_open ? FrameKind::collector : FrameKind::native,
                               frame.function != 0 ? frame.function : frame.pc,
                               {}};
    };
    walk_interrupted_stack(context, add_native, [&](const InterruptedFrame& frame) { return add(frame); });
  }

  bool add(const InterruptedFrame& frame) {
    const std::string_view holder = frame.method->holder->name->view();
    const std::string_view name = frame.method->name->view();
    const size_t size = holder.size() + 1 + name.size();
    is_cut_short = frame_count == frames.size() || size > text.size() - text_size;
    if (is_cut_short) return false;
    char* start = text.data() + text_size;
    char* dot = std::ranges::replace_copy(holder, start, '/', '.').out;
    *dot = '.';
    std::ranges::copy(name, dot + 1);
    text_size += size;
    frames[frame_count] = {kind_of(frame), 0, {start, size}};
    ++frame_count;
    return true;
  }

  std::atomic<State> state{State::free};
  int64_t milliseconds;
  bool is_cut_short;
  size_t frame_count;
  size_t text_size;
  std::array<char, 16> thread_name;
  std::array<Frame, 1024> frames;  // Youngest first.
  std::array<char, 64 << 10> text;
};

class Profiler {
 public:
  Checked<> start() {
    for (const std::string& path : diagnosis_options().profile_files) {
      files_.push_back(std::fopen(path.c_str(), "we"));
      if (files_.back() == nullptr) return Error{fmt::format("{}: {}", path, std::strerror(errno))};
    }
    const auto body = [](void* profiler) -> void* { static_cast<Profiler*>(profiler)->keep_merging(); };
    pthread_t thread{};
    if (sem_init(&taken_, 0, 0) != 0 || pthread_create(&thread, nullptr, body, this) != 0) {
      return Error{"there is no room for the profiler's thread"};
    }
    pthread_setname_np(thread, "hexart-profiler");
    return {};
  }

  // In the handler. A sample stands for all the time that its thread has used since its last one, so neither the
  // timer's grain nor a lost signal skews the shares.
  void take_sample(void* context) {
    static constinit thread_local int64_t charged = 0;
    const int64_t used = clock_nanos(CLOCK_THREAD_CPUTIME_ID) / kNanosecondsPerMillisecond;
    if (used == charged) return;
    for (Sample& sample : samples_) {
      auto expected = Sample::State::free;
      if (!sample.state.compare_exchange_strong(expected, Sample::State::being_taken)) continue;
      sample.milliseconds = used - std::exchange(charged, used);
      sample.take(context);
      sample.state = Sample::State::taken;
      sem_post(&taken_);
      return;
    }
  }

  void write_files() {
    const std::lock_guard lock(mutex_);
    merge_samples();
    for (size_t i = 0; i < files_.size(); ++i) {
      const std::string& path = diagnosis_options().profile_files[i];
      path.ends_with(".html") ? tree_.write_flame_graph(files_[i], title()) : tree_.write_collapsed(files_[i]);
      const bool has_failed = std::ferror(files_[i]) != 0;
      if (std::fclose(files_[i]) != 0 || has_failed) fmt::print(stderr, "hexart: {}: {}\n", path, std::strerror(errno));
    }
  }

 private:
  static std::string title() {
    for (const auto& [name, value] : options().properties) {
      if (name == "sun.java.command") return value;
    }
    return options().class_path;
  }

  [[noreturn]] void keep_merging() {
    // Its own work is no part of the program's profile.
    sigset_t ticks;
    sigemptyset(&ticks);
    sigaddset(&ticks, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &ticks, nullptr);
    for (;;) {
      sem_wait(&taken_);
      const std::lock_guard lock(mutex_);
      merge_samples();
    }
  }

  void merge_samples() {
    for (Sample& sample : samples_) {
      if (sample.state != Sample::State::taken) continue;
      uint32_t node = tree_.child(CallTree::kRoot, FrameKind::thread, sample.thread_name.data());
      if (sample.is_cut_short) node = tree_.child(node, FrameKind::native, "[older frames]");
      for (size_t i = sample.frame_count; i-- > 0;) {
        const Sample::Frame& frame = sample.frames[i];
        node = tree_.child(node, frame.kind, frame.function != 0 ? name_of(frame.function) : frame.name);
      }
      tree_.charge(node, sample.milliseconds);
      sample.state = Sample::State::free;
    }
  }

  std::string_view name_of(uintptr_t function) {
    const auto [entry, is_new] = native_names_.try_emplace(function);
    if (is_new) {
      const NativeSymbol symbol = find_native_symbol(function);
      const std::string file = symbol.library.substr(symbol.library.rfind('/') + 1);
      entry->second = !symbol.name.empty() ? symbol.name : fmt::format("[{}]", file.empty() ? "unknown" : file);
    }
    return entry->second;
  }

  std::array<Sample, kSampleSlots> samples_;
  sem_t taken_;
  std::vector<std::FILE*> files_;

  std::mutex mutex_;  // Guards the rest.
  CallTree tree_;
  boost::unordered_flat_map<uintptr_t, std::string> native_names_;
};

// Never destroyed, since a signal may come at any time.
Profiler* profiler = nullptr;

void handle_signal(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const int saved_errno = errno;
  profiler->take_sample(context);
  errno = saved_errno;
}

bool set_timer(suseconds_t microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  return setitimer(ITIMER_PROF, &timer, nullptr) == 0;
}

}  // namespace

Checked<> start_profiler() {
  profiler = new Profiler;
  HEXART_TRY(profiler->start());
  prepare_for_interrupted_stacks();
  struct sigaction action = {};
  action.sa_sigaction = handle_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  if (sigaction(SIGPROF, &action, nullptr) != 0 || !set_timer(kIntervalMicroseconds)) {
    return Error{fmt::format("cannot start the profiler's timer: {}", std::strerror(errno))};
  }
  add_exit_hook([] {
    set_timer(0);
    profiler->write_files();
  });
  return {};
}

}  // namespace hexart
