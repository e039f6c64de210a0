#include "runtime/jdk/signals.h"

#include <pthread.h>
#include <semaphore.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "runtime/diagnosis/heap_dump.h"
#include "runtime/jdk/management/thread_dump.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/threads.h"
#include "runtime/memory/regions.h"
#include "runtime/natives/builtin.h"
#include "runtime/threads/threads.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

using SignalHandler = void (*)(int);

// How jdk.internal.misc.Signal names a handler. Any other value is the address of a C function.
constexpr int64_t kRefused = -1, kDefault = 0, kIgnored = 1, kJavaHandler = 2;

constinit KnownMethod kDispatch{"jdk/internal/misc/Signal", "dispatch", "(I)V"};

constinit std::atomic<uint32_t> pending_counts[NSIG];
sem_t arrivals;
// HotSpot keeps this signal for itself, so few programs take it over.
constinit std::atomic<bool> dumps_heap_on_usr2{false};

void note_signal(int number) {
  const int saved_errno = errno;
  pending_counts[number].fetch_add(1);
  sem_post(&arrivals);
  errno = saved_errno;
}

int take_signal() {
  while (sem_wait(&arrivals) != 0) {
  }
  int number = 1;
  while (pending_counts[number].load() == 0) ++number;
  pending_counts[number].fetch_sub(1);
  return number;
}

// ART writes to its log, which a setting such as "*:w" limits to what is more urgent.
std::FILE* stream_for_thread_dumps() {
  if (!tuning().mimics_art) return stdout;
  const char* tags = std::getenv("ANDROID_LOG_TAGS");
  const char* all = tags != nullptr ? std::strstr(tags, "*:") : nullptr;
  return all != nullptr && std::strspn(all + 2, "wefs") != 0 ? nullptr : stderr;
}

// Most runs get no signal, so the thread joins the VM only at the first.
void* dispatch_signals(void* /*unused*/) {
  for (;;) {
    const int number = take_signal();
    Thread& self = Thread::current() != nullptr ? *Thread::current() : Threads::attach();
    const ManagedScope managed(self);
    if (number == SIGQUIT && !tuning().leaves_signals_alone) {
      const std::string text = dump_threads_as_text(self);
      const NativeScope native(self);
      if (std::FILE* out = stream_for_thread_dumps()) {
        std::fwrite(text.data(), 1, text.size(), out);
        std::fflush(out);
      }
    } else if (number == SIGUSR2 && dumps_heap_on_usr2) {
      dump_heap_and_say_so(self);
    } else if (self.java_thread != nullptr || attach_java_thread(self, "Signal Dispatcher", nullptr, true).ok()) {
      static_cast<void>(kDispatch.call(self, number));
    }
    // There is no caller to tell: without room for a handler's thread, the signal is lost.
    self.take_exception();
  }
}

bool start_dispatcher() {
  static const bool started = [] {
    pthread_t thread{};
    return sem_init(&arrivals, 0, 0) == 0 && pthread_create(&thread, nullptr, dispatch_signals, nullptr) == 0;
  }();
  return started;
}

bool install(int number, SignalHandler handler) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  return sigaction(number, &action, nullptr) == 0;
}

int32_t find_signal(Thread& /*self*/, Object* name) {
  const std::string wanted = to_mutf8(name);
  for (int number = 1; number < NSIG; ++number) {
    const char* abbreviation = sigabbrev_np(number);
    if (abbreviation != nullptr && wanted == abbreviation) return number;
  }
  return wanted == "IO" ? SIGIO : -1;
}

int64_t handle_signal(Thread& /*self*/, int32_t number, int64_t handler) {
  if (number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL) return kRefused;
  if (number == SIGQUIT && !tuning().leaves_signals_alone) return kRefused;
  // No Java code may run once an image is frozen, so Ctrl-C keeps its usual effect.
  if (is_building_image()) return kIgnored;
  struct sigaction previous {};
  if (sigaction(number, nullptr, &previous) != 0) return kRefused;
  // Whoever started the process, nohup for one, wants it to outlive these.
  const bool ends_program = number == SIGHUP || number == SIGINT || number == SIGTERM;
  if (ends_program && tuning().leaves_signals_alone) return kRefused;
  if (ends_program && previous.sa_handler == SIG_IGN) return kIgnored;

  const bool installed = handler == kJavaHandler
                             ? start_dispatcher() && install(number, note_signal)
                             : install(number, reinterpret_cast<SignalHandler>(static_cast<uintptr_t>(handler)));
  if (!installed) return kRefused;
  if (number == SIGUSR2 && dumps_heap_on_usr2.exchange(false)) return kDefault;
  if (previous.sa_handler == note_signal) return kJavaHandler;
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(previous.sa_handler));
}

void raise_signal(Thread& /*self*/, int32_t number) { std::raise(number); }

constexpr Builtin kBuiltins[] = {
    {"findSignal0", "", builtin<find_signal>},
    {"handle0", "", builtin<handle_signal>},
    {"raise0", "", builtin<raise_signal>},
};
const BuiltinTable kTable{"jdk/internal/misc/Signal", kBuiltins};

}  // namespace

void dump_on_signals() {
  if (tuning().leaves_signals_alone || !start_dispatcher()) return;
  install(SIGQUIT, note_signal);
  // A host program or a library may have a use for it.
  struct sigaction previous {};
  if (sigaction(SIGUSR2, nullptr, &previous) != 0 || previous.sa_handler != SIG_DFL) return;
  dumps_heap_on_usr2 = true;
  install(SIGUSR2, note_signal);
}

void ignore_io_signals() {
  // Child processes would inherit SIG_IGN, but not a handler.
  for (const int number : {SIGPIPE, SIGXFSZ}) install(number, [](int) {});
}

}  // namespace hexart
