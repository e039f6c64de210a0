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

Error last_error() { return {std::strerror(errno)}; }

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

Checked<> fill_atomically(const std::string& path, FunctionRef<Checked<>(int file)> fill, Durability durability) {
  const auto failure = [&](const Error& cause) {
    return Error{fmt::format("cannot write {}: {}", path, cause.message)};
  };
  if (struct stat status{}; lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    return failure({"it is not a regular file"});
  }
  const std::string unfinished = fmt::format("{}.{}{}", path, getpid(), kUnfinishedSuffix);
  const int file = open(unfinished.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);
  if (file < 0) return failure(last_error());
  Checked<> outcome = fill(file);
  if (outcome.ok() && durability == Durability::on_disk && fsync(file) != 0) outcome = last_error();
  if (close(file) != 0 && outcome.ok()) outcome = last_error();
  if (outcome.ok() && std::rename(unfinished.c_str(), path.c_str()) != 0) outcome = last_error();
  if (outcome.ok()) return {};
  unlink(unfinished.c_str());
  return failure(outcome.error());
}

Checked<> write_atomically(const std::string& path, std::span<const uint8_t> bytes, Durability durability) {
  const auto fill = [&](int file) { return write_all(file, bytes) ? Checked<>() : last_error(); };
  return fill_atomically(path, fill, durability);
}

}  // namespace hexart
