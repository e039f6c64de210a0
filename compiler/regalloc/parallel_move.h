// Orders moves that must seem to happen at once.
#pragma once

#include <vector>

#include "compiler/codegen/machine_ir.h"

namespace hexart::compiler {

struct Move {
  Location to;
  Location from;
  Type type;
  bool swaps = false;  // Exchanges two whole registers of one class.
};

// Appends to `out` a sequence with the effect of `pending`, whose targets are distinct, and leaves that empty. A cycle
// of registers is rotated with swaps, and a cycle through the frame is broken with the slot `spare`.
void sequence_moves(std::vector<Move>& pending, Location spare, std::vector<Move>& out);

}  // namespace hexart::compiler
