// The command line of `hexart run`, which follows java's and dalvikvm's.
#pragma once

#include <string>
#include <vector>

#include "libdexfile/base/result.h"
#include "runtime/jdk/launcher.h"
#include "tools/vm_options.h"

namespace hexart {

struct RunRequest {
  enum class Target {
    help,
    none,  // Only the reports.
    main_class,
    module,  // Perhaps with a slash and a main class.
    jar,     // The manifest must name the main class.
    file,    // The manifest's main class, else the only class with a main method.
  };

  Target target = Target::help;
  std::string name;
  std::vector<std::string> program_arguments{};
  std::vector<LauncherReport> reports{};
  bool is_dry_run = false;
  Options options{};  // Its class path is as typed, wildcards and all.
};

// An error is one of usage.
Checked<RunRequest> parse_run_arguments(Arguments arguments);

std::string_view run_usage();

}  // namespace hexart
