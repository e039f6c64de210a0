#include <fmt/format.h>

#include "runtime/jdk/boot.h"
#include "runtime/jdk/launcher.h"
#include "tools/cache/image_key.h"
#include "tools/launch.h"
#include "tools/main_class.h"
#include "tools/run_options.h"
#include "tools/terminal.h"

namespace hexart {
namespace {

using Target = RunRequest::Target;

struct Launch {
  RunRequest request;
  std::string main_class;  // Or a module, perhaps with a slash and a class.
  Manifest manifest;       // That of the file to run, if there is one.
};

Error describe_missing_main_class(const Launch& launch) {
  if (launch.request.target == Target::module) return {"cannot find the main class of " + launch.main_class};
  std::string message = fmt::format("cannot find the main class {} in {}", launch.main_class,
                                    options().class_path.empty() ? "the current folder" : options().class_path);
  const Checked<ClassPath>& class_path = application_class_path();
  if (class_path.ok() && !class_path.value().missing_entries().empty()) {
    message += fmt::format(" (no such file: {})", fmt::join(class_path.value().missing_entries(), ", "));
  }
  return {message};
}

Result<MainMethod> prepare_program(Thread& self, const Launch& launch) {
  if (launch.request.target == Target::module) return find_module_main_method(self, launch.main_class);
  HEXART_TRY(apply_launch_attributes(self, launch.manifest));
  return find_main_method(self, launch.main_class);
}

// Returns only if the program cannot start.
Checked<> run_program(const Launch& launch) {
  Thread& self = *HEXART_TRY(start_vm());
  for (const LauncherReport& report : launch.request.reports) {
    if (!print_report(self, report).ok()) return Error{take_exception_text(self)};
  }
  if (launch.request.target == Target::none) shut_down_jdk(self, 0);

  const Result<MainMethod> main = prepare_program(self, launch);
  if (!main.ok()) {
    return Error{fmt::format("cannot load the main class {}: {}", launch.main_class, take_exception_text(self))};
  }
  if (main.value().klass == nullptr) return describe_missing_main_class(launch);
  if (main.value().method == nullptr) {
    return Error{fmt::format("{} has no method public static void main(String[])", launch.main_class)};
  }
  if (launch.request.is_dry_run) shut_down_jdk(self, 0);
  note_program_start();
  const bool returned = call_main_method(self, main.value(), launch.request.program_arguments).ok();
  shut_down_jdk(self, returned ? 0 : kFailed);
}

// With the program's image at hand, this leaves the class path unopened. Nothing if the launch is bound to fail.
std::optional<Launch> plan_from_facts(const RunRequest& request, const ClassPathFacts& facts) {
  Manifest manifest(facts.launch_manifest);
  if (facts.main_class.empty() || (request.target == Target::jar && !declared_main_class(manifest))) {
    return std::nullopt;
  }
  return Launch{request, facts.main_class, std::move(manifest)};
}

Checked<Launch> plan_from_class_path(const RunRequest& request) {
  if (!application_class_path().ok()) return application_class_path().error();
  const ClassPath& class_path = application_class_path().value();
  std::string main_class = HEXART_TRY(choose_main_class(request, class_path));
  return Launch{request, std::move(main_class), class_path.entries().front()->manifest};
}

Checked<Launch> plan_launch(RunRequest request) {
  std::string command = request.name;
  for (const std::string& argument : request.program_arguments) command += ' ' + argument;
  request.options.properties.emplace_back("sun.java.launcher", "SUN_STANDARD");
  request.options.properties.emplace_back("sun.java.command", std::move(command));
  const bool runs_file = request.target == Target::jar || request.target == Target::file;
  HEXART_TRY(configure_vm(std::exchange(request.options, {}), runs_file ? Wildcards::keep : Wildcards::expand));
  if (!runs_file) return Launch{request, request.name, {}};
  if (const ClassPathFacts* facts = class_path_facts()) {
    if (std::optional<Launch> launch = plan_from_facts(request, *facts)) return std::move(*launch);
  }
  return plan_from_class_path(request);
}

}  // namespace

int run_command(Arguments arguments) {
  Checked<RunRequest> request = parse_run_arguments(arguments);
  if (!request.ok()) return fail(kBadUsage, request.error().message);
  if (request.value().target == Target::help) {
    print_help(run_usage());
    return 0;
  }
  Checked<Launch> launch = plan_launch(std::move(request).value());
  if (!launch.ok()) return fail(kFailed, launch.error().message);
  return run_on_main_thread([&] { return run_program(launch.value()); });
}

}  // namespace hexart
