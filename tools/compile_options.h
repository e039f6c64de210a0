// The command line of `hexart compile`, which follows dex2oat's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/aot/selection.h"
#include "runtime/image/image_file.h"
#include "tools/commands.h"

namespace hexart {

struct CompileOptions {
  std::string class_path;
  bool builds_boot_image = false;
  std::string output;
  std::string base;
  std::string isa{kHostIsa};
  std::string target_jdk;
  std::optional<compiler::Filter> filter;
  std::vector<std::string> profiles;
  std::vector<std::string> skipped_methods;
  std::vector<std::string> compiler_options;
  std::string in_flight_file;
  uint32_t threads = 1;
  bool dumps_stats = false;
};

// Or the exit status, if the command is over: it has printed the help, or a complaint.
Expected<CompileOptions, int> parse_compile_arguments(Arguments arguments);

}  // namespace hexart
