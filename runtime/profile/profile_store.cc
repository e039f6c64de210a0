#include "runtime/profile/profile_store.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <memory>

#include "libdexfile/archive/input_file.h"
#include "runtime/profile/atomic_file.h"
#include "runtime/profile/profile_file.h"

namespace hexart {
namespace {

// The merged profile is kept twice, so that damage to one file loses nothing.
constexpr std::string_view kMerged = "profile";
constexpr std::string_view kSpare = "profile.spare";
constexpr std::string_view kPendingPrefix = "profile.run-";

// No live process takes this long to write a file.
constexpr time_t kSecondsUntilAbandoned = 600;

// Closing it releases any lock.
class Folder {
 public:
  explicit Folder(const std::string& path) : path_(path), stream_(opendir(path.c_str()), closedir), error_(errno) {}

  bool is_missing() const { return stream_ == nullptr && error_ == ENOENT; }
  std::string path_of(std::string_view name) const { return fmt::format("{}/{}", path_, name); }

  Checked<> lock(int operation) const {
    if (stream_ == nullptr) return failure(error_);
    if (TEMP_FAILURE_RETRY(flock(dirfd(stream_.get()), operation)) != 0) return failure(errno);
    return {};
  }

  Checked<> sync() const { return fsync(dirfd(stream_.get())) == 0 || errno == EINVAL ? Checked<>() : failure(errno); }

  // Sorted, which puts pending files in the order of their making. Unfinished files are among them.
  std::vector<std::string> names_starting(std::string_view prefix) const {
    std::vector<std::string> names;
    if (stream_ == nullptr) return names;
    rewinddir(stream_.get());
    while (const dirent* entry = readdir(stream_.get())) {
      if (std::string_view(entry->d_name).starts_with(prefix)) names.emplace_back(entry->d_name);
    }
    std::sort(names.begin(), names.end());
    return names;
  }

  std::vector<std::string> pending_names() const {
    std::vector<std::string> names = names_starting(kPendingPrefix);
    std::erase_if(names, [](const std::string& name) { return name.ends_with(kUnfinishedSuffix); });
    return names;
  }

  void remove_abandoned_files() const {
    for (const std::string& name : names_starting(kMerged)) {
      struct stat status {};
      if (!name.ends_with(kUnfinishedSuffix) || stat(path_of(name).c_str(), &status) != 0) continue;
      // Only a holder of the lock writes any but a pending file.
      if (!name.starts_with(kPendingPrefix) || std::time(nullptr) - status.st_mtime > kSecondsUntilAbandoned) {
        unlink(path_of(name).c_str());
      }
    }
  }

 private:
  Error failure(int error) const { return {fmt::format("{}: {}", path_, std::strerror(error))}; }

  std::string path_;
  std::unique_ptr<DIR, int (*)(DIR*)> stream_;
  int error_;
};

// Nothing if the file is missing or damaged. One that may be sound, but cannot be read, is an error: it must not be
// replaced or removed.
Checked<std::optional<SavedProfile>> read_if_sound(const std::string& path) {
  const Checked<dex::Bytes> bytes = dex::read_file(path);
  if (!bytes.ok()) {
    if (access(path.c_str(), F_OK) != 0 && errno == ENOENT) return std::nullopt;
    return bytes.error();
  }
  Checked<SavedProfile> profile = decode_profile(bytes.value().span());
  if (profile.ok()) return std::move(profile).value();
  if (is_from_later_release(bytes.value().span())) return Error{path + ": " + profile.error().message};
  return std::nullopt;
}

bool is_missing_or_damaged(const Folder& folder, std::string_view name) {
  const Checked<std::optional<SavedProfile>> profile = read_if_sound(folder.path_of(name));
  return profile.ok() && !profile.value();
}

bool lacks_a_copy(const Folder& folder) {
  return is_missing_or_damaged(folder, kMerged) != is_missing_or_damaged(folder, kSpare);
}

struct Contents {
  SavedProfile profile;
  std::vector<std::string> pending_names;
};

Checked<Contents> read_contents(const Folder& folder) {
  Contents contents;
  std::optional<SavedProfile> merged = HEXART_TRY(read_if_sound(folder.path_of(kMerged)));
  if (!merged) merged = HEXART_TRY(read_if_sound(folder.path_of(kSpare)));
  if (merged) contents.profile = std::move(*merged);

  // A run that saves again removes its earlier file, perhaps since the folder was listed; its new one then waits.
  contents.pending_names = folder.pending_names();
  for (const std::string& name : contents.pending_names) {
    if (const auto pending = HEXART_TRY(read_if_sound(folder.path_of(name)))) contents.profile.merge(*pending);
  }
  return contents;
}

}  // namespace

bool ProfileStore::has_pending() const { return !Folder(folder_).pending_names().empty(); }

bool ProfileStore::is_lost() const {
  const Folder folder(folder_);
  return access(folder.path_of(kMerged).c_str(), F_OK) == 0 && is_missing_or_damaged(folder, kMerged) &&
         is_missing_or_damaged(folder, kSpare);
}

bool ProfileStore::is_full() const { return Folder(folder_).names_starting(kPendingPrefix).size() >= kMaxPendingFiles; }

Checked<std::string> ProfileStore::add_pending(std::span<const uint8_t> file) const {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  std::string path = fmt::format("{}/{}{:012}.{:09}-{}", folder_, kPendingPrefix, now.tv_sec, now.tv_nsec, getpid());
  HEXART_TRY(write_atomically(path, file, Durability::cached));
  return path;
}

Checked<SavedProfile> ProfileStore::read() const {
  const Folder folder(folder_);
  if (folder.is_missing()) return SavedProfile();
  HEXART_TRY(folder.lock(LOCK_SH));
  return HEXART_TRY(read_contents(folder)).profile;
}

// Pending files go only once their data is on the disk. If we are killed in between, merging them again is harmless.
Checked<SavedProfile> ProfileStore::merge(const SavedProfile* addition) const {
  const Folder folder(folder_);
  HEXART_TRY(folder.lock(LOCK_EX));
  folder.remove_abandoned_files();
  Contents contents = HEXART_TRY(read_contents(folder));
  if (addition != nullptr) contents.profile.merge(*addition);
  if (addition != nullptr || !contents.pending_names.empty() || lacks_a_copy(folder)) {
    const std::vector<uint8_t> file = encode_profile(contents.profile);
    for (const std::string_view name : {kMerged, kSpare}) {
      HEXART_TRY(write_atomically(folder.path_of(name), file, Durability::on_disk));
    }
    HEXART_TRY(folder.sync());
    for (const std::string& name : contents.pending_names) unlink(folder.path_of(name).c_str());
  }
  return std::move(contents.profile);
}

}  // namespace hexart
