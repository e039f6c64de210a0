#include "runtime/profile/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace hexart {
namespace {

bool write_all(int file, std::span<const uint8_t> bytes) {
  // Writing past the limit would raise a signal that ends the process.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes.size() > limit.rlim_cur) {
    errno = EFBIG;
    return false;
  }
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(file, bytes.data(), bytes.size()));
    if (written < 0) return false;
    bytes = bytes.subspan(static_cast<size_t>(written));
  }
  return true;
}

}  // namespace

Checked<> write_atomically(const std::string& path, std::span<const uint8_t> bytes, Durability durability) {
  const auto failure = [&](int error) { return Error{fmt::format("cannot write {}: {}", path, std::strerror(error))}; };
  if (struct stat status{}; lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    return Error{fmt::format("cannot write {}: it is not a regular file", path)};
  }
  const std::string unfinished = fmt::format("{}.{}{}", path, getpid(), kUnfinishedSuffix);
  const int file = open(unfinished.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);
  if (file < 0) return failure(errno);
  int error = write_all(file, bytes) && (durability == Durability::cached || fsync(file) == 0) ? 0 : errno;
  if (close(file) != 0 && error == 0) error = errno;
  if (error == 0 && std::rename(unfinished.c_str(), path.c_str()) != 0) error = errno;
  if (error == 0) return {};
  unlink(unfinished.c_str());
  return failure(error);
}

}  // namespace hexart
