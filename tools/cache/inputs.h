// The files that an image was built from, and whether they are still the same.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hexart {

// While these stay the same, so do a file's bytes or a folder's names. Times are in nanoseconds.
struct Stamp {
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t modified = 0;
  int64_t changed = 0;

  bool operator==(const Stamp&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.size, self.inode, self.modified, self.changed); }
};

struct Input {
  enum class Kind : uint8_t { absent, folder, file, unreadable };

  std::string path;
  Kind kind = Kind::absent;
  // All zero, which matches nothing, if the file was so new that a further change might have left its times alone.
  Stamp stamp{};
  uint64_t hash = 0;  // Of a file's bytes.
  // So many of the inputs after this one are absent for as long as it is absent, or a folder with this stamp.
  uint32_t implied = 0;

  // Follows links. Reads all of a file.
  static Input observe(std::string path);
  // The same, but a file that one of `known` still describes is not read.
  static Input observe(std::string path, std::span<const Input> known);
  // Waits until what was changed before the call is old enough for a stamp, on all but the coarsest file systems.
  static void let_changes_settle();
  static void fields(auto& self, auto& visit) { visit(self.path, self.kind, self.stamp, self.hash, self.implied); }
};

// The hash that an `Input` has.
uint64_t hash_bytes(std::span<const uint8_t> bytes);

// Hashes a file only if its stamp differs, and then remembers the hash, so that a copied or touched file is read once.
class InputChecker {
 public:
  // `memo` names the file where hashes are kept, or is empty.
  explicit InputChecker(std::string memo = {}) : memo_path_(std::move(memo)) {}

  // Says in words what has become of the first input that is no longer the same.
  std::optional<std::string> find_change(std::span<const Input> inputs);

 private:
  struct Memo {
    std::vector<Input> files;

    static void fields(auto& self, auto& visit) { visit(self.files); }
  };

  Input look_closer(const std::string& path, const Stamp& stamp);

  std::string memo_path_;
  std::optional<std::vector<Input>> remembered_;  // Sorted by path. Read at the first need.
  Memo learned_;
  bool has_hashed_ = false;
};

}  // namespace hexart
