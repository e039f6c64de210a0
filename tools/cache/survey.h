// What is in the cache, as a launch would find it now.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cache/history.h"
#include "tools/cache/image_key.h"

namespace hexart {

struct ImageSurvey {
  std::string path;
  Checked<ImageKey> key;  // Or why a launch would not use it.
  uint64_t bytes = 0;
  bool is_requested = false;  // Of the daemon.
  BuildNotes notes{};
};

struct ProgramSurvey {
  std::string class_path;
  std::string folder;
  size_t profile_classes = 0;
  size_t profile_methods = 0;
  ImageSurvey image;
  std::optional<LastRun> last_run;
};

struct CacheSurvey {
  std::string root;
  uint64_t bytes = 0;
  uint64_t limit = 0;
  bool is_writable = false;
  bool has_daemon = false;
  ImageSurvey boot_image;
  std::vector<ProgramSurvey> programs;  // The latest run comes first.
};

// Of every program, or of one. An error if a launch would not use the cache.
Checked<CacheSurvey> survey_cache(const Platform& platform, const std::optional<std::string>& class_path);

}  // namespace hexart
