// The settings of this VM, fixed before it starts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hexart {

struct AssertionRule {
  std::string name;  // A class, or a package followed by "..."; empty for all but the JDK's classes.
  bool enabled;
};

struct Options {
  std::string jdk_home;
  std::string class_path;
  std::vector<std::pair<std::string, std::string>> properties;
  std::vector<std::string> vm_arguments;  // As typed.
  std::vector<AssertionRule> assertions;
  bool system_assertions = false;
  bool runs_dex = false;  // The class path has dex code: no module walls, and UTF-8 by default.

  uint64_t max_heap = 0;  // Zero for the default.
  uint64_t initial_heap = 0;
  uint64_t stack_size = 1U << 20;
  std::optional<uint64_t> gc_stress;  // At most this many bytes are allocated between collections.

  bool use_jit = true;
  bool use_aot = true;  // For the application.
  bool use_boot_code = true;
  std::string image_file;  // In place of the cache's.
  std::optional<uint32_t> jit_threshold;
  std::vector<std::string> compiler_options;  // Each -Xcompiler-option.

  bool verbose_class = false;
  bool verbose_gc = false;
  bool verbose_jit = false;
  bool verbose_aot = false;
  std::string stats_file;
};

// Only the launcher writes to it.
Options& options();

}  // namespace hexart
