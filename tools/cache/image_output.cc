#include "tools/cache/image_output.h"

#include <unistd.h>

#include <filesystem>

#include "runtime/profile/atomic_file.h"
#include "runtime/profile/profile_file.h"
#include "runtime/profile/profile_store.h"
#include "tools/cache/record.h"

namespace hexart {

Checked<ImageOutput> ImageOutput::choose(const std::string& path, std::string_view class_path,
                                         const std::string& jdk_home) {
  ImageOutput output(path, jdk_home);
  if (!path.empty()) return output;
  output.cache_ = HEXART_TRY(Cache::open());
  output.folder_ = class_path.empty() ? output.cache_->boot() : HEXART_TRY(output.cache_->program(class_path));
  output.path_ = output.folder_->image(output.platform_);
  HEXART_TRY(output.folder_->create());
  return output;
}

Checked<std::optional<KeyedImage>> ImageOutput::open_base(const std::string& path) {
  if (!path.empty()) {
    if (!HEXART_TRY(open_keyed_image(path)).key.is_boot()) return Error{path + ": not a boot image"};
    return HEXART_TRY(open_current_image(path, platform_.jdk_home(), {}, Scrutiny::full));
  }
  if (!is_cached_program()) return std::nullopt;
  Checked<KeyedImage> boot = open_cached_image(cache_->boot(), platform_, {}, Scrutiny::full);
  if (!boot.ok()) return std::nullopt;
  shared_base_ = std::filesystem::path(cache_->boot().image(platform_)).lexically_relative(folder_->folder());
  return std::move(boot).value();
}

// A run saves only what its image lacks, so what goes into an image must be in the store for the next one.
Checked<SavedProfile> ImageOutput::complete_profile(SavedProfile given) const {
  if (!is_cached_program()) return given;
  return ProfileStore(folder_->folder()).merge(given.empty() ? nullptr : &given);
}

Checked<> ImageOutput::publish(ImageKey key, const SavedProfile& profile, std::span<const ImageSymbol> symbols,
                               const ImageFile* base) const {
  key.shared_base = shared_base_;
  // The image may be going into one of those folders, and the next one should have the same bytes.
  for (Input& input : key.inputs) {
    if (!folder_ && input.kind == Input::Kind::folder) input.stamp = {};
  }
  const auto write = [&](int file) -> Checked<> {
    HEXART_TRY(write_image(file, {encode_record(key), symbols, base, !shared_base_.empty()}));
    mark_as_sound(file);
    return {};
  };
  // A launch trusts what it finds in the cache, even after a power cut.
  HEXART_TRY(fill_atomically(path_, write, folder_ ? Durability::on_disk : Durability::cached));
  if (folder_) unlink(folder_->eviction_mark().c_str());
  // If we are killed before this, the daemon builds the image once more.
  return is_cached_program() ? write_profile_file(folder_->basis(platform_), profile) : Checked<>();
}

}  // namespace hexart
