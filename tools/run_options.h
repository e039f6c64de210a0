// The command line of `hexart run`, which follows java's and dalvikvm's.
#pragma once

#include <string>
#include <vector>

#include "libdexfile/base/result.h"
#include "runtime/options.h"
#include "tools/commands.h"

namespace hexart {

struct RunRequest {
  enum class Target {
    help,
    main_class,
    jar,   // The manifest must name the main class.
    file,  // The manifest's main class, else the only class with a main method.
  };

  Target target = Target::help;
  std::string name;
  std::vector<std::string> program_arguments;
  Options options;  // Its class path is as typed, wildcards and all.
};

// An error is one of usage.
Checked<RunRequest> parse_run_arguments(Arguments arguments);

std::string_view run_usage();

// Bytes, or a number followed by k, m, g or t.
Checked<uint64_t> parse_size(std::string_view text);

}  // namespace hexart
