// The few things that the cache asks of the file system, at the price of the system calls alone.
#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libdexfile/base/result.h"

namespace hexart {

// Owns a file descriptor, or a negative number.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // Follows no final link, waits for no pipe, and makes a file that only its owner can read.
  static Descriptor open(const std::string& path, int flags);

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

// "PATH: " and the text for `errno`.
Error system_error(std::string_view path);

bool exists(const std::string& path);
// Makes an empty file, unless there is a file.
bool touch(const std::string& path);
// Empty if the file cannot be read.
std::string read_file(const std::string& path);
// Sorted, and empty if the folder cannot be read.
std::vector<std::string> list_folder(const std::string& path);
// Makes the folder and its parents, for their owner alone.
Checked<> make_folders(const std::string& path);
// The path with its links resolved, or empty if it leads nowhere.
std::string real_path(const std::string& path);
// An error unless the file is this user's, and no other can write to it.
Checked<> check_private(const std::string& path, const struct stat& status);

enum class Wait : bool { no, yes };
// An exclusive lock on a file, which is made if need be. It lasts until the descriptor is closed or the process dies.
// Nothing if another process has it and we do not wait.
Checked<std::optional<Descriptor>> lock_file(const std::string& path, Wait wait);
// Asks without taking the lock, so it turns nobody away.
bool is_locked(const std::string& path);

}  // namespace hexart
