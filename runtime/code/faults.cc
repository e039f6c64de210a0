#include "runtime/code/faults.h"

#define UNW_LOCAL_ONLY
#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/core.h>
#include <libunwind.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "runtime/code/compiled_code.h"
#include "runtime/code/signal_context.h"
#include "runtime/execution/frame.h"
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
    if (Dl_info owner; dladdr(reinterpret_cast<void*>(pc), &owner) == 0) break;
    get_name(&cursor, name, sizeof(name), &offset);
    fmt::print(stderr, "  {:#x} {}+{:#x}\n", pc, name, offset);
  } while (++count < kMaxReportedFrames && step(&cursor) > 0);
}

#endif

// The interpreter shows its frames to the thread only when it calls out, so the youngest may be missing or stale.
void report_java_frames(Thread& self) {
  fmt::print(stderr, "Java frames, as last recorded:\n");
  int count = 0;
  walk_stack(self, [&](const JavaFrame& frame) {
    fmt::print(stderr, "  {} at {}\n", describe(frame.method), frame.pc);
    return ++count < kMaxReportedFrames;
  });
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

  // The process is lost, so what follows need not be safe in a signal handler. A second fault ends it at once.
  std::signal(SIGABRT, SIG_DFL);
  fmt::print(stderr, "hexart: crashed: {} at pc {:#x}, address {}\n", strsignal(signal_number), pc, info->si_addr);
  if (code != nullptr) fmt::print(stderr, "In compiled code: {}+{:#x}\n", describe(code->method), pc - code->address());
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
  for (const int signal_number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) sigaction(signal_number, &action, nullptr);
}

}  // namespace hexart
