// Where things are in the cache. docs/daemon.md has the layout.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"

namespace hexart {

// Names this build of hexart on this kind of processor.
const std::string& engine_name();

// Every image depends on the engine and the JDK. Files for different platforms lie side by side, under its name.
class Platform {
 public:
  // `jdk_home` is what `find_jdk` gave.
  explicit Platform(std::string jdk_home);

  const std::string& jdk_home() const { return jdk_home_; }
  const std::string& name() const { return name_; }
  // What sets apart the platform of that name, such as "another JDK".
  std::string_view difference_from(std::string_view other_name) const;

 private:
  std::string jdk_home_;
  std::string name_;
};

// The folder of one program, or that of the boot images. It need not exist.
class CacheFolder {
 public:
  static constexpr std::string_view kImageSuffix = ".image", kBasisSuffix = ".basis", kNotesSuffix = ".notes";
  static constexpr std::string_view kKnownHashes = "/hashes", kLastRun = "/last-run", kEvictionMark = "/evicted";

  // A program's is also its `ProfileStore`.
  const std::string& folder() const { return folder_; }
  std::string_view name() const { return std::string_view(folder_).substr(folder_.rfind('/') + 1); }
  bool is_boot() const { return class_path_.empty(); }
  // Absolute, with its links and wildcards as typed.
  const std::string& class_path() const { return class_path_; }

  // Comes before any writing.
  Checked<> create() const;

  std::string image(const Platform& platform) const { return file_for(platform, kImageSuffix); }
  // The profile that the image was compiled from.
  std::string basis(const Platform& platform) const { return file_for(platform, kBasisSuffix); }
  std::string build_notes(const Platform& platform) const { return file_for(platform, kNotesSuffix); }
  std::string known_hashes() const { return folder_ + std::string(kKnownHashes); }
  std::string last_run() const { return folder_ + std::string(kLastRun); }
  // Exists from the eviction of an image until the program's next run, and keeps the daemon from building it again.
  std::string eviction_mark() const { return folder_ + std::string(kEvictionMark); }
  // The names of the platforms that have an image here.
  std::vector<std::string> platforms_with_image() const;

 private:
  friend class Cache;

  CacheFolder(std::string folder, std::string class_path)
      : folder_(std::move(folder)), class_path_(std::move(class_path)) {}
  std::string file_for(const Platform& platform, std::string_view suffix) const;

  std::string folder_;
  std::string class_path_;
};

class Cache {
 public:
  // HEXART_CACHE, else the user's by the XDG rules. It need not exist. An error if another user could write to it.
  static Checked<Cache> open();

  // Absolute.
  const std::string& root() const { return root_; }
  std::string programs_folder() const { return root_ + "/programs"; }
  std::string queue_folder() const { return root_ + "/queue"; }

  CacheFolder boot() const { return {root_ + "/boot", {}}; }
  // `class_path` is as typed. An error if it has no absolute form, or another user could write to its folder.
  Checked<CacheFolder> program(std::string_view class_path) const;
  // By `CacheFolder::name`. Nothing if there is no such folder, or it does not say whose it is.
  std::optional<CacheFolder> find_program(std::string_view name) const;
  std::vector<CacheFolder> programs() const;
  // Those of damaged folders too, but none that we could not have made.
  std::vector<std::string> program_names() const;

 private:
  explicit Cache(std::string root) : root_(std::move(root)) {}

  std::string root_;
};

}  // namespace hexart
