#include "libdexfile/writer/zip_writer.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include "libdexfile/base/check.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kLocalSignature = 0x04034b50;
constexpr uint32_t kDirectorySignature = 0x02014b50;
constexpr uint32_t kEndSignature = 0x06054b50;
constexpr uint32_t kLocalHeaderSize = 30;
constexpr uint16_t kZipVersion = 20;
constexpr uint16_t kDeflated = 8;
constexpr int kCompressionLevel = 4;
constexpr uint16_t kUtf8Names = 1 << 11;
constexpr uint16_t kDate = 1 << 9 | 1 << 5 | 1;  // 1981-01-01, which no time zone takes out of the format's range.
constexpr uint16_t kAlignmentField = 0xd935;     // Android's: the alignment, and then padding.
constexpr uint32_t kAlignmentFieldSize = 6;
constexpr uint32_t kAlignment = 4;

}  // namespace

ZipWriter::ZipWriter() : compressor_(libdeflate_alloc_compressor(kCompressionLevel), libdeflate_free_compressor) {
  HEXART_CHECK(compressor_ != nullptr);
}

std::vector<uint8_t> ZipWriter::deflated(std::span<const uint8_t> bytes) const {
  if (bytes.empty()) return {};
  std::vector<uint8_t> out(bytes.size() - 1);
  out.resize(libdeflate_deflate_compress(compressor_.get(), bytes.data(), bytes.size(), out.data(), out.size()));
  return out;
}

Checked<> ZipWriter::add(std::string_view name, std::span<const uint8_t> bytes, Storage storage) {
  constexpr uint64_t kRoomForHeaders = 4 * UINT16_MAX;
  if (name.size() > UINT16_MAX || ++count_ >= UINT16_MAX ||
      kRoomForHeaders + out_.position() + directory_.position() + bytes.size() > UINT32_MAX) {
    return Error{fmt::format("no room for {}: an archive holds at most 65534 entries and 4 GiB", name)};
  }
  const std::vector<uint8_t> packed = storage == Storage::compact ? deflated(bytes) : std::vector<uint8_t>();
  const std::span<const uint8_t> data = packed.empty() ? bytes : packed;

  // The local header and the directory's both have these.
  ByteWriter fields;
  fields.le16(kZipVersion);
  fields.le16(kUtf8Names);
  fields.le16(packed.empty() ? 0 : kDeflated);
  fields.le16(0);
  fields.le16(kDate);
  fields.le32(libdeflate_crc32(0, bytes.data(), bytes.size()));
  fields.le32(data.size());
  fields.le32(bytes.size());
  fields.le16(name.size());

  directory_.le32(kDirectorySignature);
  directory_.le16(kZipVersion);
  directory_.append(fields.bytes());
  directory_.zeros(12);  // No extra field, comment, disk number or attributes.
  directory_.le32(out_.position());
  directory_.text(name);

  const size_t padding = -(out_.position() + kLocalHeaderSize + name.size() + kAlignmentFieldSize) % kAlignment;
  out_.le32(kLocalSignature);
  out_.append(fields.bytes());
  out_.le16(storage == Storage::mappable ? kAlignmentFieldSize + padding : 0);
  out_.text(name);
  if (storage == Storage::mappable) {
    out_.le16(kAlignmentField);
    out_.le16(sizeof(uint16_t) + padding);
    out_.le16(kAlignment);
    out_.zeros(padding);
  }
  out_.append(data);
  return {};
}

std::vector<uint8_t> ZipWriter::finish() && {
  const uint32_t directory_offset = out_.position();
  out_.append(directory_.bytes());
  out_.le32(kEndSignature);
  out_.le32(0);  // Disk numbers.
  out_.le16(count_);
  out_.le16(count_);
  out_.le32(directory_.position());
  out_.le32(directory_offset);
  out_.le16(0);
  return std::move(out_).take();
}

}  // namespace hexart::dex
