#include "libdexfile/archive/zip.h"

#include <fmt/core.h>
#include <libdeflate.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <boost/locale/utf.hpp>
#include <optional>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/limits.h"

namespace hexart::dex {
namespace {

constexpr std::string_view kLocalSignature = "PK\3\4";
constexpr std::string_view kCentralSignature = "PK\1\2";
constexpr std::string_view kEndSignature = "PK\5\6";
constexpr std::string_view kEnd64Signature = "PK\6\6";
constexpr std::string_view kLocator64Signature = "PK\6\7";
constexpr size_t kLocalSize = 30;
constexpr size_t kCentralSize = 46;
constexpr size_t kEndSize = 22;
constexpr size_t kEnd64Size = 56;
constexpr size_t kLocator64Size = 20;
constexpr uint16_t kZip64Field = 1;
constexpr uint16_t kStored = 0;
constexpr uint16_t kDeflated = 8;
// No deflate stream expands by more.
constexpr uint64_t kMaxDeflateRatio = 1032;

struct Directory {
  uint64_t start, size;
  uint64_t prefix;  // Data before the archive, which the recorded offsets leave out.
};

// Empty if the file has no such record there.
Bytes read_record(const InputFile& file, uint64_t offset, size_t size, std::string_view signature) {
  const Checked<Bytes> record = file.read(offset, size);
  return record.ok() && record.value().text().starts_with(signature) ? record.value() : Bytes();
}

// Finds the directory that `record`, the end record at `end`, describes.
std::optional<Directory> directory_before(const InputFile& file, uint64_t end, const uint8_t* record) {
  uint64_t size = load_le<uint32_t>(record + 12);
  uint64_t offset = load_le<uint32_t>(record + 16);
  if (const Bytes locator = read_record(file, end - kLocator64Size, kLocator64Size, kLocator64Signature);
      locator.size() != 0) {
    const auto recorded = load_le<uint64_t>(locator.data() + 8);
    const uint64_t start = file.has_text_at(recorded, kEnd64Signature) ? recorded : end - kLocator64Size - kEnd64Size;
    // Without this record, what looked like a locator is just the end of the last entry.
    if (const Bytes record64 = read_record(file, start, kEnd64Size, kEnd64Signature); record64.size() != 0) {
      end = start;
      size = load_le<uint64_t>(record64.data() + 40);
      offset = load_le<uint64_t>(record64.data() + 48);
    }
  }
  if (size > end || offset > end - size) return std::nullopt;
  if (size == 0) return Directory{offset, 0, 0};
  if (file.has_text_at(end - size, kCentralSignature)) return Directory{end - size, size, end - size - offset};
  if (file.has_text_at(offset, kCentralSignature)) return Directory{offset, size, 0};
  return std::nullopt;
}

Checked<Directory> find_directory(const InputFile& file) {
  // The record may be followed by a comment, which may contain its signature.
  for (const uint64_t longest_comment : {0, UINT16_MAX}) {
    const uint64_t start = file.size() - std::min(file.size(), kEndSize + longest_comment);
    const Bytes tail = HEXART_TRY(file.read(start, file.size() - start));
    for (size_t back = kEndSize; back <= tail.size(); ++back) {
      const size_t at = tail.size() - back;
      if (!tail.text().substr(at).starts_with(kEndSignature)) continue;
      if (const std::optional<Directory> directory = directory_before(file, start + at, tail.data() + at)) {
        return *directory;
      }
    }
  }
  return file.failure("not a zip archive, or a truncated one");
}

// Android takes an entry of an unknown method as stored, and ignores the flag that claims encryption.
bool is_stored(const Zip::Entry& entry) {
  return entry.method == kStored || (entry.method != kDeflated && entry.size == entry.compressed_size);
}

uint64_t size_in_file(const Zip::Entry& entry) { return is_stored(entry) ? entry.size : entry.compressed_size; }

bool is_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (const char* next = text.begin(); next != text.end();) {
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, text.end()))) return false;
  }
  return true;
}

