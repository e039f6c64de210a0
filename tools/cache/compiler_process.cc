#include "tools/cache/compiler_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <ctime>

#include "runtime/profile/atomic_file.h"
#include "tools/cache/files.h"
#include "tools/cache/self_command.h"
#include "tools/commands.h"

namespace hexart {
namespace {

using Kind = CompileOutcome::Kind;

constexpr int64_t kTicksPerSecond = 5;
constexpr int64_t kSecond = 1'000'000'000;
constexpr int64_t kStallFactor = 5;

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    if (end > start) lines.emplace_back(text.substr(start, end - start));
  }
  return lines;
}

// A command's complaint is its last line.
std::string last_complaint(const Descriptor& log) {
  constexpr off_t kTail = 4096;
  std::string text(kTail, '\0');
  const off_t start = std::max<off_t>(lseek(log.number(), 0, SEEK_END) - kTail, 0);
  text.resize(std::max<ssize_t>(pread(log.number(), text.data(), text.size(), start), 0));
  const std::vector<std::string> lines = lines_of(text);
  if (lines.empty()) return "the compiler failed, and did not say why";
  constexpr std::string_view kPrefix = "hexart: ";
  return lines.back().substr(lines.back().starts_with(kPrefix) ? kPrefix.size() : 0);
}

[[noreturn]] void become_compiler(const SelfCommand& command, const Descriptor& log, pid_t daemon,
                                  const sigset_t& mask) {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != daemon) _exit(kFailed);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  sigprocmask(SIG_SETMASK, &mask, nullptr);
  dup2(log.number(), STDERR_FILENO);
  execvpe(command.program(), command.arguments(), command.environment());
  _exit(fail(kFailed, system_error(command.program()).message));
}

int64_t processor_time(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &time);
  return time.tv_sec * kSecond + time.tv_nsec;
}

// Gives the child's status, or nothing if it hung. Counting ticks leaves out any time that the machine was asleep.
std::optional<int> watch(pid_t child, const sigset_t& child_signal, const std::string& in_flight_file,
                         int64_t patience) {
  std::string methods;
  int64_t time_at_progress = 0, last_time = 0, stalled_ticks = 0;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    const int64_t time = processor_time(child);
    stalled_ticks = std::exchange(last_time, time) == time ? stalled_ticks + 1 : 0;
    if (std::string now = read_file(in_flight_file); now != methods) {
      methods = std::move(now);
      time_at_progress = time;
    }
    if (time - time_at_progress > patience * kSecond || stalled_ticks > patience * kStallFactor * kTicksPerSecond) {
      kill(child, SIGKILL);
      TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
      return std::nullopt;
    }
    const timespec tick{0, kSecond / kTicksPerSecond};
    sigtimedwait(&child_signal, nullptr, &tick);
  }
  return status;
}

CompileOutcome judge(std::optional<int> status, const Descriptor& log, const std::string& in_flight_file) {
  if (status && WIFEXITED(*status) && WEXITSTATUS(*status) == 0) return {Kind::done};
  if (status && WIFEXITED(*status) && WEXITSTATUS(*status) <= kBadUsage) return {Kind::refused, last_complaint(log)};
  std::string cause = !status              ? "the compiler hung"
                      : WIFEXITED(*status) ? fmt::format("the compiler crashed (status {})", WEXITSTATUS(*status))
                                           : fmt::format("the compiler crashed ({})", strsignal(WTERMSIG(*status)));
  return {Kind::died, std::move(cause), lines_of(read_file(in_flight_file))};
}

}  // namespace

CompileOutcome run_compiler(const CompileJob& job) {
  const std::string in_flight_file = fmt::format("{}/in-flight.{}{}", job.folder.folder(), getpid(), kUnfinishedSuffix);
  std::vector<std::string> arguments = {"compile",
                                        job.folder.is_boot() ? "--boot" : "--dex-file=" + job.folder.class_path(),
                                        "--in-flight-file=" + in_flight_file};
  arguments.insert(arguments.end(), job.options.begin(), job.options.end());
  const SelfCommand command(arguments, job.cache, job.platform.jdk_home());
  const Descriptor log(memfd_create("compiler-log", MFD_CLOEXEC));
  if (!log.is_open()) return {Kind::refused, system_error("cannot start the compiler").message};

  sigset_t child_signal, mask;
  sigemptyset(&child_signal);
  sigaddset(&child_signal, SIGCHLD);
  // Were it inherited as ignored, the child's status would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &child_signal, &mask);
  const pid_t daemon = getpid();
  const pid_t child = fork();
  if (child == 0) become_compiler(command, log, daemon, mask);
  CompileOutcome outcome = child < 0
                               ? CompileOutcome{Kind::refused, system_error("cannot start the compiler").message}
                               : judge(watch(child, child_signal, in_flight_file, job.patience), log, in_flight_file);
  sigprocmask(SIG_SETMASK, &mask, nullptr);
  unlink(in_flight_file.c_str());
  return outcome;
}

}  // namespace hexart
