#include "runtime/image/image_file.h"

#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <cerrno>
#include <cstring>
#include <vector>

#include "libdexfile/base/check.h"
#include "runtime/classes/loader.h"
#include "runtime/object.h"

extern "C" const ElfW(Ehdr) __ehdr_start;  // NOLINT(bugprone-reserved-identifier): the linker's name.

namespace hexart {

extern const char kSourceId[];

namespace {

// A multiple of the page size of every ISA.
constexpr uint32_t kSegmentAlignment = 64U << 10;
constexpr uint32_t kChecksumPiece = 128U << 10;
constexpr std::array<char, 8> kMagic = {'h', 'e', 'x', 'a', 'r', 't', '\n', '\0'};

// The front of the file. The key follows it.
struct Header {
  Elf32_Ehdr elf;
  std::array<Elf32_Phdr, kRegionCount> segments;
  std::array<char, 8> magic;
  ImageOwner owner;
  uint32_t file_size;
  alignas(8) uint64_t checksum;  // Of the key, the anchors, and the regions with their addresses.
  uint64_t base_checksum;        // Of the image whose file has the rest of the regions, or zero.
  uint32_t key_size;
  Anchors anchors;
};

// One ISA builds on another's image, so nothing in one may depend on the word size.
static_assert(sizeof(Header) == 632 && sizeof(Class) == 144 && sizeof(ClassState) == 28 && sizeof(ClassSource) == 36 &&
              sizeof(Method) == 28 && sizeof(MethodState) == 32 && sizeof(Field) == 24 && sizeof(LoaderRecord) == 28);

template <size_t kSize>
std::array<char, kSize> padded(std::string_view text) {
  std::array<char, kSize> result{};
  text.copy(result.data(), kSize);
  return result;
}

ImageOwner this_build() {
  // 32-bit ELF has a flag of its own for MIPS64 code.
  const uint32_t flags = __ehdr_start.e_flags | (kHostIsa == "mips64" ? EF_MIPS_ABI2 : 0);
  return {padded<8>(kHostIsa), padded<32>(kSourceId), padded<32>(build_id()), __ehdr_start.e_machine, flags};
}

uint32_t permissions_of(Region region) {
  if (region == Region::code) return PF_R | PF_X;
  return region == Region::sources || region == Region::maps ? PF_R : PF_R | PF_W;
}

int protection_of(Region region) {
  const uint32_t permissions = permissions_of(region);
  return PROT_READ | ((permissions & PF_W) != 0 ? PROT_WRITE : 0) | ((permissions & PF_X) != 0 ? PROT_EXEC : 0);
}

uint64_t start_checksum(std::string_view key, const Anchors& stored) {
  return XXH3_64bits_withSeed(key.data(), key.size(), XXH3_64bits(&stored, sizeof stored));
}

// Piece by piece, so that a reader's buffer stays in the processor's cache.
uint64_t extend_checksum(uint64_t checksum, std::string_view bytes) {
  for (size_t done = 0; done < bytes.size(); done += kChecksumPiece) {
    const std::string_view piece = bytes.substr(done, kChecksumPiece);
    checksum = XXH3_64bits_withSeed(piece.data(), piece.size(), checksum);
  }
  return checksum;
}

// Runs `pread` or `pwrite` until all is done.
template <typename Transfer, typename Byte>
bool transfer_all(Transfer transfer, int file, Byte* bytes, size_t size, uint64_t offset) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = transfer(file, bytes + done, size - done, static_cast<off_t>(offset + done));
    if (count <= 0 && !(count < 0 && errno == EINTR)) return false;
    done += std::max<ssize_t>(count, 0);
  }
  return true;
}

bool read_at(int file, void* bytes, size_t size, uint64_t offset) {
  return transfer_all(pread, file, static_cast<char*>(bytes), size, offset);
}

// Where the file of the image that is running has them.
constinit struct {
  int file = -1;
  uint64_t offset = 0;
  AddressRange range;
} loaded_sources;

class ImageWriter {
 public:
  ImageWriter(int file, const ImageContents& contents) : file_(file), contents_(contents) {}

