#include <fmt/format.h>
#include <malloc.h>

#include "compiler/jit/jit.h"
#include "compiler/jit/sampler.h"
#include "interpreter/interpreter.h"
#include "runtime/code/faults.h"
#include "runtime/execution/engines.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/jdk/launcher.h"
#include "runtime/jdk/module_options.h"
#include "runtime/memory/low_memory.h"
#include "runtime/threads/threads.h"
#include "tools/cache/cached_run.h"
#include "tools/main_class.h"
#include "tools/run_options.h"
#include "tools/stats_file.h"

namespace hexart {
namespace {

struct Launch {
  RunRequest request;
  std::string main_class;
  Manifest manifest;  // That of the file to run, if there is one.
};

// Other threads use it until the process ends, so it is never destroyed.
CachedRun& cached_run() {
  static auto* const run = new CachedRun;
  return *run;
}

Error describe_missing_main_class(const Launch& launch) {
  std::string message = fmt::format("cannot find the main class {} in {}", launch.main_class,
                                    options().class_path.empty() ? "the current folder" : options().class_path);
  const Checked<ClassPath>& class_path = application_class_path();
  if (class_path.ok() && !class_path.value().missing_entries().empty()) {
    message += fmt::format(" (no such file: {})", fmt::join(class_path.value().missing_entries(), ", "));
  }
  return {message};
}

Result<MainMethod> prepare_program(Thread& self, const Launch& launch) {
  HEXART_TRY(install_builtin_finders(self));
  HEXART_TRY(apply_late_module_options(self));
  HEXART_TRY(apply_launch_attributes(self, launch.manifest));
  return find_main_method(self, launch.main_class);
}

// Left alone, glibc grows a thread's arena a page at a time, which costs a launch some 200 system calls. Setting the
// padding freezes the other threshold at its small starting value, so that is set too.
void tune_allocator() {
  mallopt(M_TOP_PAD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, sizeof(void*) == 8 ? 4 << 20 : 512 << 10);
}

// Returns only if the program cannot start.
Checked<> run_program(const Launch& launch) {
  if (!initialize_low_memory()) return Error{"there is no free address space below 2 GiB"};
  install_fault_handlers();
  HEXART_TRY(cached_run().load_image());
  engines.interpreter = make_interpreter();
  HEXART_TRY(start_jit());
  Thread& self = *HEXART_TRY(boot_jdk());

  const Result<MainMethod> main = prepare_program(self, launch);
  if (!main.ok()) {
    return Error{fmt::format("cannot load the main class {}: {}", launch.main_class, take_exception_text(self))};
  }
  if (main.value().klass == nullptr) return describe_missing_main_class(launch);
  if (main.value().method == nullptr) {
    return Error{fmt::format("{} has no method public static void main(String[])", launch.main_class)};
  }
  cached_run().note_start();
  const bool returned = call_main_method(self, main.value(), launch.request.program_arguments).ok();
  shut_down_jdk(self, returned ? 0 : kFailed);
}

// With the program's image at hand, this leaves the class path unopened. Nothing if the launch is bound to fail.
std::optional<Launch> plan_from_facts(const RunRequest& request, const ClassPathFacts& facts) {
  options().runs_dex = facts.runs_dex;
  if (request.target == RunRequest::Target::main_class) return Launch{request, request.name, {}};
  Manifest manifest(facts.launch_manifest);
  if (facts.main_class.empty() || (request.target == RunRequest::Target::jar && !declared_main_class(manifest))) {
    return std::nullopt;
  }
  return Launch{request, facts.main_class, std::move(manifest)};
}

Checked<Launch> plan_from_class_path(const RunRequest& request) {
  if (!application_class_path().ok()) return application_class_path().error();
  const ClassPath& class_path = application_class_path().value();
  options().runs_dex = class_path.wants_android();
  std::string main_class = HEXART_TRY(choose_main_class(request, class_path));
  const bool runs_file = request.target != RunRequest::Target::main_class;
  return Launch{request, std::move(main_class), runs_file ? class_path.entries().front()->manifest : Manifest()};
}

Checked<Launch> plan_launch(RunRequest request) {
  Options& settings = options();
  settings = std::exchange(request.options, {});
  settings.jdk_home = HEXART_TRY(find_jdk());
  const std::string typed_class_path = settings.class_path;
  if (request.target == RunRequest::Target::main_class)
    settings.class_path = ClassPath::expand_wildcards(typed_class_path);
  std::string command = request.name;
  for (const std::string& argument : request.program_arguments) command += ' ' + argument;
  settings.properties.emplace_back("sun.java.command", std::move(command));

  HEXART_TRY(cached_run().choose_image(typed_class_path));
  if (const ClassPathFacts* facts = cached_run().facts()) {
    if (std::optional<Launch> launch = plan_from_facts(request, *facts)) return std::move(*launch);
  }
  return plan_from_class_path(request);
}

}  // namespace

int run_command(Arguments arguments) {
  Checked<RunRequest> request = parse_run_arguments(arguments);
  if (!request.ok()) return fail(kBadUsage, request.error().message);
  if (request.value().target == RunRequest::Target::help) {
    fmt::print("{}", run_usage());
    return 0;
  }
  Checked<Launch> launch = plan_launch(std::move(request).value());
  if (!launch.ok()) return fail(kFailed, launch.error().message);
  if (!options().stats_file.empty()) add_exit_hook(write_stats_file);
  add_exit_hook([] { cached_run().finish(); });

  tune_allocator();
  // The first thread's stack has whatever size the shell gave it, so the program gets a thread of its own.
  const auto body = [](void* argument) -> void* {
    exit_process(fail(kFailed, run_program(*static_cast<Launch*>(argument)).error().message));
  };
  if (!Threads::spawn_unattached(body, &launch.value())) return fail(kFailed, "there is no room for the main thread");
  for (Sampler sampler;;) {
    sampler.tick();
    cached_run().save_profile_if_due();
  }
}

}  // namespace hexart
