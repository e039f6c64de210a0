// Builds a zip archive in memory. It records no times, so the same entries give the same bytes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"
#include "libdexfile/writer/byte_writer.h"

struct libdeflate_compressor;

namespace hexart::dex {

class ZipWriter {
 public:
  enum class Storage : uint8_t {
    mappable,  // As it is, and aligned to 4 bytes.
    compact,   // Deflated, if that makes it smaller.
  };

  ZipWriter();

  // Fails if the archive would need zip64.
  Checked<> add(std::string_view name, std::span<const uint8_t> bytes, Storage storage);
  std::vector<uint8_t> finish() &&;

 private:
  // Empty unless it is smaller.
  std::vector<uint8_t> deflated(std::span<const uint8_t> bytes) const;

  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_;
  ByteWriter out_, directory_;
  uint32_t count_ = 0;
};

}  // namespace hexart::dex
