#include "tools/dump/disassembler.h"

#include <dlfcn.h>
#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace hexart {
namespace {

struct Machine {
  std::string_view isa;
  uint32_t elf_machine, elf_flags;
  const char *family, *triple, *processor, *features;
  size_t unit;  // The size of the shortest instruction.
};

// The first row that matches counts.
constexpr Machine kMachines[] = {
    {"x86_64", EM_X86_64, 0, "X86", "x86_64-linux-gnu", "", "", 1},
    {"x86", EM_386, 0, "X86", "i686-linux-gnu", "", "", 1},
    {"arm64", EM_AARCH64, 0, "AArch64", "aarch64-linux-gnu", "", "+lse,+neon", 4},
    {"arm", EM_ARM, 0, "ARM", "thumbv7a-linux-gnueabihf", "", "+vfp4,+neon,+hwdiv", 2},
    {"mips64", EM_MIPS, EF_MIPS_ABI2, "Mips", "mips64el-linux-gnuabi64", "mips64r2", "", 4},
    {"mips", EM_MIPS, 0, "Mips", "mipsel-linux-gnu", "mips32r2", "", 4},
};

// From llvm-c/Disassembler.h, whose interface is stable. Declaring them here spares the build LLVM's headers.
using SymbolLookup = const char*(void* data, uint64_t value, uint64_t* kind, uint64_t pc, const char** name);
using CreateDisassembler = void*(const char* triple, const char* processor, const char* features, void* data, int tag,
                                 void* operand_info, SymbolLookup* lookup);
constexpr uint64_t kHexImmediates = 2, kOtherSyntax = 4;

void* load_llvm() {
  constexpr int kOldest = 14, kNewest = 24;
  for (int version = kOldest; version <= kNewest; ++version) {
    for (const std::string& name : {fmt::format("libLLVM-{}.so.1", version), fmt::format("libLLVM-{}.so", version)}) {
      if (void* library = dlopen(name.c_str(), RTLD_LAZY)) return library;
    }
  }
  return nullptr;
}

template <typename Function>
Checked<Function*> find_function(void* library, const std::string& name) {
  void* function = dlsym(library, name.c_str());
  if (function == nullptr) return Error{"the installed libLLVM has no " + name};
  return reinterpret_cast<Function*>(function);
}

// With someone to ask for symbols, LLVM shows a branch's target as an address and not as a distance.
const char* no_symbol(void* /*data*/, uint64_t /*value*/, uint64_t* kind, uint64_t /*pc*/, const char** name) {
  *kind = 0;
  *name = nullptr;
  return nullptr;
}

}  // namespace

Checked<Disassembler> Disassembler::open(std::string_view isa) {
  const Machine* machine = std::ranges::find(kMachines, isa.substr(0, isa.find('-')), &Machine::isa);
  if (machine == std::end(kMachines)) return Error{fmt::format("there is no disassembler for {}", isa)};
  return open(machine->elf_machine, machine->elf_flags);
}

Checked<Disassembler> Disassembler::open(uint32_t elf_machine, uint32_t elf_flags) {
  const Machine* machine = std::ranges::find_if(kMachines, [&](const Machine& it) {
    return it.elf_machine == elf_machine && (elf_flags & it.elf_flags) == it.elf_flags;
  });
  if (machine == std::end(kMachines)) return Error{fmt::format("ELF machine {} is unknown", elf_machine)};
  void* library = load_llvm();
  if (library == nullptr) return Error{"disassembly needs LLVM's library: install libllvm14"};
  for (const char* part : {"TargetInfo", "TargetMC", "Disassembler"}) {
    HEXART_TRY(find_function<void()>(library, fmt::format("LLVMInitialize{}{}", machine->family, part)))();
  }
  auto* create = HEXART_TRY(find_function<CreateDisassembler>(library, "LLVMCreateDisasmCPUFeatures"));
  auto* configure = HEXART_TRY(find_function<int(void*, uint64_t)>(library, "LLVMSetDisasmOptions"));
  auto* dispose = HEXART_TRY(find_function<void(void*)>(library, "LLVMDisasmDispose"));

  Disassembler result;
  result.decode_ = HEXART_TRY(find_function<Decode>(library, "LLVMDisasmInstruction"));
  result.unit_ = machine->unit;
  void* context = create(machine->triple, machine->processor, machine->features, nullptr, 0, nullptr, no_symbol);
  if (context == nullptr) return Error{fmt::format("the installed libLLVM cannot disassemble {}", machine->triple)};
  result.context_ = std::shared_ptr<void>(context, dispose);
  // Intel's. Choosing a syntax resets the other options.
  if (std::string_view(machine->family) == "X86") configure(context, kOtherSyntax);
  configure(context, kHexImmediates);
  return result;
}

Disassembler::Instruction Disassembler::decode(std::span<const uint8_t> code, uint32_t address) const {
  std::array<char, 256> buffer{};
  const size_t size = decode_(context_.get(), code.data(), code.size(), address, buffer.data(), buffer.size());
  if (size == 0) return {std::min(unit_, code.size()), "(data)"};
  std::string text = buffer.data();
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
  return {size, text.erase(0, text.find_first_not_of(' '))};
}

}  // namespace hexart