  Checked<> write() {
    const std::string_view key = contents_.key;
    header_.owner = contents_.base != nullptr ? contents_.base->owner() : this_build();
    header_.base_checksum = contents_.shares_base ? contents_.base->checksum() : 0;
    header_.magic = kMagic;
    header_.key_size = key.size();
    header_.anchors = anchors;
    header_.checksum = start_checksum(key, anchors);
    append(key.data(), key.size(), 1);
    for (size_t i = 0; i < kRegionCount; ++i) append_region(static_cast<Region>(i));
    append_symbols();
    finish_sections();
    header_.file_size = end_;
    end_ = 0;
    append(&header_, sizeof header_, 1);
    if (error_ != 0) return Error{std::strerror(error_)};
    return {};
  }

 private:
  uint64_t append(const void* bytes, size_t size, uint32_t alignment) {
    const uint64_t offset = align_up(end_, alignment);
    if (error_ == 0 && !transfer_all(pwrite, file_, static_cast<const char*>(bytes), size, offset)) error_ = errno;
    end_ = offset + size;
    return offset;
  }

  static uint32_t add_string(std::string& table, std::string_view text) {
    const size_t offset = table.size();
    table.append(text).push_back('\0');
    return offset;
  }

  Elf32_Shdr& add_section(std::string_view name, uint32_t type, const void* bytes, size_t size, uint32_t alignment) {
    Elf32_Shdr& section = sections_.emplace_back();
    section.sh_name = add_string(section_names_, name);
    section.sh_type = type;
    section.sh_offset = append(bytes, size, alignment);
    section.sh_size = size;
    section.sh_addralign = alignment;
    return section;
  }

  AddressRange own_range(Region region) const {
    const AddressRange used = used_range(region);
    return {contents_.shares_base ? contents_.base->shareable_range(region).end : used.begin, used.end};
  }

  void append_region(Region region) {
    const AddressRange range = own_range(region);
    const void* bytes = at_address<void>(range.begin);
    const uint32_t permissions = permissions_of(region);
    const std::string name = region == Region::code ? ".text" : std::string(".") + name_of(region);
    Elf32_Shdr& section = add_section(name, SHT_PROGBITS, bytes, range.size(), kSegmentAlignment);
    // The disk then works while the rest is copied, and a later `fsync` has little to wait for.
    sync_file_range(file_, section.sh_offset, range.size(), SYNC_FILE_RANGE_WRITE);
    section.sh_addr = range.begin;
    section.sh_flags =
        SHF_ALLOC | ((permissions & PF_W) != 0 ? SHF_WRITE : 0) | ((permissions & PF_X) != 0 ? SHF_EXECINSTR : 0);

    Elf32_Phdr& segment = header_.segments[static_cast<size_t>(region)];
    segment.p_type = PT_LOAD;
    segment.p_flags = permissions;
    segment.p_offset = section.sh_offset;
    segment.p_vaddr = segment.p_paddr = range.begin;
    segment.p_filesz = segment.p_memsz = range.size();
    segment.p_align = kSegmentAlignment;
    header_.checksum = extend_checksum(header_.checksum + range.begin, {static_cast<const char*>(bytes), range.size()});
  }

  void append_symbols() {
    std::string names(1, '\0');
    std::vector<Elf32_Sym> table(1);
    for (const ImageSymbol& symbol : contents_.symbols) {
      if (!own_range(Region::code).contains(symbol.range.begin)) continue;
      Elf32_Sym& row = table.emplace_back();
      row.st_name = add_string(names, symbol.name);
      row.st_info = ELF32_ST_INFO(STB_GLOBAL, STT_FUNC);
      row.st_shndx = 1 + static_cast<uint16_t>(Region::code);
      row.st_value = symbol.range.begin;
      row.st_size = symbol.range.size();
    }
    Elf32_Shdr& section = add_section(".symtab", SHT_SYMTAB, table.data(), table.size() * sizeof table[0], 8);
    section.sh_entsize = sizeof table[0];
    section.sh_link = sections_.size();
    section.sh_info = 1;
    add_section(".strtab", SHT_STRTAB, names.data(), names.size(), 1);
  }

