#include "libdexfile/dex/dex_file.h"

#include <fmt/core.h>

#include "libdexfile/archive/zip.h"
#include "libdexfile/dex/dex_tables.h"

namespace hexart::dex {
namespace {

constexpr std::string_view kMagic = "dex\n";

Checked<DexFiles> open_each(const Bytes& bytes, const std::string& location, decltype(DexTables::open) open) {
  DexFiles files;
  for (std::optional<size_t> header = 0; header;) {
    std::string name = files.empty() ? location : fmt::format("{}!{}", location, files.size() + 1);
    std::unique_ptr<DexTables> file = HEXART_TRY(open(bytes, *header, std::move(name)));
    header = file->next_header();
    files.push_back(std::move(file));
  }
  return files;
}

}  // namespace

bool has_dex_magic(std::span<const uint8_t> bytes) { return as_text(bytes).starts_with(kMagic); }

bool is_bare_dex(const InputFile& file) {
  return file.has_text_at(0, kMagic) || (file.location().ends_with(".dex") && !file.has_text_at(0, "PK"));
}

Checked<DexFiles> open_dex(Bytes bytes, const std::string& location) {
  // The tables and the code are used in place, but an archive need not align its stored entries.
  if (reinterpret_cast<uintptr_t>(bytes.data()) % 4 != 0) bytes = Bytes::copy_of(bytes.span());
  return open_each(bytes, location, DexTables::open);
}

Checked<DexFiles> reopen_dex(std::span<const uint8_t> bytes, const std::string& location) {
  return open_each(Bytes::borrow(bytes), location, DexTables::reopen);
}

Checked<DexFiles> open_dex(const Zip& archive) {
  return open_dex(archive, [](uint32_t) { return std::span<const uint8_t>(); });
}

Checked<DexFiles> open_dex(const Zip& archive, FunctionRef<std::span<const uint8_t>(uint32_t)> checked_before) {
  DexFiles files;
  for (uint32_t number = 1;; ++number) {
    const std::string name = number == 1 ? "classes.dex" : fmt::format("classes{}.dex", number);
    const Zip::Entry* entry = archive.find(name);
    if (entry == nullptr) return files;
    const std::string location = fmt::format("{}!{}", archive.location(), name);
    const std::span<const uint8_t> known = checked_before(number - 1);
    DexFiles part =
        HEXART_TRY(known.empty() ? open_dex(HEXART_TRY(archive.read(*entry)), location) : reopen_dex(known, location));
    for (std::unique_ptr<DexFile>& file : part) files.push_back(std::move(file));
  }
}

Checked<DexFiles> open_dex_path(const std::string& path) {
  InputFile file = HEXART_TRY(InputFile::open(path));
  if (is_bare_dex(file)) return open_dex(HEXART_TRY(file.read_all()), path);
  return open_dex(HEXART_TRY(Zip::open(std::move(file))));
}

}  // namespace hexart::dex
