// Gives every operand its location, and says which moves the code needs and what its frame holds.
#pragma once

#include <span>
#include <vector>

#include "compiler/regalloc/assignment.h"
#include "compiler/regalloc/parallel_move.h"

namespace hexart::compiler {

class Target;

// The references that a safepoint must report.
struct LiveReferences {
  RegSet registers = 0;
  boost::container::small_vector<uint32_t, 10> slots;  // Byte offsets from the stack pointer.
};

struct Allocation {
  Assignment assignment;
  // Where each value is while it has no register.
  std::vector<Location> homes;
  std::vector<LiveReferences> references;  // For each safepoint.
  // From the stack pointer to the caller's, so with the return address.
  uint32_t frame_size = 0;

  std::vector<Move> moves;
  std::vector<uint32_t> first_move;  // For each instruction, and one more.

  Location locate(VReg vreg, Position position) const {
    const Reg reg = assignment.reg_at(vreg, position);
    return reg != kNoReg ? Location::of_reg(reg) : homes[vreg];
  }

  // In the order of execution.
  std::span<const Move> moves_before(uint32_t inst) const {
    return {moves.data() + first_move[inst], moves.data() + first_move[inst + 1]};
  }
};

Allocation allocate_registers(MachineFunction& function, const Target& target, RegisterAllocator allocator);

}  // namespace hexart::compiler
