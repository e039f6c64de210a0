#include "tools/dump/image_listing.h"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "libdexfile/archive/byte_reader.h"
#include "tools/dump/disassembler.h"

namespace hexart {
namespace {

template <typename Row>
Checked<std::vector<Row>> read_table(const dex::InputFile& file, uint32_t offset, uint32_t count) {
  const dex::Bytes bytes = HEXART_TRY(file.read(offset, uint64_t{count} * sizeof(Row)));
  std::vector<Row> rows(count);
  dex::ByteReader reader(bytes.span());
  for (Row& row : rows) row = reader.little<Row>();
  return rows;
}

// A symbol is like "p.C.m(I)V", or else names the stubs.
bool is_admitted(const DumpFilter& filter, std::string_view symbol) {
  const size_t method = symbol.substr(0, symbol.find('(')).rfind('.') + 1;
  return filter.admits_class(symbol.substr(0, method)) && filter.admits_method(symbol.substr(method));
}

void list_instructions(const Disassembler& disassembler, std::span<const uint8_t> code, uint32_t address) {
  while (!code.empty()) {
    const auto [size, text] = disassembler.decode(code, address);
    print_line("  {:08x}: {:<22} {}", address, fmt::format("{:02x}", fmt::join(code.first(size), "")), text);
    code = code.subspan(size);
    address += size;
  }
  print_line("");
}

}  // namespace

bool is_elf(const dex::InputFile& file) { return file.has_text_at(0, ELFMAG); }

Checked<size_t> list_image(const dex::InputFile& file, const DumpFilter& filter) {
  const Elf32_Ehdr header = HEXART_TRY(read_table<Elf32_Ehdr>(file, 0, 1)).front();
  if (header.e_ident[EI_CLASS] != ELFCLASS32) return file.failure("not a hexart image");
  const std::vector<Elf32_Shdr> sections = HEXART_TRY(read_table<Elf32_Shdr>(file, header.e_shoff, header.e_shnum));
  const auto table = std::ranges::find(sections, Elf32_Word{SHT_SYMTAB}, &Elf32_Shdr::sh_type);
  if (table == sections.end() || table->sh_link >= sections.size()) return file.failure("it has no symbols");
  const dex::Bytes names = HEXART_TRY(file.read(sections[table->sh_link].sh_offset, sections[table->sh_link].sh_size));
  std::optional<Disassembler> disassembler;
  if (filter.shows_code) {
    Checked<Disassembler> opened = Disassembler::open(header.e_machine, header.e_flags);
    if (!opened.ok()) return Error{opened.error().message + ", or pass --no-code"};
    disassembler = std::move(opened).value();
  }

  size_t shown = 0;
  const auto symbols = HEXART_TRY(read_table<Elf32_Sym>(file, table->sh_offset, table->sh_size / sizeof(Elf32_Sym)));
  for (const Elf32_Sym& symbol : symbols) {
    if (ELF32_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
    if (symbol.st_name >= names.size() || symbol.st_shndx >= sections.size())
      return file.failure("a symbol is damaged");
    std::string_view name = names.text().substr(symbol.st_name);
    name = name.substr(0, name.find('\0'));
    // A program's image also names the code that it takes from the boot image.
    const Elf32_Shdr& section = sections[symbol.st_shndx];
    const uint32_t offset = symbol.st_value - section.sh_addr;
    if (offset >= section.sh_size || !is_admitted(filter, name)) continue;
    print_line("{} at {:#x}, {} bytes", name, symbol.st_value, symbol.st_size);
    if (disassembler) {
      const dex::Bytes code = HEXART_TRY(file.read(uint64_t{section.sh_offset} + offset, symbol.st_size));
      list_instructions(*disassembler, code.span(), symbol.st_value);
    }
    ++shown;
  }
  return shown;
}

}  // namespace hexart
