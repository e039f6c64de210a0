// The process is lost, so nothing here need be safe in a signal handler.
#include "runtime/diagnosis/crash_report.h"

#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>

#include "libdexfile/base/printable.h"
#include "runtime/code/compiled_code.h"
#include "runtime/code/faults.h"
#include "runtime/diagnosis/interrupted_stack.h"
#include "runtime/diagnosis/native_symbols.h"
#include "runtime/jdk/stack_trace.h"

namespace hexart {
namespace {

constexpr int kMaxReportedFrames = 48;
constexpr unsigned kSecondsForReport = 20;

void print_frame(const NativeFrame& frame) {
  const NativeSymbol symbol = find_native_symbol(frame.function != 0 ? frame.function : frame.pc);
  const std::string name = symbol.name.empty() ? "?" : fmt::format("{}+{:#x}", symbol.name, frame.pc - frame.function);
  fmt::print(stderr, "  {:#x} {} in {}+{:#x}\n", frame.pc, name, symbol.library, frame.pc - symbol.library_base);
}

void print_frame(const InterruptedFrame& frame) {
  const bool is_native = frame.method->has(flag::kNative);
  const char* tier = frame.code != nullptr ? tier_of(*frame.code) : is_native ? "native" : "interpreted";
  const std::string place = frame.has_pc || is_native ? describe_as_trace_element(frame) : describe(frame.method);
  fmt::print(stderr, "  {} [{}{}]\n", printable(place), frame.is_inlined ? "inlined in " : "", tier);
}

}  // namespace

void report_crash(int signal_number, const siginfo_t& info, void* context) {
  // The alarm ends the process if the report needs a lock that the thread held.
  struct sigaction fallback = {};
  fallback.sa_handler = SIG_DFL;
  for (const int number : {SIGABRT, SIGALRM}) sigaction(number, &fallback, nullptr);
  alarm(kSecondsForReport);
  // A fault in the report itself, other than one of the walk, ends it at once.
  static constinit thread_local bool is_reporting = false;
  if (std::exchange(is_reporting, true)) std::abort();
  unblock_faults();

  const uintptr_t pc = interrupted_pc(context);
  std::array<char, 16> thread_name{};
  pthread_getname_np(pthread_self(), thread_name.data(), thread_name.size());
  fmt::print(stderr, "hexart: crashed: {} at pc {:#x}, address {}, in thread {} ({})\n", strsignal(signal_number), pc,
             info.si_addr, gettid(), printable(thread_name.data()));
  if (const CompiledCode* code = find_code(pc)) {
    fmt::print(stderr, "In {}: {}+{:#x}\n", tier_of(*code), printable(describe(code->method)), pc - code->address());
  }
  const auto list = [](const char* title) {
    return [title, count = 0](const auto& frame) mutable {
      if (count == 0) fmt::print(stderr, "{}:\n", title);
      if (count < kMaxReportedFrames) print_frame(frame);
      return ++count < kMaxReportedFrames;
    };
  };
  auto list_native = list("Native frames");
  walk_interrupted_stack(
      context, [&](const NativeFrame& frame) { list_native(frame); }, list("Java frames"));
  std::abort();
}

}  // namespace hexart
