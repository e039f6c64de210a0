#include "libdexfile/archive/zip.h"

#define ZLIB_CONST
#include <fmt/core.h>
#include <xxhash.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "libdexfile/archive/byte_reader.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kLocalSignature = 0x04034b50;
constexpr uint32_t kCentralSignature = 0x02014b50;
constexpr uint32_t kEndSignature = 0x06054b50;
constexpr uint32_t kEnd64Signature = 0x06064b50;
constexpr uint32_t kLocator64Signature = 0x07064b50;
constexpr size_t kCentralSize = 46;
constexpr size_t kEndSize = 22;
constexpr size_t kEnd64Size = 56;
constexpr size_t kLocator64Size = 20;
constexpr uint16_t kZip64Field = 1;
constexpr uint16_t kStored = 0;
constexpr uint16_t kDeflated = 8;
constexpr uint64_t kMaxEntrySize = uint64_t{1} << 30;
// No deflate stream expands by more.
constexpr uint64_t kMaxDeflateRatio = 1032;

struct Directory {
  uint64_t start, size;
  uint64_t prefix;  // Data before the archive, which the recorded offsets leave out.
};

bool has_signature(std::span<const uint8_t> bytes, uint64_t offset, uint32_t signature) {
  return ByteReader(bytes, offset).le32() == signature;
}

// Finds the directory that the end record at `end` describes.
std::optional<Directory> directory_before(std::span<const uint8_t> bytes, uint64_t end) {
  ByteReader record(bytes, end + 12);
  uint64_t size = record.le32();
  uint64_t offset = record.le32();
  if (end >= kLocator64Size + kEnd64Size && has_signature(bytes, end - kLocator64Size, kLocator64Signature)) {
    const uint64_t recorded = ByteReader(bytes, end - kLocator64Size + 8).le64();
    end = has_signature(bytes, recorded, kEnd64Signature) ? recorded : end - kLocator64Size - kEnd64Size;
    record = ByteReader(bytes, end + 40);
    size = record.le64();
    offset = record.le64();
  }
  if (!record.ok() || size > end || offset > end - size) return std::nullopt;
  if (size == 0) return Directory{offset, 0, 0};
  if (has_signature(bytes, end - size, kCentralSignature)) return Directory{end - size, size, end - size - offset};
  if (has_signature(bytes, offset, kCentralSignature)) return Directory{offset, size, 0};
  return std::nullopt;
}

std::optional<Directory> find_directory(std::span<const uint8_t> bytes) {
  // The record is followed by a comment, which may contain its signature.
  for (size_t back = kEndSize; back <= std::min<size_t>(bytes.size(), kEndSize + UINT16_MAX); ++back) {
    if (!has_signature(bytes, bytes.size() - back, kEndSignature)) continue;
    if (const std::optional<Directory> directory = directory_before(bytes, bytes.size() - back)) return directory;
  }
  return std::nullopt;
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
  z_stream stream{};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return false;
  stream.next_in = input.data();
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = output.data();
  stream.avail_out = static_cast<uInt>(output.size());
  const bool complete = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return complete;
}

}  // namespace

Checked<Zip> Zip::open(const std::string& path) { return open(HEXART_TRY(Bytes::map_file(path)), path); }

Checked<Zip> Zip::open(Bytes bytes, std::string location) {
  Zip zip(std::move(bytes), std::move(location));
  HEXART_TRY(zip.read_directory());
  return zip;
}

Checked<> Zip::read_directory() {
  const std::optional<Directory> directory = find_directory(bytes_.span());
  if (!directory) return Error{fmt::format("{}: not a zip archive, or a truncated one", location_)};

  // The recorded number of entries is not used, since some writers let it wrap around at 65536.
  ByteReader reader(ByteReader(bytes_.span(), directory->start).take(directory->size));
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
    if (!reader.ok() || load_le<uint32_t>(header) != kCentralSignature) {
      return Error{fmt::format("{}: entry {} of the zip directory is corrupt", location_, entries_.size())};
    }
    if (std::max({entry.size, entry.compressed_size, entry.header_offset}) == UINT32_MAX) {
      read_zip64_sizes(extra, entry);
    }
    entry.header_offset += directory->prefix;
    entries_.push_back(entry);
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
  const auto refuse = [&](std::string_view cause) {
    return Error{fmt::format("{}: entry {} {}", location_, entry.name, cause)};
  };
  ByteReader reader(bytes_.span(), entry.header_offset);
  if (reader.le32() != kLocalSignature) return refuse("has no local header");
  reader.take(22);
  const uint32_t name_length = reader.le16();
  reader.take(name_length + reader.le16());

  // Android takes an entry of an unknown method as stored, and ignores the flag that claims encryption.
  const bool is_stored = entry.method == kStored || (entry.method != kDeflated && entry.size == entry.compressed_size);
  const std::span<const uint8_t> data = reader.take(is_stored ? entry.size : entry.compressed_size);
  if (!reader.ok()) return refuse("runs past the end of the archive");
  if (is_stored) return bytes_.slice(static_cast<size_t>(data.data() - bytes_.data()), data.size());
  if (entry.method != kDeflated) return refuse(fmt::format("uses the unsupported compression method {}", entry.method));
  if (entry.size == 0) return Bytes();
  if (std::max(entry.size, entry.compressed_size) > kMaxEntrySize) return refuse("is larger than 1 GiB");
  if (entry.size > entry.compressed_size * kMaxDeflateRatio) return refuse("claims an impossible size");

  std::vector<uint8_t> buffer(static_cast<size_t>(entry.size));
  if (!inflate_exactly(data, buffer)) return refuse("has corrupt compressed data");
  return Bytes(std::move(buffer));
}

}  // namespace hexart::dex
