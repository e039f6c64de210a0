#include "libdexfile/archive/input_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <new>

#include "libdexfile/limits.h"

namespace hexart::dex {
namespace {

int open_for_reading(const std::string& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const auto attempt = [&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK); };
  const int number = attempt();
  if (number >= 0 || errno != EMFILE) return number;
  // A class path may have more jars than the usual soft limit allows.
  raise_open_file_limit();
  return attempt();
}

}  // namespace

InputFile::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

Checked<InputFile> InputFile::open(const std::string& path) {
  InputFile file({}, path);
  auto descriptor = std::make_shared<Descriptor>(open_for_reading(path));
  struct stat status {};
  if (descriptor->number < 0 || fstat(descriptor->number, &status) != 0) return file.failure(std::strerror(errno));
  if (S_ISDIR(status.st_mode)) return file.failure(std::strerror(EISDIR));
  if (!S_ISREG(status.st_mode)) return file.failure("not a regular file");
  descriptor->modified = status.st_mtim;
  file.size_ = status.st_size;
  file.descriptor_ = std::move(descriptor);
  return file;
}

bool InputFile::has_changed() const {
  if (descriptor_ == nullptr) return false;
  struct stat status {};
  return fstat(descriptor_->number, &status) != 0 || static_cast<uint64_t>(status.st_size) != size_ ||
         status.st_mtim.tv_sec != descriptor_->modified.tv_sec ||
         status.st_mtim.tv_nsec != descriptor_->modified.tv_nsec;
}

Checked<Bytes> InputFile::read(uint64_t offset, uint64_t size) const {
  if (!contains(offset, size)) return failure("the file is truncated");
  if (descriptor_ == nullptr) return memory_.slice(static_cast<size_t>(offset), static_cast<size_t>(size));
  Checked<std::vector<uint8_t>> room = allocate_contents(size);
  if (!room.ok()) return failure(room.error().message);
  std::vector<uint8_t>& buffer = room.value();
  for (size_t done = 0; done < buffer.size();) {
    const ssize_t count = TEMP_FAILURE_RETRY(
        pread(descriptor_->number, &buffer[done], buffer.size() - done, static_cast<off_t>(offset + done)));
    if (count <= 0) return count == 0 ? changed() : failure(std::strerror(errno));
    done += count;
  }
  return Bytes(std::move(buffer));
}

bool InputFile::has_text_at(uint64_t offset, std::string_view text) const {
  const Checked<Bytes> bytes = read(offset, text.size());
  return bytes.ok() && bytes.value().text() == text;
}

Error InputFile::failure(std::string_view cause) const { return {fmt::format("{}: {}", location_, cause)}; }

Checked<Bytes> read_file(const std::string& path) { return HEXART_TRY(InputFile::open(path)).read_all(); }

Checked<std::vector<uint8_t>> allocate_contents(uint64_t size) {
  if (size > kMaxFileSize) return Error{fmt::format("{} bytes are over the limit of {} MiB", size, kMaxFileSize >> 20)};
  try {
    return std::vector<uint8_t>(static_cast<size_t>(size));
  } catch (const std::bad_alloc&) {
    return Error{fmt::format("there is no memory for {} bytes", size)};
  }
}

void raise_open_file_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace hexart::dex
