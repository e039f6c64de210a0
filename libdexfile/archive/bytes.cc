#include "libdexfile/archive/bytes.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace hexart::dex {
namespace {

Checked<std::span<const uint8_t>> map_descriptor(int fd) {
  struct stat status {};
  if (fd < 0 || fstat(fd, &status) != 0) return Error{std::strerror(errno)};
  if (S_ISDIR(status.st_mode)) return Error{std::strerror(EISDIR)};
  if (!S_ISREG(status.st_mode)) return Error{"not a regular file"};
  if (status.st_size > PTRDIFF_MAX) return Error{std::strerror(EFBIG)};
  const auto size = static_cast<size_t>(status.st_size);
  if (size == 0) return std::span<const uint8_t>();
  const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fd, 0);
  if (start == MAP_FAILED) return Error{std::strerror(errno)};
  return std::span(static_cast<const uint8_t*>(start), size);
}

}  // namespace

Bytes::Bytes(std::vector<uint8_t> buffer) {
  auto owner = std::make_shared<const std::vector<uint8_t>>(std::move(buffer));
  view_ = *owner;
  owner_ = std::move(owner);
}

Checked<Bytes> Bytes::map_file(const std::string& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const int fd = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const Checked<std::span<const uint8_t>> mapped = map_descriptor(fd);
  if (fd >= 0) close(fd);
  if (!mapped.ok()) return Error{fmt::format("{}: {}", path, mapped.error().message)};
  const std::span<const uint8_t> view = mapped.value();
  if (view.empty()) return Bytes();
  const auto unmap = [size = view.size()](const void* start) { munmap(const_cast<void*>(start), size); };
  return Bytes(view, std::shared_ptr<const void>(view.data(), unmap));
}

}  // namespace hexart::dex
