#include "tools/cache/image_key.h"

#include <xxhash.h>

#include <algorithm>
#include <array>

#include "compiler/target/host_features.h"
#include "tools/cache/record.h"

namespace hexart {
namespace {

// The fraction of a second that marks a file of this size and age. One write in a million would hit it by chance.
long sound_nanoseconds(const struct stat& status) {
  const std::array<int64_t, 2> facts = {status.st_size, status.st_mtim.tv_sec};
  return static_cast<long>(1 + XXH3_64bits(facts.data(), sizeof facts) % 999'999) * 1000;
}

Checked<> check_key(const ImageKey& key, const std::string& jdk_home, std::string_view class_path, std::string memo) {
  if (key.processor_features != compiler::host_feature_names()) {
    return Error{"the image was built for a processor with other features"};
  }
  if (key.jdk_home != jdk_home) return Error{"the image was built for another JDK, that in " + key.jdk_home};
  if (auto change = InputChecker(std::move(memo)).find_change(key.inputs)) return Error{std::move(*change)};
  if (!key.is_boot() && key.entries != resolve_entries(class_path)) {
    return Error{"the class path leads to other files than the image was built from"};
  }
  return {};
}

Checked<> check_contents(const ImageFile& file, const struct stat& status, Scrutiny scrutiny) {
  const bool is_marked = status.st_mtim.tv_nsec == sound_nanoseconds(status);
  if (is_marked && scrutiny == Scrutiny::quick) return {};
  HEXART_TRY(file.check_contents());
  if (!is_marked) mark_as_sound(file.descriptor());
  return {};
}

Checked<struct stat> status_of(const ImageFile& file, const std::string& path) {
  struct stat status {};
  if (fstat(file.descriptor(), &status) != 0) return system_error(path);
  return status;
}

// Only images in a cache share a base.
Checked<> attach_base(KeyedImage& image, const std::string& path, Scrutiny scrutiny) {
  if (image.key.shared_base.empty()) return {};
  const std::string base_path = path.substr(0, path.rfind('/') + 1) + image.key.shared_base;
  Checked<ImageFile> base = ImageFile::open(base_path);
  if (!base.ok()) return Error{"the image needs its boot image, " + base.error().message};
  const struct stat status = HEXART_TRY(status_of(base.value(), base_path));
  HEXART_TRY(check_private(base_path, status));
  HEXART_TRY(check_contents(base.value(), status, scrutiny));
  return image.file.attach_base(std::move(base).value());
}

}  // namespace

std::vector<std::string> resolve_entries(std::string_view class_path) {
  std::vector<std::string> entries;
  for (size_t start = 0, end = 0; start <= class_path.size(); start = end + 1) {
    end = std::min(class_path.find(':', start), class_path.size());
    entries.push_back(real_path(end == start ? "." : std::string(class_path.substr(start, end - start))));
  }
  return entries;
}

Checked<KeyedImage> open_keyed_image(const std::string& path, std::string_view isa) {
  ImageFile file = HEXART_TRY(ImageFile::open(path, isa));
  std::optional<ImageKey> key = decode_record<ImageKey>(file.key());
  if (!key) return Error{path + ": its key is damaged"};
  return KeyedImage{std::move(file), std::move(*key)};
}

Checked<KeyedImage> open_current_image(const std::string& path, const std::string& jdk_home,
                                       std::string_view class_path, Scrutiny scrutiny) {
  KeyedImage image = HEXART_TRY(open_keyed_image(path));
  if (const Checked<> fit = check_key(image.key, jdk_home, class_path, {}); !fit.ok()) {
    return Error{path + ": " + fit.error().message};
  }
  HEXART_TRY(check_contents(image.file, HEXART_TRY(status_of(image.file, path)), scrutiny));
  HEXART_TRY(attach_base(image, path, scrutiny));
  return image;
}

Checked<KeyedImage> open_cached_image(const CacheFolder& folder, const Platform& platform, std::string_view class_path,
                                      Scrutiny scrutiny) {
  const std::string path = folder.image(platform);
  Checked<KeyedImage> opened = open_keyed_image(path);
  if (!opened.ok()) {
    if (exists(path)) return opened;
    if (exists(folder.eviction_mark())) return Error{"the image was evicted to keep the cache within its bound"};
    const std::vector<std::string> others = folder.platforms_with_image();
    if (others.empty()) return Error{"no image has been built yet"};
    return Error{std::string("the image was built for ").append(platform.difference_from(others.front()))};
  }
  KeyedImage& image = opened.value();
  const struct stat status = HEXART_TRY(status_of(image.file, path));
  HEXART_TRY(check_private(path, status));
  if (image.key.is_boot() != folder.is_boot()) return Error{path + ": it belongs in another folder"};
  HEXART_TRY(check_key(image.key, platform.jdk_home(), class_path, folder.known_hashes()));
  HEXART_TRY(check_contents(image.file, status, scrutiny));
  HEXART_TRY(attach_base(image, path, scrutiny));
  return opened;
}

void mark_as_sound(int file) {
  struct stat status {};
  if (fstat(file, &status) != 0) return;
  --status.st_mtim.tv_sec;  // So that the new fraction does not put it in the future.
  const std::array<timespec, 2> times = {{{0, UTIME_OMIT}, {status.st_mtim.tv_sec, sound_nanoseconds(status)}}};
  futimens(file, times.data());
}

}  // namespace hexart
