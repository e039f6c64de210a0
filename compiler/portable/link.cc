// There is no global offset table. Where code computes that table's address, it gets the address of the constants, and
// MIPS's loads from the table become copies of that address.
#include "compiler/portable/link.h"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "compiler/target/target.h"

namespace hexart::compiler::portable {
namespace {

struct Elf32 {
  using Header = Elf32_Ehdr;
  using Section = Elf32_Shdr;
  using Symbol = Elf32_Sym;
  using Relocation = Elf32_Rel;
};

struct Elf64 {
  using Header = Elf64_Ehdr;
  using Section = Elf64_Shdr;
  using Symbol = Elf64_Sym;
  using Relocation = Elf64_Rela;
};

struct Relocation {
  uint32_t offset;
  uint32_t symbol;
  uint32_t type;
  int64_t addend;  // On 32-bit machines it is in the code instead.
};

constexpr uint32_t kMipsAddImmediate = 0x24000000;
constexpr uint32_t kMipsAddWideImmediate = 0x64000000;
constexpr uint32_t kMipsRegisterFields = 0x03ff0000;

// MIPS64 composes up to three types, which follow the symbol in reverse order.
constexpr uint32_t composed(uint32_t first, uint32_t second = 0, uint32_t third = 0) {
  return first << 24 | second << 16 | third << 8;
}

// The file is LLVM's own output, so it is trusted.
template <typename Elf>
class Linker {
 public:
  Linker(std::span<const uint8_t> object, std::vector<uint8_t> prologue)
      : object_(object), header_(read<typename Elf::Header>(0)), code_{std::move(prologue), {}} {
    for (size_t i = 0; i < header_.e_shnum; ++i) {
      sections_.push_back(read<Section>(header_.e_shoff + i * sizeof(Section)));
      if (sections_.back().sh_type == SHT_SYMTAB) symbols_ = sections_.back();
    }
    places_.resize(sections_.size());
  }

  Checked<LinkedCode> run(void (*pad)(std::span<uint8_t>)) {
    place_sections(".text", pad);
    table_ = code_.bytes.size();
    place_sections(".rodata", pad);
    // What our emitter appends must be aligned as instructions are.
    code_.bytes.resize((code_.bytes.size() + 3) / 4 * 4);
    for (const Section& section : sections_) {
      if ((section.sh_type != SHT_REL && section.sh_type != SHT_RELA) || !places_[section.sh_info]) continue;
      for (size_t at = 0; at < section.sh_size; at += section.sh_entsize) {
        HEXART_TRY(relocate(decode(read<typename Elf::Relocation>(section.sh_offset + at)), *places_[section.sh_info]));
      }
    }
    find_holes();
    return std::move(code_);
  }

 private:
  using Section = typename Elf::Section;
  using Symbol = typename Elf::Symbol;

  template <typename T>
  T read(size_t offset) const {
    T result;
    std::memcpy(&result, object_.data() + offset, sizeof(T));
    return result;
  }

  std::string_view text_at(size_t table, size_t offset) const {
    return reinterpret_cast<const char*>(object_.data() + sections_[table].sh_offset + offset);
  }
  Symbol symbol_at(size_t index) const { return read<Symbol>(symbols_.sh_offset + index * sizeof(Symbol)); }
  std::string_view name_of(const Symbol& symbol) const { return text_at(symbols_.sh_link, symbol.st_name); }

  static Relocation decode(const Elf32_Rel& row) {
    return {row.r_offset, ELF32_R_SYM(row.r_info), ELF32_R_TYPE(row.r_info), 0};
  }
  Relocation decode(const Elf64_Rela& row) const {
    auto symbol = static_cast<uint32_t>(ELF64_R_SYM(row.r_info));
    auto type = static_cast<uint32_t>(ELF64_R_TYPE(row.r_info));
    if (header_.e_machine == EM_MIPS) std::swap(symbol, type);
    return {static_cast<uint32_t>(row.r_offset), symbol, type, row.r_addend};
  }

  void place_sections(std::string_view prefix, void (*pad)(std::span<uint8_t>)) {
    std::vector<uint8_t>& bytes = code_.bytes;
    for (size_t i = 0; i < sections_.size(); ++i) {
      const Section& section = sections_[i];
      if (!text_at(header_.e_shstrndx, section.sh_name).starts_with(prefix)) continue;
      const size_t end = bytes.size();
      const size_t alignment = std::clamp<size_t>(section.sh_addralign, 1, Target::kCodeAlignment);
      bytes.resize((end + alignment - 1) / alignment * alignment);
      if ((section.sh_flags & SHF_EXECINSTR) != 0) pad(std::span(bytes).subspan(end));
      places_[i] = bytes.size();
      const std::span<const uint8_t> content = object_.subspan(section.sh_offset, section.sh_size);
      bytes.insert(bytes.end(), content.begin(), content.end());
    }
  }

