// The form of the cache's small files, and of an image's key: a checksum, then the fields in order. A record that is
// cut short, torn or of another layout reads as no record.
//
// A record is a struct with `static void fields(auto& self, auto& visit)`, which calls `visit` with its members.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tools/cache/files.h"

namespace hexart {

class RecordWriter {
 public:
  template <typename... Fields>
  void operator()(const Fields&... fields) {
    (write(fields), ...);
  }
  std::string finish() const;

 private:
  template <typename T>
  void write(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
      body_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      T::fields(value, *this);
    }
  }
  template <typename T>
  void write(const std::vector<T>& items) {
    write(static_cast<uint32_t>(items.size()));
    for (const T& item : items) write(item);
  }
  void write(const std::string& text);

  std::string body_;
};

class RecordReader {
 public:
  // Whatever follows the record is ignored.
  explicit RecordReader(std::string_view bytes);

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (read(fields), ...);
  }
  bool has_read_all() const { return is_sound_ && rest_.empty(); }

 private:
  template <typename T>
  void read(T& value) {
    if constexpr (std::is_scalar_v<T>) {
      take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    } else {
      T::fields(value, *this);
    }
  }
  template <typename T>
  void read(std::vector<T>& items) {
    for (uint32_t count = read_count(); count > 0 && is_sound_; --count) read(items.emplace_back());
  }
  void read(std::string& text) { text = take(read_count()); }
  uint32_t read_count();
  std::string_view take(size_t size);

  std::string_view rest_;
  bool is_sound_ = true;
};

template <typename Record>
std::string encode_record(const Record& record) {
  RecordWriter writer;
  writer(record);
  return writer.finish();
}

template <typename Record>
std::optional<Record> decode_record(std::string_view bytes) {
  std::optional<Record> record(std::in_place);
  RecordReader reader(bytes);
  reader(*record);
  if (!reader.has_read_all()) record.reset();
  return record;
}

template <typename Record>
std::optional<Record> read_record(const std::string& path) {
  return decode_record<Record>(read_file(path));
}

// Writes in place, which is several times cheaper than a rename, and may fail in silence: a record is only ever a hint.
void overwrite_file(const std::string& path, std::string_view bytes);

template <typename Record>
void write_record(const std::string& path, const Record& record) {
  overwrite_file(path, encode_record(record));
}

}  // namespace hexart
