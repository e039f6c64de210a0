#include "tools/cache/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <memory>

namespace hexart {

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

Descriptor Descriptor::open(const std::string& path, int flags) {
  return Descriptor(::open(path.c_str(), flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, S_IRUSR | S_IWUSR));
}

Error system_error(std::string_view path) { return {fmt::format("{}: {}", path, std::strerror(errno))}; }

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool touch(const std::string& path) { return Descriptor::open(path, O_WRONLY | O_CREAT).is_open(); }

std::string read_file(const std::string& path) {
  const Descriptor file = Descriptor::open(path, O_RDONLY);
  std::string text;
  std::array<char, 4096> buffer;
  while (file.is_open()) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(file.number(), buffer.data(), buffer.size()));
    if (count <= 0) break;
    text.append(buffer.data(), count);
  }
  return text;
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(path.c_str()), closedir);
  while (const dirent* entry = stream != nullptr ? readdir(stream.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

Checked<> make_folders(const std::string& path) {
  const auto make = [&] { return mkdir(path.c_str(), S_IRWXU) == 0 || errno == EEXIST; };
  if (make()) return {};
  const size_t slash = path.rfind('/');
  if (errno != ENOENT || slash == 0 || slash == std::string::npos) return system_error(path);
  HEXART_TRY(make_folders(path.substr(0, slash)));
  return make() ? Checked<>() : system_error(path);
}

std::string real_path(const std::string& path) {
  std::array<char, PATH_MAX> buffer;
  return realpath(path.c_str(), buffer.data()) != nullptr ? buffer.data() : "";
}

Checked<> check_private(const std::string& path, const struct stat& status) {
  if (status.st_uid != geteuid()) return Error{path + " belongs to another user"};
  if ((status.st_mode & (S_IWGRP | S_IWOTH)) != 0) return Error{"other users can write to " + path};
  return {};
}

Checked<std::optional<Descriptor>> lock_file(const std::string& path, Wait wait) {
  Descriptor file = Descriptor::open(path, O_RDWR | O_CREAT);
  if (!file.is_open()) return system_error(path);
  struct flock whole {};
  whole.l_type = F_WRLCK;
  if (TEMP_FAILURE_RETRY(fcntl(file.number(), wait == Wait::yes ? F_OFD_SETLKW : F_OFD_SETLK, &whole)) == 0)
    return file;
  if (errno == EAGAIN || errno == EACCES) return std::nullopt;
  return system_error(path);
}

bool is_locked(const std::string& path) {
  const Descriptor file = Descriptor::open(path, O_RDONLY);
  struct flock whole {};
  whole.l_type = F_WRLCK;
  return file.is_open() && fcntl(file.number(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

}  // namespace hexart
