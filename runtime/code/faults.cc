#include "runtime/code/faults.h"

#define UNW_LOCAL_ONLY
#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/core.h>
#include <libunwind.h>
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "runtime/code/compiled_code.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/code/signal_context.h"
#include "runtime/execution/frame.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/memory/regions.h"
#include "runtime/threads/thread.h"

namespace hexart {
namespace {

constexpr int kMaxReportedFrames = 48;

#if defined(__mips64)

// libunwind's first step makes a misaligned access here, so libgcc unwinds, starting from the signal handler.
void report_native_frames(ucontext_t& /*context*/) {
  const auto report = [](_Unwind_Context* frame, void* count) {
    void* pc = reinterpret_cast<void*>(_Unwind_GetIP(frame));
    backtrace_symbols_fd(&pc, 1, STDERR_FILENO);
    return ++*static_cast<int*>(count) < kMaxReportedFrames ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  fmt::print(stderr, "Native frames:\n");
  int count = 0;
  _Unwind_Backtrace(report, &count);
}

#else

// libunwind's names are macros for symbols that differ by ISA.
#define HEXART_QUOTE(symbol) #symbol
#define HEXART_LOAD(library, function) reinterpret_cast<decltype(&(function))>(dlsym(library, HEXART_QUOTE(function)))

// The library is loaded only now, so that a launch does not pay for it.
void report_native_frames(ucontext_t& context) {
  void* library = dlopen("libunwind.so.8", RTLD_NOW);
  if (library == nullptr) return;
  const auto start = HEXART_LOAD(library, unw_init_local2);
  const auto step = HEXART_LOAD(library, unw_step);
  const auto get_register = HEXART_LOAD(library, unw_get_reg);
  const auto get_name = HEXART_LOAD(library, unw_get_proc_name);
#if defined(__arm__)
  // Here libunwind's context is just the sixteen core registers.
  auto* registers = reinterpret_cast<unw_context_t*>(&context.uc_mcontext.arm_r0);
#else
  auto* registers = reinterpret_cast<unw_context_t*>(&context);
#endif
  unw_cursor_t cursor;
  if (start == nullptr || start(&cursor, registers, UNW_INIT_SIGNAL_FRAME) != 0) return;

  fmt::print(stderr, "Native frames:\n");
  int count = 0;
  do {
    unw_word_t pc = 0;
    unw_word_t offset = 0;
    char name[256] = "?";
    get_register(&cursor, UNW_REG_IP, &pc);
    // Generated code belongs to no library, and has no unwind tables.
    Dl_info owner;
    if (dladdr(reinterpret_cast<void*>(pc), &owner) == 0) break;
    get_name(&cursor, name, sizeof(name), &offset);
    fmt::print(stderr, "  {:#x} {}+{:#x} in {}\n", pc, name, offset, owner.dli_fname);
  } while (++count < kMaxReportedFrames && step(&cursor) > 0);
}

#endif

const char* tier_of(const CompiledCode& code) {
  if (is_in_image(&code)) return code.is_quick ? "quick AOT code" : "AOT code";
  return code.is_osr() ? "JIT code for a loop" : code.is_quick ? "quick JIT code" : "JIT code";
}

// Compiled code and the interpreter show their frames to the thread only when they call out, so the youngest may be
// missing or stale.
void report_java_frames(Thread& self) {
  fmt::print(stderr, "Java frames, as last recorded:\n");
  int count = 0;
  const auto report = [&](const JavaFrame& frame, const char* tier) {
    if (++count <= kMaxReportedFrames) fmt::print(stderr, "  {} [{}]\n", describe_as_trace_element(frame), tier);
  };
  for (Frame* frame = self.top_frame; frame != nullptr && count < kMaxReportedFrames; frame = frame->previous) {
    if (frame->method == nullptr) {
      for (CompiledFrame compiled{self, *frame->compiled}; compiled.exists(); compiled.go_to_caller()) {
        for (const JavaFrame& site : compiled.methods()) report(site, tier_of(compiled.code()));
      }
    } else if (frame->method->has(flag::kNative)) {
      report({frame->method, 0}, "native");
    } else if (frame->pc != nullptr) {
      report({frame->method, frame->dex_pc()}, "interpreted");
    }
  }
}

// What each signal's action was before ours.
std::array<struct sigaction, NSIG> earlier_actions;
// The JDK's libjsig.so, when it is preloaded, keeps our handlers in place and notes what later callers ask for.
struct sigaction* (*find_later_action)(int signal_number) = nullptr;

// Passes a fault that is not ours to the handler of the host program or of a library. False if there is none.
bool chain(int signal_number, siginfo_t* info, void* context) {
  struct sigaction* later = find_later_action != nullptr ? find_later_action(signal_number) : nullptr;
  struct sigaction& stored = later != nullptr ? *later : earlier_actions[signal_number];
  const struct sigaction action = stored;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) return false;
  if ((action.sa_flags & SA_RESETHAND) != 0) stored.sa_handler = SIG_DFL;
  pthread_sigmask(SIG_BLOCK, &action.sa_mask, nullptr);
  if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(signal_number, info, context);
  } else {
    action.sa_handler(signal_number);
  }
  return true;
}

void handle_fault(int signal_number, siginfo_t* info, void* raw_context) {
  auto& context = *static_cast<ucontext_t*>(raw_context);
  const auto pc = static_cast<uintptr_t>(pc_of(context));
  const CompiledCode* code = find_code(pc);
  if (code != nullptr && signal_number == SIGSEGV) {
    if (const std::optional<uint32_t> exit =
            code->stack_maps().fault_exit(static_cast<uint32_t>(pc - code->address()))) {
      pc_of(context) = code->address() + *exit;
      return;
    }
  }
  if (code == nullptr && chain(signal_number, info, raw_context)) return;

  // The process is lost, so what follows need not be safe in a signal handler. A second fault ends it at once, and so
  // does the alarm if the report needs a lock that the thread held.
  constexpr unsigned kSecondsForReport = 20;
  struct sigaction fallback = {};
  fallback.sa_handler = SIG_DFL;
  for (const int number : {SIGABRT, SIGALRM}) sigaction(number, &fallback, nullptr);
  alarm(kSecondsForReport);
  std::array<char, 16> thread_name{};
  pthread_getname_np(pthread_self(), thread_name.data(), thread_name.size());
  fmt::print(stderr, "hexart: crashed: {} at pc {:#x}, address {}, in thread {} ({})\n", strsignal(signal_number), pc,
             info->si_addr, gettid(), thread_name.data());
  if (code != nullptr) {
    fmt::print(stderr, "In {}: {}+{:#x}\n", tier_of(*code), describe(code->method), pc - code->address());
  }
  report_native_frames(context);
  if (Thread* self = Thread::current()) report_java_frames(*self);
  std::abort();
}

}  // namespace

uintptr_t interrupted_pc(void* context) { return pc_of(*static_cast<ucontext_t*>(context)); }

void install_fault_handlers() {
  struct sigaction action = {};
  action.sa_sigaction = handle_fault;
  action.sa_flags = SA_SIGINFO;
  const auto find = [](const char* name) { return dlsym(RTLD_DEFAULT, name); };
  const auto begin_setting = reinterpret_cast<void (*)()>(find("JVM_begin_signal_setting"));
  if (begin_setting != nullptr) begin_setting();
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigaction(number, &action, &earlier_actions[number]);
  if (begin_setting != nullptr) {
    reinterpret_cast<void (*)()>(find("JVM_end_signal_setting"))();
    find_later_action = reinterpret_cast<decltype(find_later_action)>(find("JVM_get_signal_action"));
  }
  sigaction(SIGABRT, &action, &earlier_actions[SIGABRT]);
}

}  // namespace hexart
