#include "runtime/jdk/boot.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "libdexfile/archive/input_file.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/config.h"
#include "runtime/heap/heap.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/boot_image.h"
#include "runtime/jdk/libraries.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/preinitialized.h"
#include "runtime/jdk/signals.h"
#include "runtime/jdk/threads.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

constinit KnownMethod kInitPhase1{"java/lang/System", "initPhase1", "()V"};
constinit KnownMethod kInitPhase2{"java/lang/System", "initPhase2", "(ZZ)I"};
constinit KnownMethod kInitPhase3{"java/lang/System", "initPhase3", "()V"};
constinit KnownMethod kShutdown{"java/lang/Shutdown", "shutdown", "()V"};

constinit std::atomic<bool> is_alive = false;
void (*exit_function)(int status) = _exit;

std::vector<void (*)()>& exit_hooks() {
  static auto& hooks = *new std::vector<void (*)()>;
  return hooks;
}

// Debian's "release" file has a line such as JAVA_VERSION="17.0.12". Empty if this one does not.
std::string_view java_version(std::string_view release) {
  constexpr std::string_view kKey = "JAVA_VERSION=\"";
  const size_t key = release.find(kKey);
  if (key == std::string_view::npos) return {};
  const std::string_view rest = release.substr(key + kKey.size());
  return rest.substr(0, rest.find_first_of("\"\n"));
}

Result<> initialize_classes(Thread& self, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    Class* klass = HEXART_TRY(load_class(self, boot_loader(), name));
    HEXART_TRY(ensure_initialized(self, klass));
  }
  return {};
}

// The finalizer thread and java.lang.invoke wait until a program needs them.
Result<> start_library(Thread& self, ClassFinder& finder) {
  HEXART_TRY(bootstrap_classes(self, finder));
  if (has_image()) recompute_per_launch_statics();
  HEXART_TRY(initialize_classes(self, {"java/lang/String", "java/lang/System", "java/lang/Class"}));
  HEXART_TRY(prepare_exceptions(self));
  HEXART_TRY(create_main_thread(self));
  // The rest of the library takes it that these two have filled in their SharedSecrets.
  HEXART_TRY(initialize_classes(self, {"java/lang/reflect/AccessibleObject", "java/lang/ref/Reference"}));
  HEXART_TRY(kInitPhase1.call(self));
  // This phase explains a failure itself, on the standard error stream.
  if (HEXART_TRY(kInitPhase2.call<int32_t>(self, true, false)) != 0) exit_process(1);
  HEXART_TRY(kInitPhase3.call(self));
  return initialize_launch_classes(self);
}

void run_shutdown_hooks_when_idle(Thread& self) {
  exit_java_thread(self);
  wait_for_non_daemon_threads(self);
  // Hooks are started and joined by Java code, which needs a current thread. As in `java`, their failures are dropped.
  if (attach_java_thread(self, "DestroyJavaVM", nullptr, false).ok()) static_cast<void>(kShutdown.call(self));
}

[[noreturn]] void halt(Thread& self, int32_t status) {
  if (jvmti::is_on) jvmti::note_vm_death(self);
  self.enter_native();
  exit_process(status);
}

constexpr Builtin kShutdownBuiltins[] = {{"beforeHalt", "", returns<0>}, {"halt0", "", builtin<halt>}};
const BuiltinTable kShutdownTable{"java/lang/Shutdown", kShutdownBuiltins};

}  // namespace

Checked<std::string> find_jdk() {
  const char* chosen = std::getenv("HEXART_JDK");
  const bool is_chosen = chosen != nullptr && *chosen != '\0';
  const std::string home = is_chosen ? chosen : HEXART_DEFAULT_JDK;
  const Checked<dex::Bytes> release = dex::Bytes::map_file(home + "/release");
  if (!release.ok() || access((home + "/lib/modules").c_str(), R_OK) != 0) {
    return Error{fmt::format("no JDK in {}: {}", home,
                             is_chosen ? "HEXART_JDK must name the folder of an OpenJDK 17"
                                       : "install openjdk-17-jre-headless, or set HEXART_JDK")};
  }
  const std::string_view version = java_version(release.value().text());
  if (version != "17" && !version.starts_with("17.")) {
    return Error{fmt::format("the JDK in {} has version {}, but hexart needs OpenJDK 17", home,
                             version.empty() ? "unknown" : version)};
  }
  // The library builds paths on java.home, whatever the working folder is by then.
  const std::unique_ptr<char, decltype(&std::free)> absolute(realpath(home.c_str(), nullptr), &std::free);
  return absolute != nullptr ? absolute.get() : home;
}

Checked<Thread*> boot_jdk(const std::string& class_library) {
  ClassFinder* finder =
      HEXART_TRY(open_boot_image(class_library.empty() ? options().jdk_home + "/lib/modules" : class_library));
  HEXART_TRY(load_java_library(options().jdk_home));
  HEXART_TRY(initialize_heap());
  dex::raise_open_file_limit();
  ignore_io_signals();

  is_alive = true;
  Thread& self = Threads::attach();
  self.leave_native();
  if (!start_library(self, *finder).ok())
    return Error{"the class library failed to start: " + take_exception_text(self)};
  return &self;
}

void shut_down_jdk(Thread& self, int status) {
  run_shutdown_hooks_when_idle(self);
  halt(self, status);
}

void destroy_jdk(Thread& self) {
  run_shutdown_hooks_when_idle(self);
  if (jvmti::is_on) jvmti::note_vm_death(self);
  is_alive = false;
  {
    const NativeScope native(self);
    run_exit_hooks();
  }
  Threads::stop_for_good(self);
}

bool is_jdk_alive() { return is_alive; }

void add_exit_hook(void (*hook)()) { exit_hooks().push_back(hook); }

void run_exit_hooks() {
  static constinit std::mutex mutex;
  const std::lock_guard lock(mutex);
  for (const auto hook : std::exchange(exit_hooks(), {})) hook();
}

void set_exit_function(void (*function)(int status)) { exit_function = function; }

void exit_process(int status) {
  static constinit std::atomic_flag is_exiting;
  if (is_exiting.test_and_set()) {
    for (;;) pause();
  }
  run_exit_hooks();
  std::fflush(nullptr);
  exit_function(status);
  std::abort();
}

}  // namespace hexart