  void find_holes() {
    for (size_t i = 0; i < symbols_.sh_size / sizeof(Symbol); ++i) {
      const Symbol symbol = symbol_at(i);
      const std::string_view name = name_of(symbol);
      if (!name.starts_with(kHolePrefix)) continue;
      code_.holes.push_back({static_cast<uint32_t>(*places_[symbol.st_shndx] + symbol.st_value),
                             static_cast<uint32_t>(std::strtoul(name.data() + kHolePrefix.size(), nullptr, 10))});
    }
    std::ranges::sort(code_.holes, {}, &LinkedCode::Hole::offset);
  }

  Checked<> relocate(const Relocation& relocation, uint32_t section) {
    const Symbol symbol = symbol_at(relocation.symbol);
    const std::string_view name = name_of(symbol);
    const bool is_table = name == "_GLOBAL_OFFSET_TABLE_" || name == "_gp_disp";
    if (!is_table && (symbol.st_shndx >= places_.size() || !places_[symbol.st_shndx])) {
      return Error{fmt::format("it needs {}", name.empty() ? "an absolute address" : name)};
    }
    const int64_t target = is_table ? table_ : *places_[symbol.st_shndx] + symbol.st_value + relocation.addend;
    const uint32_t place = section + relocation.offset;

    uint32_t word = 0;
    std::memcpy(&word, &code_.bytes[place], sizeof(word));
    const std::optional<uint32_t> patched = header_.e_machine == EM_MIPS
                                                ? patch_mips(relocation.type, word, target, is_table)
                                                : patch(relocation.type, word, target, place);
    if (!patched) return Error{fmt::format("its relocation of type {:#x} cannot be applied", relocation.type)};
    std::memcpy(&code_.bytes[place], &*patched, sizeof(word));
    if (relocation.type == composed(R_MIPS_GPREL32, R_MIPS_64)) {
      std::memset(&code_.bytes[place + sizeof(word)], target < table_ ? UINT8_MAX : 0, sizeof(word));
    }
    return {};
  }

  std::optional<uint32_t> patch(uint32_t type, uint32_t word, int64_t target, uint32_t place) const {
    const auto is = [&](uint32_t machine, uint32_t known) { return header_.e_machine == machine && type == known; };
    const auto distance = static_cast<uint32_t>(target - place);
    if (is(EM_X86_64, R_X86_64_PC32) || is(EM_386, R_386_PC32) || is(EM_386, R_386_GOTPC) ||
        is(EM_AARCH64, R_AARCH64_PREL32) || is(EM_ARM, R_ARM_REL32)) {
      return word + distance;
    }
    if (is(EM_386, R_386_GOTOFF)) return word + target - table_;
    if (std::abs(target - place) >= 1 << 20) return std::nullopt;
    const uint32_t in_words = word | (distance >> 2 & 0x7ffff) << 5;
    if (is(EM_AARCH64, R_AARCH64_LD_PREL_LO19)) return in_words;
    if (is(EM_AARCH64, R_AARCH64_ADR_PREL_LO21)) return in_words | (distance & 3) << 29;
    return std::nullopt;
  }

  // The code computes gp from t9, which holds the address of the prologue.
  std::optional<uint32_t> patch_mips(uint32_t type, uint32_t word, int64_t target, bool is_table) const {
    if (code_.bytes.size() - table_ > INT16_MAX) return std::nullopt;
    const auto add = [&](int64_t immediate) { return (word & 0xffff0000) | ((word + immediate) & 0xffff); };
    switch (type) {
      case R_MIPS_HI16:
      case composed(R_MIPS_GPREL16, R_MIPS_SUB, R_MIPS_HI16): return add((table_ + 0x8000) >> 16);
      case composed(R_MIPS_GPREL16, R_MIPS_SUB, R_MIPS_LO16): return add(table_);
      case R_MIPS_LO16:
      case composed(R_MIPS_GOT_OFST): return add(is_table ? table_ : target - table_);
      case R_MIPS_GOT16: return (word & kMipsRegisterFields) | kMipsAddImmediate;
      case composed(R_MIPS_GOT_PAGE): return (word & kMipsRegisterFields) | kMipsAddWideImmediate;
      case R_MIPS_GPREL32:
      case composed(R_MIPS_GPREL32, R_MIPS_64): return word + target - table_;
      default: return std::nullopt;
    }
  }

  const std::span<const uint8_t> object_;
  const typename Elf::Header header_;
  std::vector<Section> sections_;
  Section symbols_{};
  std::vector<std::optional<uint32_t>> places_;  // By section.
  uint32_t table_ = 0;
  LinkedCode code_;
};

}  // namespace

Checked<LinkedCode> link(std::span<const uint8_t> object, std::vector<uint8_t> prologue,
                         void (*pad)(std::span<uint8_t>)) {
  if (object[EI_CLASS] == ELFCLASS32) return Linker<Elf32>(object, std::move(prologue)).run(pad);
  return Linker<Elf64>(object, std::move(prologue)).run(pad);
}

}  // namespace hexart::compiler::portable
