#include "libdexfile/archive/bytes.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "libdexfile/archive/input_file.h"

namespace hexart::dex {

Bytes::Bytes(std::vector<uint8_t> buffer) {
  auto owner = std::make_shared<const std::vector<uint8_t>>(std::move(buffer));
  view_ = *owner;
  owner_ = std::move(owner);
}

Bytes Bytes::read_instead_of(std::span<const uint8_t> mapped, int file, uint64_t offset) {
  std::shared_ptr<uint8_t[]> copy = std::make_shared_for_overwrite<uint8_t[]>(mapped.size());
  const ssize_t count = pread(file, copy.get(), mapped.size(), static_cast<off_t>(offset));
  if (static_cast<size_t>(count) != mapped.size()) return borrow(mapped);
  const std::span<const uint8_t> view(copy.get(), mapped.size());
  return {view, std::move(copy)};
}

Checked<Bytes> Bytes::map_file(const std::string& path) {
  const InputFile file = HEXART_TRY(InputFile::open(path));
  if (file.size() > PTRDIFF_MAX) return file.failure(std::strerror(EFBIG));
  const auto size = static_cast<size_t>(file.size());
  if (size == 0) return Bytes();
  const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor_->number, 0);
  if (start == MAP_FAILED) return file.failure(std::strerror(errno));
  const auto unmap = [size](const void* mapping) { munmap(const_cast<void*>(mapping), size); };
  return Bytes({static_cast<const uint8_t*>(start), size}, std::shared_ptr<const void>(start, unmap));
}

}  // namespace hexart::dex
