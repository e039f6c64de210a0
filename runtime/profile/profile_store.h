// One program's profile on disk: a folder with the merged profile, and a pending file for each run since the last
// merge. Any number of processes may use it at once, and be killed at any point. The folder must exist, and may hold
// other files; ours have names that start with "profile".
#pragma once

#include <span>
#include <string>

#include "libdexfile/base/result.h"

namespace hexart {

class SavedProfile;

class ProfileStore {
 public:
  // Further runs are not recorded until a merge has made room.
  static constexpr size_t kMaxPendingFiles = 32;

  explicit ProfileStore(std::string folder) : folder_(std::move(folder)) {}

  // Neither of these reads a file.
  bool has_pending() const;
  bool is_full() const;

  // Whether there was a merged profile, and both its copies are damaged.
  bool is_lost() const;

  // For a run: takes no lock and does not wait for the disk. Returns the path of the new file.
  Checked<std::string> add_pending(std::span<const uint8_t> file) const;

  // All that is known, pending files included, and empty if nothing is. Writes nothing, and passes over damaged files.
  Checked<SavedProfile> read() const;
  // Folds the pending files, and then `addition`, into the merged profile, and returns it. Waits for any other merge.
  // A failure loses nothing.
  Checked<SavedProfile> merge(const SavedProfile* addition = nullptr) const;

 private:
  std::string folder_;
};

}  // namespace hexart
