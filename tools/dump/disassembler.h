// LLVM's disassembler, which is loaded only when one is made.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "libdexfile/base/result.h"

namespace hexart {

class Disassembler {
 public:
  // For the machine and flags of an image's ELF header.
  static Checked<Disassembler> open(uint32_t elf_machine, uint32_t elf_flags);
  // For a name that `find_target` knows.
  static Checked<Disassembler> open(std::string_view isa);

  struct Instruction {
    size_t size;
    std::string text;
  };
  // `code` is not empty. Bytes that are no instruction, such as a switch's table, come one unit at a time.
  Instruction decode(std::span<const uint8_t> code, uint32_t address) const;

 private:
  using Decode = size_t(void* context, const uint8_t* bytes, uint64_t size, uint64_t pc, char* text, size_t room);

  std::shared_ptr<void> context_;
  Decode* decode_ = nullptr;
  size_t unit_ = 1;
};

}  // namespace hexart
