// What one `hexart run` takes from the cache, and what it leaves there. No trouble with the cache ever reaches the
// program, or the user unless -verbose:aot asks for it.
#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "runtime/threads/futex.h"
#include "tools/cache/history.h"
#include "tools/cache/image_key.h"

namespace hexart {

class CachedRun {
 public:
  // `options()` are set.
  CachedRun();

  // The program's image, else the boot image, else none. Only an image that -Ximage names can give an error.
  Checked<> choose_image(std::string_view typed_class_path);
  // Null unless the image is the program's.
  const ClassPathFacts* facts() const { return facts_ ? &*facts_ : nullptr; }
  // When `ImageFile::load` may be called.
  Checked<> load_image();

  // The main class was found. A launch that gets no further leaves nothing in the cache.
  void note_start() { has_started_ = true; }
  // For one thread, to call often.
  void save_profile_if_due();
  // At exit. Saves the profile and how the run went, and starts the daemon if there is work for it.
  void finish();

 private:
  Checked<> open_named_image();
  Checked<> open_program_image(std::string_view typed_class_path);
  void open_boot_image();
  void take(KeyedImage image, const std::string& path);
  Checked<bool> save() const;
  bool offers_news(uint64_t news) const;
  void request_work(const CacheFolder& folder, bool is_new_work) const;

  const Instant start_ = monotonic_now();
  const Platform platform_;
  std::optional<Cache> cache_;
  std::optional<CacheFolder> program_;
  bool is_bypassed_ = false;

  std::optional<ImageFile> file_;
  std::string path_;
  std::optional<ClassPathFacts> facts_;
  LastRun::Image image_ = LastRun::Image::none;
  std::string reason_;
  bool lacks_program_image_ = false;
  bool lacks_boot_image_ = false;

  std::atomic<bool> has_started_ = false;
  Instant next_save_;
};

}  // namespace hexart
