// An image on disk: an ELF file with one segment for each region. Its addresses are small, so it is 32-bit ELF on every
// ISA.
//
// An image that is built on a base only adds to the base's read-only regions. So its file may leave out their
// beginnings, which are then mapped from the base's.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "libdexfile/archive/bytes.h"
#include "libdexfile/base/result.h"
#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"

namespace hexart {

inline constexpr std::string_view kHostIsa =
#if defined(__x86_64__)
    "x86_64";
#elif defined(__i386__)
    "x86";
#elif defined(__aarch64__)
    "arm64";
#elif defined(__arm__)
    "arm";
#elif defined(__mips64)
    "mips64";
#else
    "mips";
#endif

// Names a piece of code for readelf, objdump, gdb and perf.
struct ImageSymbol {
  std::string name;
  AddressRange range;
};

class ImageFile;

struct ImageContents {
  std::string_view key;  // What the image was built from. Only its writer's reader gives it meaning.
  std::span<const ImageSymbol> symbols;
  const ImageFile* base = nullptr;  // If given, the image is for the build of hexart that wrote this.
  bool shares_base = false;
};

// Writes the image that this process has built, which must have been sealed, to a file that is open for writing.
Checked<> write_image(int file, const ImageContents& contents);

// Which build of hexart an image is for.
struct ImageOwner {
  std::array<char, 8> isa;
  std::array<char, 32> source_id;
  std::array<char, 32> build_id;
  uint32_t elf_machine;
  uint32_t elf_flags;
};

// Errors name the file.
class ImageFile {
 public:
  // Reads the header and the key. Refuses a file that is cut short, or that is for another build of hexart. One for
  // another ISA can only be built upon, and need only come from the same sources.
  static Checked<ImageFile> open(const std::string& path, std::string_view isa = kHostIsa);
  ImageFile(ImageFile&& other) noexcept;
  ImageFile& operator=(ImageFile&&) = delete;
  ~ImageFile();

  int descriptor() const { return file_; }
  const ImageOwner& owner() const { return owner_; }
  const std::string& key() const { return key_; }
  uint64_t checksum() const { return checksum_; }
  // Reads the whole file and compares its checksum.
  Checked<> check_contents() const;

  // The whole blocks of a read-only region, which an image built on this one has too. Empty for another region.
  AddressRange shareable_range(Region region) const;
  // Must come before `load` if the file shares its base's. Refuses any other image than that base.
  Checked<> attach_base(ImageFile base);

  // Makes it the VM's image: after `initialize_low_memory`, and before any class is loaded. If the process is building
  // an image, this one becomes its beginning. A failure leaves nothing mapped.
  Checked<> load() const;

 private:
  struct Segment {
    uint64_t offset;
    AddressRange range;
  };

  ImageFile(std::string path, int file) : path_(std::move(path)), file_(file) {}
  Checked<> read_header(std::string_view isa);
  bool map(Region region, AddressRange part, int protection) const;
  bool map_region(Region region) const;
  bool read_region(Region region) const;
  Error failure(std::string_view cause) const;

  std::string path_;
  int file_;
  std::string key_;
  std::array<Segment, kRegionCount> segments_{};
  ImageOwner owner_{};
  Anchors anchors_;
  uint64_t checksum_ = 0;
  uint64_t base_checksum_ = 0;
  std::unique_ptr<ImageFile> base_;
};

// For parsing a piece of the region `sources`.
dex::Bytes read_from_sources(std::span<const uint8_t> mapped);

// Tells this build of hexart from every other.
std::string_view build_id();

}  // namespace hexart