  void finish_sections() {
    const std::string names = section_names_ + ".shstrtab" + '\0';
    add_section(".shstrtab", SHT_STRTAB, names.data(), names.size(), 1);
    Elf32_Ehdr& elf = header_.elf;
    const unsigned char identity[] = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT};
    std::memcpy(elf.e_ident, identity, sizeof identity);
    elf.e_version = EV_CURRENT;
    elf.e_machine = header_.owner.elf_machine;
    elf.e_flags = header_.owner.elf_flags;
    elf.e_ehsize = sizeof elf;
    elf.e_phentsize = sizeof(Elf32_Phdr);
    elf.e_shentsize = sizeof(Elf32_Shdr);
    elf.e_type = ET_EXEC;
    elf.e_phoff = offsetof(Header, segments);
    elf.e_phnum = kRegionCount;
    elf.e_shoff = append(sections_.data(), sections_.size() * sizeof sections_[0], 8);
    elf.e_shnum = sections_.size();
    elf.e_shstrndx = sections_.size() - 1;
  }

  int file_;
  const ImageContents& contents_;
  int error_ = 0;
  uint32_t end_ = sizeof(Header);
  Header header_{};
  std::vector<Elf32_Shdr> sections_{1};
  std::string section_names_ = std::string(1, '\0');
};

}  // namespace

std::string_view build_id() {
  const auto* base = reinterpret_cast<const char*>(&__ehdr_start);
  const std::span segments(reinterpret_cast<const ElfW(Phdr)*>(base + __ehdr_start.e_phoff), __ehdr_start.e_phnum);
  for (const ElfW(Phdr) & segment : segments) {
    for (size_t at = 0; segment.p_type == PT_NOTE && at < segment.p_memsz;) {
      const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(base + segment.p_vaddr + at);
      at += sizeof *note + align_up(note->n_namesz, 4);
      if (note->n_type == NT_GNU_BUILD_ID) return {base + segment.p_vaddr + at, note->n_descsz};
      at += align_up(note->n_descsz, 4);
    }
  }
  fatal("the executable was linked without a build id");
}

dex::Bytes read_from_sources(std::span<const uint8_t> mapped) {
  const auto& [file, offset, range] = loaded_sources;
  const uint32_t begin = low_address(mapped.data());
  if (!range.contains(begin)) return dex::Bytes::borrow(mapped);
  return dex::Bytes::read_instead_of(mapped, file, offset + (begin - range.begin));
}

Checked<> write_image(int file, const ImageContents& contents) { return ImageWriter(file, contents).write(); }

