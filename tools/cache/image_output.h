// Where `hexart compile` puts its image: in a file of the user's choice, or in the cache.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "runtime/profile/saved_profile.h"
#include "tools/cache/image_key.h"

namespace hexart {

class ImageOutput {
 public:
  // An empty `path` stands for the cache, and an empty `class_path`, which is as typed, for the boot image.
  static Checked<ImageOutput> choose(const std::string& path, std::string_view class_path, const std::string& jdk_home);

  // The boot image at `path`. If that is empty, and the output is a program in the cache: the cache's, if it has one,
  // and the two then share its file.
  Checked<std::optional<KeyedImage>> open_base(const std::string& path);
  // For a program in the cache, adds `given` to its stored profile, and gives the whole. Otherwise gives it back.
  Checked<SavedProfile> complete_profile(SavedProfile given) const;
  // By atomic rename: a process that has the old image mapped keeps it whole.
  Checked<> publish(ImageKey key, const SavedProfile& profile, std::span<const ImageSymbol> symbols,
                    const ImageFile* base) const;

 private:
  ImageOutput(std::string path, const std::string& jdk_home) : path_(std::move(path)), platform_(jdk_home) {}
  bool is_cached_program() const { return folder_ && !folder_->is_boot(); }

  std::string path_;
  Platform platform_;
  std::optional<Cache> cache_;
  std::optional<CacheFolder> folder_;
  std::string shared_base_;  // As `ImageKey` has it.
};

}  // namespace hexart
