// The daemon's work: decides which images to build, and has them built.
#pragma once

#include <set>
#include <string>

#include "tools/cache/cache.h"

namespace hexart {

struct BuildNotes;

struct KeeperSettings {
  std::string jdk_home;  // For a program that has no last run to go by.
  uint64_t limit = 0;
  uint32_t patience = 0;      // As in `CompileJob`.
  bool is_insistent = false;  // It tries again at once what has failed before.
  bool is_verbose = false;
};

// Lasts for one spell of work, during which its maker has the work lock. It complains on stderr, and goes on.
class ImageKeeper {
 public:
  ImageKeeper(const Cache& cache, const KeeperSettings& settings) : cache_(cache), settings_(settings) {}

  void update_boot_image(const Platform& platform);
  // Merges its profiles, and builds its image if that is missing, stale, or well behind them.
  void update_program(const CacheFolder& program);
  // Leaves out the programs whose image was evicted since they last ran.
  void update_all_programs();
  void trim();

  bool has_failed() const { return has_failed_; }

 private:
  void build(const CacheFolder& folder, const Platform& platform, const std::string& filter, std::string_view why);
  Checked<> compile(const CacheFolder& folder, const Platform& platform, const std::string& filter, BuildNotes& notes);
  void say(const CacheFolder& folder, std::string_view message) const;
  void complain(std::string_view message);

  const Cache& cache_;
  const KeeperSettings& settings_;
  std::set<std::string> updated_platforms_;
  bool has_failed_ = false;
};

}  // namespace hexart