Checked<ImageFile> ImageFile::open(const std::string& path, std::string_view isa) {
  ImageFile image(path, ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (image.file_ < 0) return image.failure(std::strerror(errno));
  HEXART_TRY(image.read_header(isa));
  return image;
}

ImageFile::ImageFile(ImageFile&& other) noexcept
    : path_(std::move(other.path_)),
      file_(std::exchange(other.file_, -1)),
      key_(std::move(other.key_)),
      segments_(other.segments_),
      owner_(other.owner_),
      anchors_(other.anchors_),
      checksum_(other.checksum_),
      base_checksum_(other.base_checksum_),
      base_(std::move(other.base_)) {}

ImageFile::~ImageFile() {
  if (file_ >= 0) close(file_);
}

Error ImageFile::failure(std::string_view cause) const { return {fmt::format("{}: {}", path_, cause)}; }

Checked<> ImageFile::read_header(std::string_view isa) {
  Header header{};
  struct stat status {};
  if (fstat(file_, &status) != 0 || !read_at(file_, &header, sizeof header, 0) || header.magic != kMagic) {
    return failure("not a hexart image");
  }
  owner_ = header.owner;
  if (owner_.isa != padded<8>(isa)) return failure(fmt::format("it is not an image for {}", isa));
  if (owner_.source_id != this_build().source_id || (isa == kHostIsa && owner_.build_id != this_build().build_id)) {
    return failure("another build of hexart wrote it");
  }
  if (header.file_size != static_cast<uint64_t>(status.st_size)) return failure("it is cut short or has grown");
  for (size_t i = 0; i < kRegionCount; ++i) {
    const Elf32_Phdr& segment = header.segments[i];
    const AddressRange reserved = reserved_range(static_cast<Region>(i));
    if (!reserved.contains(segment.p_vaddr) || segment.p_filesz > reserved.end - segment.p_vaddr ||
        segment.p_offset > header.file_size || segment.p_filesz > header.file_size - segment.p_offset) {
      return failure("its header is damaged");
    }
    segments_[i] = {segment.p_offset, {segment.p_vaddr, segment.p_vaddr + segment.p_filesz}};
  }
  key_.resize(std::min<uint64_t>(header.key_size, header.file_size));
  if (!read_at(file_, key_.data(), key_.size(), sizeof header)) return failure("its header is damaged");
  anchors_ = header.anchors;
  checksum_ = header.checksum;
  base_checksum_ = header.base_checksum;
  return {};
}

Checked<> ImageFile::check_contents() const {
  uint64_t checksum = start_checksum(key_, anchors_);
  std::vector<char> bytes(kChecksumPiece);
  for (const Segment& segment : segments_) {
    checksum += segment.range.begin;
    for (uint32_t done = 0; done < segment.range.size(); done += kChecksumPiece) {
      const uint32_t size = std::min(kChecksumPiece, segment.range.size() - done);
      if (!read_at(file_, bytes.data(), size, uint64_t{segment.offset} + done)) return failure("it cannot be read");
      checksum = extend_checksum(checksum, {bytes.data(), size});
    }
  }
  if (checksum != checksum_) return failure("its contents are damaged");
  return {};
}

AddressRange ImageFile::shareable_range(Region region) const {
  const AddressRange range = segments_[static_cast<size_t>(region)].range;
  const bool is_writable = (permissions_of(region) & PF_W) != 0;
  return {range.begin, is_writable ? range.begin : range.end - range.size() % kSegmentAlignment};
}

Checked<> ImageFile::attach_base(ImageFile base) {
  if (base.checksum_ != base_checksum_) return failure("it was built on another boot image");
  base_ = std::make_unique<ImageFile>(std::move(base));
  return {};
}

bool ImageFile::map(Region region, AddressRange part, int protection) const {
  const auto [offset, range] = segments_[static_cast<size_t>(region)];
  return part.size() == 0 || mmap(at_address<void>(part.begin), part.size(), protection, MAP_PRIVATE | MAP_FIXED, file_,
                                  static_cast<off_t>(offset + (part.begin - range.begin))) != MAP_FAILED;
}

bool ImageFile::map_region(Region region) const {
  return (base_ == nullptr || base_->map(region, base_->shareable_range(region), protection_of(region))) &&
         map(region, segments_[static_cast<size_t>(region)].range, protection_of(region));
}

// For building on. The part that may be shared is read-only here, so that no fault in the builder can change it.
bool ImageFile::read_region(Region region) const {
  const auto [offset, range] = segments_[static_cast<size_t>(region)];
  const AddressRange fixed = shareable_range(region);
  return map(region, fixed, PROT_READ) &&
         read_at(file_, at_address<void>(fixed.end), range.end - fixed.end, offset + fixed.size());
}

Checked<> ImageFile::load() const {
  for (size_t i = 0; i < kRegionCount; ++i) {
    const auto region = static_cast<Region>(i);
    const uint32_t begin = base_ != nullptr ? base_->shareable_range(region).end : reserved_range(region).begin;
    if (segments_[i].range.begin != begin) return failure("its header is damaged");
  }
  const AddressRange all{kImageBegin, kImageEnd};
  const bool is_base = is_building_image();
  if (anchors_.card_table != low_address(card_table) || (!is_base && !map_zeroed_at(all))) {
    return failure("its addresses are taken");
  }
  for (size_t i = 0; i < kRegionCount; ++i) {
    if (!(is_base ? read_region(static_cast<Region>(i)) : map_region(static_cast<Region>(i)))) {
      const Error error = failure(fmt::format("cannot map it: {}", std::strerror(errno)));
      munmap(at_address<void>(all.begin), all.size());
      return error;
    }
  }
  for (size_t i = 0; i < kRegionCount; ++i) {
    used_ranges[i] = {reserved_range(static_cast<Region>(i)).begin, segments_[i].range.end};
  }
  if (const Segment& sources = segments_[static_cast<size_t>(Region::sources)]; !is_base) {
    loaded_sources = {fcntl(file_, F_DUPFD_CLOEXEC, 3), sources.offset, sources.range};
  }
  anchors = anchors_;
  for (Loader* loader : anchors.loaders) revive_loader(loader);
  return {};
}

}  // namespace hexart
