// An image on disk: an ELF file with one segment for each region.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "libdexfile/base/result.h"
#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"

namespace hexart {

// Names a piece of code for readelf, objdump, gdb and perf.
struct ImageSymbol {
  std::string name;
  AddressRange range;
};

// Writes the image that this process has built, which must have been sealed, to a file that is open for writing. `key`
// says what the image was built from; only its writer's reader gives it meaning.
Checked<> write_image(int file, std::string_view key, std::span<const ImageSymbol> symbols);

// Errors name the file.
class ImageFile {
 public:
  // Reads the header and the key. Refuses a file that is cut short, or that another build of hexart wrote.
  static Checked<ImageFile> open(const std::string& path);
  ImageFile(ImageFile&& other) noexcept;
  ImageFile& operator=(ImageFile&&) = delete;
  ~ImageFile();

  int descriptor() const { return file_; }
  const std::string& key() const { return key_; }
  // Reads the whole file and compares its checksum.
  Checked<> check_contents() const;

  // Makes it the VM's image: after `initialize_low_memory`, and before any class is loaded. If the process is building
  // an image, this one becomes its beginning. A failure leaves nothing mapped.
  Checked<> load() const;

 private:
  struct Segment {
    uint64_t offset;
    AddressRange range;
  };

  ImageFile(std::string path, int file) : path_(std::move(path)), file_(file) {}
  Checked<> read_header();
  Error failure(std::string_view cause) const;

  std::string path_;
  int file_;
  std::string key_;
  std::array<Segment, kRegionCount> segments_{};
  Anchors anchors_;
  uint64_t checksum_ = 0;
};

// Tells this build of hexart from every other.
std::string_view build_id();

}  // namespace hexart
