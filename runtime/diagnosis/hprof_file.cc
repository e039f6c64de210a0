#include "runtime/diagnosis/hprof_file.h"

#include <algorithm>
#include <bit>
#include <ctime>

#include "runtime/jdk/system.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

constexpr uint32_t kSegmentSize = 1U << 20;

}  // namespace

HprofBytes& HprofBytes::values(const void* first, uint32_t size, uint32_t count) {
  static_assert(std::endian::native == std::endian::little);
  const size_t start = bytes_.size();
  bytes_.append(static_cast<const char*>(first), size_t{size} * count);
  for (char* value = bytes_.data() + start; size > 1 && count-- > 0; value += size) std::reverse(value, value + size);
  return *this;
}

HprofFile::HprofFile(std::FILE* out) : out_(out) {
  const int64_t milliseconds = clock_nanos(CLOCK_REALTIME) / kNanosecondsPerMillisecond;
  put(HprofBytes().text("JAVA PROFILE 1.0.2").u1(0).u4(sizeof(uint32_t)).number(milliseconds, 8));
}

uint32_t HprofFile::id_of(std::string_view text) {
  const auto [entry, is_new] = string_ids_.try_emplace(std::string(text), string_ids_.size() + 1);
  if (is_new) write(Tag::string, HprofBytes().u4(entry->second).text(text));
  return entry->second;
}

HprofBytes& HprofFile::next_entry() {
  if (segment_.view().size() >= kSegmentSize) flush_segment();
  return segment_;
}

void HprofFile::add_elements(const uint8_t* first, uint32_t size, uint32_t count) {
  const uint32_t piece = kSegmentSize / size;
  if (count <= piece) return static_cast<void>(segment_.values(first, size, count));
  flush_segment(size * count);
  for (uint32_t done = 0; done < count; done += piece) {
    put(segment_.values(first + size_t{done} * size, size, std::min(piece, count - done)));
    segment_.clear();
  }
}

void HprofFile::end_heap() {
  if (!segment_.view().empty()) flush_segment();
  write(Tag::heap_end, {});
}

void HprofFile::write(Tag tag, const HprofBytes& body, uint32_t bytes_to_follow) {
  constexpr uint32_t kMicrosecondsSinceHeader = 0;
  put(HprofBytes().u1(static_cast<uint8_t>(tag)).u4(kMicrosecondsSinceHeader).u4(body.view().size() + bytes_to_follow));
  put(body);
}

void HprofFile::put(const HprofBytes& bytes) {
  if (std::ferror(out_) == 0) std::fwrite(bytes.view().data(), 1, bytes.view().size(), out_);
}

void HprofFile::flush_segment(uint32_t bytes_to_follow) {
  write(Tag::heap_segment, segment_, bytes_to_follow);
  segment_.clear();
}

}  // namespace hexart
