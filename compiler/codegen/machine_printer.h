// The machine IR as text, for dumps and tests.
#pragma once

#include <string>

#include "compiler/regalloc/allocation.h"

namespace hexart::compiler {

// With an allocation, it shows locations and moves in place of virtual registers.
std::string to_text(const MachineFunction& function, const Target& target, const Allocation* allocation);
std::string to_text(const MachineFunction& function, Location location, const Target& target);

struct MachineLine {
  enum class Kind : uint8_t { phi, move, instruction };

  Kind kind;
  uint32_t inst;  // For a phi or a move, the one that it precedes.
  std::string text;
};
std::vector<MachineLine> to_lines(const MachineFunction& function, const MachineBlock& block, const Target& target,
                                  const Allocation* allocation);

}  // namespace hexart::compiler