// Extra fields are only looked at when a size says so: packers fill them with rubbish.
void read_zip64_sizes(std::span<const uint8_t> extra, Zip::Entry& entry) {
  for (ByteReader fields(extra); fields.remaining() > 0;) {
    const uint16_t id = fields.le16();
    ByteReader field(fields.take(fields.le16()));
    if (id != kZip64Field) continue;
    for (uint64_t* value : {&entry.size, &entry.compressed_size, &entry.header_offset}) {
      if (*value == UINT32_MAX && field.remaining() >= sizeof(uint64_t)) *value = field.le64();
    }
  }
}

bool inflate_exactly(std::span<const uint8_t> input, std::span<uint8_t> output) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  return decompressor != nullptr &&
         libdeflate_deflate_decompress(decompressor.get(), input.data(), input.size(), output.data(), output.size(),
                                       nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace

Checked<Zip> Zip::open(InputFile file) {
  Zip zip(std::move(file));
  HEXART_TRY(zip.read_directory());
  return zip;
}

Checked<Zip> Zip::open(const std::string& path) { return open(HEXART_TRY(InputFile::open(path))); }

Checked<Zip> Zip::open(Bytes bytes, std::string location) {
  return open(InputFile(std::move(bytes), std::move(location)));
}

Checked<> Zip::read_directory() {
  const Directory directory = HEXART_TRY(find_directory(file_));
  directory_ = HEXART_TRY(file_.read(directory.start, directory.size));

  // The recorded number of entries is not used, since some writers let it wrap around at 65536.
  ByteReader reader(directory_.span());
  uint64_t code_size = 0;
  while (reader.remaining() >= kCentralSize) {
    const uint8_t* header = reader.take(kCentralSize).data();
    Entry entry{.name = as_text(reader.take(load_le<uint16_t>(header + 28))),
                .header_offset = load_le<uint32_t>(header + 42),
                .compressed_size = load_le<uint32_t>(header + 20),
                .size = load_le<uint32_t>(header + 24),
                .crc32 = load_le<uint32_t>(header + 16),
                .method = load_le<uint16_t>(header + 10)};
    const std::span<const uint8_t> extra = reader.take(load_le<uint16_t>(header + 30));
    reader.take(load_le<uint16_t>(header + 32));
    if (!reader.ok() || as_text({header, kCentralSignature.size()}) != kCentralSignature) {
      return file_.failure(fmt::format("entry {} of the zip directory is corrupt", entries_.size()));
    }
    if (std::max({entry.size, entry.compressed_size, entry.header_offset}) == UINT32_MAX) {
      read_zip64_sizes(extra, entry);
    }
    entry.header_offset += directory.prefix;
    entries_.push_back(entry);
    // An entry that is over the limit fails alone, unread.
    if ((entry.name.ends_with(".class") || entry.name.ends_with(".dex")) && entry.size <= kMaxFileSize) {
      code_size += entry.size;
    }
  }
  // Entries may be many, and may share their data.
  if (is_zip_bomb(code_size, file_.size())) {
    return file_.failure(fmt::format("a zip bomb: its {} bytes claim to hold {} of code", file_.size(), code_size));
  }

  // Of two entries with one name the last wins, as in the JDK.
  slots_.resize(std::bit_ceil(2 * entries_.size() + 1));
  for (uint32_t i = 0; i < entries_.size(); ++i) slots_[slot_of(entries_[i].name)] = i + 1;
  return {};
}

size_t Zip::slot_of(std::string_view name) const {
  for (auto slot = static_cast<size_t>(XXH3_64bits(name.data(), name.size()));; ++slot) {
    slot &= slots_.size() - 1;
    if (slots_[slot] == 0 || entries_[slots_[slot] - 1].name == name) return slot;
  }
}

const Zip::Entry* Zip::find(std::string_view name) const {
  const uint32_t number = slots_[slot_of(name)];
  return number == 0 ? nullptr : &entries_[number - 1];
}

Checked<Bytes> Zip::read(const Entry& entry) const {
  Checked<Bytes> bytes = extract(entry);
  // Neither Android nor Java refuses a wrong checksum. It only serves to tell a file that was merely touched.
  if (file_.has_changed() &&
      (!bytes.ok() || libdeflate_crc32(0, bytes.value().data(), bytes.value().size()) != entry.crc32)) {
    return file_.changed();
  }
  return bytes;
}

Checked<Bytes> Zip::extract(const Entry& entry) const {
  const auto refuse = [&](std::string_view cause) {
    return file_.failure(fmt::format("entry {} {}", entry.name, cause));
  };
  const Bytes header = read_record(file_, entry.header_offset, kLocalSize, kLocalSignature);
  if (header.size() == 0) return refuse("has no local header");
  const uint64_t start =
      entry.header_offset + kLocalSize + load_le<uint16_t>(header.data() + 26) + load_le<uint16_t>(header.data() + 28);
  if (!file_.contains(start, size_in_file(entry))) return refuse("runs past the end of the archive");
  if (is_stored(entry)) return file_.read(start, entry.size);
  if (entry.method != kDeflated) return refuse(fmt::format("uses the unsupported compression method {}", entry.method));
  if (entry.size == 0) return Bytes();
  if (entry.size > entry.compressed_size * kMaxDeflateRatio) return refuse("claims an impossible size");
  if (is_zip_bomb(entry.size, entry.compressed_size)) {
    return refuse(fmt::format("is a zip bomb: its {} bytes claim to hold {}", entry.compressed_size, entry.size));
  }

  Checked<std::vector<uint8_t>> buffer = allocate_contents(entry.size);
  if (!buffer.ok()) return refuse("is too large: " + buffer.error().message);
  const Bytes data = HEXART_TRY(file_.read(start, entry.compressed_size));
  if (!inflate_exactly(data.span(), buffer.value())) return refuse("has corrupt compressed data");
  return Bytes(std::move(buffer).value());
}

std::vector<uint8_t> Zip::standard_directory() const {
  constexpr uint16_t kZip64Version = 45;
  constexpr uint16_t kUtf8Flag = 0x800;
  constexpr uint16_t kZip64FieldSize = 24;
  std::vector<uint8_t> out;
  const auto put = [&](size_t width, std::initializer_list<uint64_t> values) {
    for (const uint64_t value : values) {
      for (size_t i = 0; i < width; ++i) out.push_back(static_cast<uint8_t>(value >> (8 * i)));
    }
  };
  const auto put_text = [&](std::string_view text) { out.insert(out.end(), text.begin(), text.end()); };
  uint64_t count = 0;
  for (const Entry& entry : entries_) {
    if (!is_utf8(entry.name)) continue;
    const auto* original = reinterpret_cast<const uint8_t*>(entry.name.data()) - kCentralSize;
    const auto time = load_le<uint32_t>(original + 12);
    put_text(kCentralSignature);
    put(2, {kZip64Version, kZip64Version, kUtf8Flag, is_stored(entry) ? kStored : kDeflated});
    put(4, {time, entry.crc32, UINT32_MAX, UINT32_MAX});
    put(2, {entry.name.size(), 4 + kZip64FieldSize, 0, 0, 0});
    put(4, {0, UINT32_MAX});
    put_text(entry.name);
    put(2, {kZip64Field, kZip64FieldSize});
    // A reader may take a number with its top bit set for a negative one, and give up on the whole archive.
    put(8, {entry.size & INT64_MAX, size_in_file(entry) & INT64_MAX, entry.header_offset & INT64_MAX});
    ++count;
  }
  const size_t size = out.size();
  put_text(kEndSignature);
  put(2, {0, 0, count, count});
  put(4, {size, 0});
  put(2, {0});
  return out;
}

}  // namespace hexart::dex
