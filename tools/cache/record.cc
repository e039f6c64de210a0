#include "tools/cache/record.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>
#include <xxhash.h>

namespace hexart {
namespace {

// Changes with the meaning of any record.
constexpr uint64_t kFormatVersion = 1;

uint64_t checksum_of(std::string_view body) { return XXH3_64bits_withSeed(body.data(), body.size(), kFormatVersion); }

}  // namespace

std::string RecordWriter::finish() const {
  RecordWriter framed;
  framed(checksum_of(body_), body_);
  return std::move(framed.body_);
}

void RecordWriter::write(const std::string& text) {
  write(static_cast<uint32_t>(text.size()));
  body_ += text;
}

RecordReader::RecordReader(std::string_view bytes) : rest_(bytes) {
  uint64_t checksum = 0;
  read(checksum);
  rest_ = take(read_count());
  is_sound_ = is_sound_ && checksum == checksum_of(rest_);
}

uint32_t RecordReader::read_count() {
  uint32_t count = 0;
  read(count);
  return count;
}

std::string_view RecordReader::take(size_t size) {
  is_sound_ = is_sound_ && size <= rest_.size();
  if (!is_sound_) return {};
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

void overwrite_file(const std::string& path, std::string_view bytes) {
  // Writing past the limit would raise a signal that ends the process.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes.size() > limit.rlim_cur) return;
  const Descriptor file = Descriptor::open(path, O_WRONLY | O_CREAT);
  if (file.is_open()) TEMP_FAILURE_RETRY(write(file.number(), bytes.data(), bytes.size()));
}

}  // namespace hexart
