// The framing of HotSpot's heap dump format, "JAVA PROFILE 1.0.2". Identifiers have 32 bits, as our references do.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <cstdio>
#include <string>

namespace hexart {

// The body of a record. Its numbers are big-endian.
class HprofBytes {
 public:
  HprofBytes& u1(uint8_t value) { return number(value, 1); }
  HprofBytes& u2(uint16_t value) { return number(value, 2); }
  HprofBytes& u4(uint32_t value) { return number(value, 4); }
  HprofBytes& number(uint64_t value, uint32_t size) {
    while (size-- > 0) bytes_ += static_cast<char>(value >> (8 * size));
    return *this;
  }
  HprofBytes& text(std::string_view text) {
    bytes_ += text;
    return *this;
  }
  // Values of the machine's own, of `size` bytes each.
  HprofBytes& values(const void* first, uint32_t size, uint32_t count = 1);

  std::string_view view() const { return bytes_; }
  void clear() { bytes_.clear(); }

 private:
  std::string bytes_;
};

// A failure shows in `ferror`.
class HprofFile {
 public:
  enum class Tag : uint8_t {
    string = 0x01,
    load_class = 0x02,
    stack_frame = 0x04,
    stack_trace = 0x05,
    heap_segment = 0x1c,
    heap_end = 0x2c,
  };

  explicit HprofFile(std::FILE* out);

  void write(Tag tag, const HprofBytes& body) { write(tag, body, 0); }
  // Writes the text the first time. Some readers want all of them before the heap.
  uint32_t id_of(std::string_view text);

  // To be given one entry of the heap: a root, a class or an object.
  HprofBytes& next_entry();
  // Ends that entry with the elements of an array, which are not held in memory all at once.
  void add_elements(const uint8_t* first, uint32_t size, uint32_t count);
  void end_heap();

 private:
  void write(Tag tag, const HprofBytes& body, uint32_t bytes_to_follow);
  void put(const HprofBytes& bytes);
  void flush_segment(uint32_t bytes_to_follow = 0);

  std::FILE* out_;
  HprofBytes segment_;
  boost::unordered_flat_map<std::string, uint32_t> string_ids_;
};

}  // namespace hexart
