// The interference graph, whose nodes are pieces of live intervals.
#pragma once

#include <span>
#include <vector>

#include "compiler/regalloc/live_intervals.h"

namespace hexart::compiler {

// Positions through which a value stays in one register.
struct Piece {
  VReg vreg;
  LiveRange range;
  // It serves one instruction, which cannot do without it.
  bool is_pinned = false;
  // The registers that were free for it when a colouring last failed it.
  RegSet promising = kAllRegs;
};

class InterferenceGraph {
 public:
  // A move that is saved if two pieces get the same register.
  struct Copy {
    uint32_t from;
    uint32_t to;
    float frequency;
  };
  // A move that is saved if a piece gets the register of a fixed operand.
  struct Hint {
    uint32_t piece;
    Reg reg;
    float frequency;
  };

  // The pieces are sorted by their start. A fixed result has no piece at its definition.
  InterferenceGraph(const MachineFunction& function, std::span<const Piece> pieces, RegSet allocatable);

  Table<uint32_t> neighbors;
  std::vector<RegSet> allowed;
  std::vector<float> spill_costs;  // The frequency of each piece's definition and uses.
  std::vector<Copy> copies;
  std::vector<Hint> hints;
};

// The registers in which a value may be while an instruction runs.
RegSet registers_during(const Inst& inst, VReg vreg);

}  // namespace hexart::compiler
