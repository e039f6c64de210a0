#include <fcntl.h>
#include <sched.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "runtime/jdk/boot.h"
#include "tools/cache/image_keeper.h"
#include "tools/cache/queue.h"
#include "tools/cache/record.h"
#include "tools/cache/self_command.h"
#include "tools/cache/trim.h"
#include "tools/command_line.h"

namespace hexart {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: hexart daemon [--once | --resident] [OPTIONS]

Builds the boot image, merges the profiles that runs have saved, and compiles programs into the cache. `hexart run`
starts it when there is work, unless HEXART_DAEMON is off; it then works at idle priority, and exits when done.

Examples:
  hexart daemon --once --verbose
)";

constexpr uint32_t kUsualPatience = 60;
// A resident daemon that made its cache again at once would spoil the `rm -r` that is removing it.
constexpr unsigned kSecondsAfterRemoval = 2;

// The compiler inherits all of this. Each step may be refused, and none is needed.
void yield_to_everything() {
  constexpr int kNicest = 19;
  setpriority(PRIO_PROCESS, 0, kNicest);
  const sched_param no_priority{};
  sched_setscheduler(0, SCHED_IDLE, &no_priority);
  // The scheduler may first divide the processors among sessions, whatever the priorities within them.
  if (getsid(0) == getpid()) overwrite_file("/proc/self/autogroup", std::to_string(kNicest));
  constexpr int kOfProcess = 1, kIdleClass = 3 << 13;  // As in <linux/ioprio.h>.
  syscall(SYS_ioprio_set, kOfProcess, 0, kIdleClass);
  overwrite_file("/proc/self/oom_score_adj", "1000");
}

class Daemon {
 public:
  Daemon(Cache cache, KeeperSettings settings) : cache_(std::move(cache)), settings_(std::move(settings)) {}

  bool has_failed() const { return has_failed_; }

  Checked<> run_once() {
    HEXART_TRY(make_folders(cache_.queue_folder()));
    return work(Scope::all_programs);
  }

  Checked<> run_on_demand() {
    HEXART_TRY(make_folders(cache_.queue_folder()));
    do {
      const std::optional<Descriptor> presence = HEXART_TRY(lock_file(queue_.presence_lock(), Wait::no));
      if (!presence) break;
      HEXART_TRY(work(Scope::requests));
    } while (!queue_.requests().empty());
    return {};
  }

  // Ends when hexart has been upgraded, so that its supervisor starts the new one.
  Checked<> run_resident() {
    for (; !is_executable_replaced(); sleep(kSecondsAfterRemoval)) {
      Checked<> served = serve_while_queue_lasts();
      if (!served.ok() && exists(queue_.presence_lock())) return served;
      if (!served.ok()) fail(kFailed, served.error().message);
    }
    return {};
  }

 private:
  enum class Scope : bool { requests, all_programs };

  Checked<> work(Scope scope) {
    const std::optional<Descriptor> turn = HEXART_TRY(lock_file(queue_.work_lock(), Wait::yes));
    // It may have changed hands while we waited.
    HEXART_TRY(Cache::open());
    const std::vector<std::string> requests = queue_.requests();
    ImageKeeper keeper(cache_, settings_);
    keeper.update_boot_image(Platform(settings_.jdk_home));
    for (const std::string& name : requests) {
      HEXART_TRY(queue_.remove(name));
      if (scope == Scope::all_programs) continue;
      if (const std::optional<CacheFolder> program = cache_.find_program(name)) keeper.update_program(*program);
    }
    if (scope == Scope::all_programs) keeper.update_all_programs();
    keeper.trim();
    has_failed_ = has_failed_ || keeper.has_failed();
    return {};
  }

  Checked<> serve_while_queue_lasts() {
    HEXART_TRY(make_folders(cache_.queue_folder()));
    const std::optional<Descriptor> presence = HEXART_TRY(lock_file(queue_.presence_lock(), Wait::yes));
    const Descriptor events(inotify_init1(IN_CLOEXEC));
    if (inotify_add_watch(events.number(), cache_.queue_folder().c_str(), IN_CREATE | IN_DELETE) < 0) {
      return system_error(cache_.queue_folder());
    }
    const auto is_present = [&] {
      struct stat status {};
      return fstat(presence->number(), &status) == 0 && status.st_nlink > 0;
    };
    HEXART_TRY(work(Scope::all_programs));
    std::array<char, 4096> unread;
    while (is_present() && !is_executable_replaced()) {
      if (!queue_.requests().empty()) {
        HEXART_TRY(work(Scope::requests));
      } else if (TEMP_FAILURE_RETRY(read(events.number(), unread.data(), unread.size())) < 0) {
        return system_error(cache_.queue_folder());
      }
    }
    return {};
  }

  const Cache cache_;
  const KeeperSettings settings_;
  const WorkQueue queue_{cache_};
  bool has_failed_ = false;
};

enum class Mode : uint8_t { on_demand, once, resident };

Checked<int> run_daemon(Mode mode, KeeperSettings settings) {
  // Somebody is waiting for --once.
  if (mode != Mode::once) yield_to_everything();
  // A write that a limit refuses is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  settings.is_insistent = mode == Mode::once;
  settings.jdk_home = HEXART_TRY(find_jdk());
  settings.limit = HEXART_TRY(cache_limit());
  Daemon daemon(HEXART_TRY(Cache::open()), std::move(settings));
  HEXART_TRY(mode == Mode::once       ? daemon.run_once()
             : mode == Mode::resident ? daemon.run_resident()
                                      : daemon.run_on_demand());
  return daemon.has_failed() && mode != Mode::resident ? kFailed : 0;
}

}  // namespace

int daemon_command(Arguments arguments) {
  KeeperSettings settings;
  bool is_once = false, is_resident = false;
  int patience = kUsualPatience;
  CommandLine line("daemon", kIntroduction);
  auto add = line.add();
  add("once", po::bool_switch(&is_once), "Wait for any other daemon, bring every image up to date, and exit");
  add("resident", po::bool_switch(&is_resident), "Stay, and wait for work");
  add("patience", po::value(&patience)->value_name("SECONDS"), "Skip a method that takes more processor time (60)");
  add("verbose,v", po::bool_switch(&settings.is_verbose), "Say what is compiled, and why");
  if (const std::optional<int> status = line.parse(arguments)) return *status;
  if (is_once && is_resident) return fail(kBadUsage, "--once and --resident rule each other out");
  if (patience < 1) return fail(kBadUsage, "--patience must be at least 1");
  settings.patience = patience;

  const Checked<int> status = run_daemon(is_once       ? Mode::once
                                         : is_resident ? Mode::resident
                                                       : Mode::on_demand,
                                         std::move(settings));
  return status.ok() ? status.value() : fail(kFailed, status.error().message);
}

}  // namespace hexart
