#include "tools/launch.h"

#include <malloc.h>

#include "compiler/jit/jit.h"
#include "compiler/jit/sampler.h"
#include "interpreter/interpreter.h"
#include "runtime/activity.h"
#include "runtime/code/faults.h"
#include "runtime/diagnosis/options.h"
#include "runtime/diagnosis/perf_map.h"
#include "runtime/diagnosis/profiler.h"
#include "runtime/execution/engines.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/jdk/module_options.h"
#include "runtime/jdk/signals.h"
#include "runtime/jvmti/agents.h"
#include "runtime/launch/class_path.h"
#include "runtime/memory/low_memory.h"
#include "runtime/threads/threads.h"
#include "tools/cache/cached_run.h"
#include "tools/commands.h"
#include "tools/stats_file.h"

namespace hexart {
namespace {

// Other threads use it until the process ends, so it is never destroyed.
CachedRun& cached_run() {
  static auto* const run = new CachedRun;
  return *run;
}

// Left alone, glibc grows a thread's arena a page at a time, which costs a launch some 200 system calls. Setting the
// padding freezes the other threshold at its small starting value, so that is set too.
void tune_allocator() {
  mallopt(M_TOP_PAD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, sizeof(void*) == 8 ? 4 << 20 : 512 << 10);
}

}  // namespace

Checked<> configure_vm(Options given, Wildcards wildcards) {
  Options& settings = options();
  settings = std::move(given);
  settings.jdk_home = HEXART_TRY(find_jdk());
  const std::string typed_class_path = settings.class_path;
  if (wildcards == Wildcards::expand) settings.class_path = ClassPath::expand_wildcards(typed_class_path);
  HEXART_TRY(jvmti::load_agents());
  HEXART_TRY(cached_run().choose_image(typed_class_path));
  if (const ClassPathFacts* facts = class_path_facts()) {
    settings.runs_dex = facts->runs_dex;
  } else {
    if (!application_class_path().ok()) return application_class_path().error();
    settings.runs_dex = application_class_path().value().wants_android();
  }
  return {};
}

const ClassPathFacts* class_path_facts() { return cached_run().facts(); }

Checked<Thread*> start_vm() {
  add_exit_hook([] { cached_run().finish(); });
  if (!options().stats_file.empty()) add_exit_hook(write_stats_file);
  if (!initialize_low_memory()) return Error{"there is no free address space below 2 GiB"};
  install_fault_handlers();
  HEXART_TRY(cached_run().load_image());
  engines.interpreter = make_interpreter();
  HEXART_TRY(start_jit());
  if (diagnosis_options().serves_perf) HEXART_TRY(start_perf_map());
  if (diagnosis_options().profiles()) HEXART_TRY(start_profiler());
  Thread& self = *HEXART_TRY(boot_jdk());
  if (!install_builtin_finders(self).ok() || !apply_late_module_options(self).ok()) {
    return Error{"the class library failed to start: " + take_exception_text(self)};
  }
  dump_on_signals();
  jvmti::start_agents(self);
  return &self;
}

void note_program_start() {
  cached_run().note_start();
  if (!options().stats_file.empty()) start_timing_activities();
}

void tend_vm() {
  for (Sampler sampler;;) {
    sampler.tick();
    cached_run().save_profile_if_due();
  }
}

// The first thread's stack has whatever size the shell gave it, so the program gets a thread of its own.
int run_on_main_thread(FunctionRef<Checked<>()> program) {
  tune_allocator();
  const auto body = [](void* argument) -> void* {
    exit_process(fail(kFailed, (*static_cast<decltype(program)*>(argument))().error().message));
  };
  if (!Threads::spawn_unattached(body, &program)) return fail(kFailed, "there is no room for the main thread");
  tend_vm();
}

}  // namespace hexart
