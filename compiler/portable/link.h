// Turns LLVM's object file into position-independent bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"

namespace hexart::compiler::portable {

// A hole has a symbol of this prefix and its number. LLVM may copy a hole, or drop it.
inline constexpr std::string_view kHolePrefix = "hole.";

struct LinkedCode {
  struct Hole {
    uint32_t offset;
    uint32_t number;
  };

  std::vector<uint8_t> bytes;  // The prologue, padding that runs into the function, and its constants and tables.
  std::vector<Hole> holes;     // By offset.
};

// Fails if the code needs anything from outside, such as a function of LLVM's run-time library.
Checked<LinkedCode> link(std::span<const uint8_t> object, std::vector<uint8_t> prologue,
                         void (*pad)(std::span<uint8_t>));

}  // namespace hexart::compiler::portable
