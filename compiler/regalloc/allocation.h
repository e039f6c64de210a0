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
// Takes far less time, for code that keeps its values in the frame between blocks. Its assignment is empty.
Allocation allocate_in_one_pass(MachineFunction& function, const Target& target);

// The frame's layout, which all allocators share.

// For slots that reach `slots_end` bytes from the stack pointer.
uint32_t frame_size_for(const MachineFunction& function, const Target& target, uint32_t slots_end);
// The first place for a slot from `offset` on.
uint32_t aligned_slot(uint32_t offset, Type type);
// Gives constants and stack arguments their homes.
void place_uncomputed_values(const MachineFunction& function, uint32_t frame_size, std::vector<Location>& homes);

}  // namespace hexart::compiler
