// Decides where the values that lose their register are stored, and when.
#pragma once

#include <vector>

#include "compiler/regalloc/assignment.h"

namespace hexart::compiler {

class Spills {
 public:
  Spills(const MachineFunction& function, const LiveIntervals& intervals, const Assignment& assignment);

  // Gives the spilled values their slots, from byte `offset` of the frame on, and returns the offset after the last.
  uint32_t assign_slots(uint32_t offset, std::vector<Location>& homes) const;

  // A value is stored either once, after an instruction that dominates all its evictions, or at each eviction.
  bool is_stored_at_evictions(VReg vreg) const { return plans_[vreg].kind == Kind::at_evictions; }
  // The instruction that the single store follows, or `kNoIndex`.
  uint32_t stored_after(VReg vreg) const { return plans_[vreg].kind == Kind::once ? plans_[vreg].inst : kNoIndex; }
  // Whether the slot holds a value that is live in `block`, even while a register does too.
  bool is_slot_current(VReg vreg, uint32_t block) const;

 private:
  enum class Kind : uint8_t { never, born_in_slot, once, at_evictions };

  struct Plan {
    Kind kind = Kind::never;
    uint32_t inst = kNoIndex;
    uint32_t common_dominator = kNoIndex;  // Of the evictions.
    float eviction_frequency = 0;
  };

  void number_dominator_tree();
  bool dominates(uint32_t a, uint32_t b) const { return tree_position_[b] - tree_position_[a] < tree_size_[a]; }
  void find_evictions(VReg vreg);
  void note_eviction(VReg vreg, uint32_t block);
  void place_store(VReg vreg);

  const MachineFunction& function_;
  const LiveIntervals& intervals_;
  const Assignment& assignment_;
  std::vector<Plan> plans_;
  std::vector<uint32_t> tree_position_;
  std::vector<uint32_t> tree_size_;
};

}  // namespace hexart::compiler
