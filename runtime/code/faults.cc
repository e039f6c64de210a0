#include "runtime/code/faults.h"

#include <dlfcn.h>
#include <pthread.h>

#include <array>
#include <csetjmp>
#include <csignal>
#include <utility>

#include "runtime/code/compiled_code.h"
#include "runtime/code/signal_context.h"
#include "runtime/diagnosis/crash_report.h"

namespace hexart {
namespace {

// Where a fault of this thread goes on, during `try_reading`.
constinit thread_local sigjmp_buf* recovery = nullptr;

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
  if (recovery != nullptr && (signal_number == SIGSEGV || signal_number == SIGBUS)) siglongjmp(*recovery, 1);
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
  report_crash(signal_number, *info, raw_context);
}

}  // namespace

uintptr_t interrupted_pc(void* context) { return pc_of(*static_cast<ucontext_t*>(context)); }

void unblock_faults() {
  sigset_t faults;
  sigemptyset(&faults);
  for (const int number : {SIGSEGV, SIGBUS}) sigaddset(&faults, number);
  pthread_sigmask(SIG_UNBLOCK, &faults, nullptr);
}

void try_reading(FunctionRef<void()> work) {
  sigjmp_buf here;
  sigjmp_buf* const outer = std::exchange(recovery, &here);
  // Saving the mask would take a system call each time.
  if (sigsetjmp(here, 0) == 0) {
    work();
  } else {
    unblock_faults();
  }
  recovery = outer;
}

void install_fault_handlers() {
  struct sigaction action = {};
  action.sa_sigaction = handle_fault;
  action.sa_flags = SA_SIGINFO;
  // The profiler's handler may fault, which it cannot while this one runs.
  sigaddset(&action.sa_mask, SIGPROF);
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
