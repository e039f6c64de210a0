#include "tools/compile_steps.h"

#include <fmt/core.h>
#include <unistd.h>

#include "interpreter/interpreter.h"
#include "libdexfile/archive/jimage.h"
#include "runtime/code/faults.h"
#include "runtime/execution/engines.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/module_options.h"
#include "runtime/launch/class_path.h"
#include "runtime/memory/low_memory.h"
#include "runtime/options.h"
#include "runtime/profile/import.h"
#include "runtime/threads/threads.h"
#include "tools/cache/key_recorder.h"

namespace hexart {

Checked<> open_program(const CompileOptions& request, KeyRecorder& recorder) {
  options().jdk_home = HEXART_TRY(find_jdk());
  options().class_path = ClassPath::expand_wildcards(request.class_path);
  HEXART_TRY(recorder.begin(request.builds_boot_image));
  if (request.builds_boot_image) return {};
  const ClassPath& class_path = application_class_path().value();
  if (class_path.entries().empty() && !stands_for_module(request.class_path)) {
    return Error{request.class_path + ": no such file"};
  }
  options().runs_dex = class_path.wants_android();
  return {};
}

Checked<SavedProfile> read_profiles(const CompileOptions& request) {
  const ClassPath* class_path = request.builds_boot_image ? nullptr : &application_class_path().value();
  const dex::JImage jdk = HEXART_TRY(dex::JImage::open(options().jdk_home + "/lib/modules"));
  SavedProfile merged;
  if (class_path != nullptr) merged = import_baseline_profiles(*class_path).profile;
  for (const std::string& path : request.profiles) {
    const ImportedProfile imported = HEXART_TRY(import_profile(path, {class_path, &jdk}));
    for (const std::string& rule : imported.unmatched) fmt::print(stderr, "hexart: nothing matches {}\n", rule);
    merged.merge(imported.profile);
  }
  return merged;
}

Checked<> start_compiler_runtime() {
  if (!initialize_low_memory()) return Error{"there is no free address space below 2 GiB"};
  install_fault_handlers();
  engines.interpreter = make_interpreter();
  return {};
}

int run_on_compiler_thread(FunctionRef<Checked<>()> work) {
  const auto body = [](void* argument) -> void* {
    const Checked<> outcome = (*static_cast<decltype(work)*>(argument))();
    exit_process(outcome.ok() ? 0 : fail(kFailed, outcome.error().message));
  };
  if (!Threads::spawn_unattached(body, &work)) return fail(kFailed, "there is no room for a thread");
  for (;;) pause();
}

}  // namespace hexart
