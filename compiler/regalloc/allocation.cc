#include "compiler/regalloc/allocation.h"

#include <algorithm>
#include <array>
#include <boost/container/vector.hpp>

#include "compiler/regalloc/references.h"
#include "compiler/regalloc/spills.h"
#include "compiler/target/target.h"
#include "runtime/ptr.h"

namespace hexart::compiler {
namespace {

constexpr uint32_t kStackAlignment = 16;

// What the registers hold at one position.
struct Residents {
  RegSet occupied = 0;
  std::array<VReg, kRegCount> values;  // Set only for the occupied registers.

  void add(Reg reg, VReg vreg) {
    occupied |= set_of(reg);
    values[reg] = vreg;
  }

  VReg in(Reg reg) const { return contains(occupied, reg) ? values[reg] : kNoIndex; }
};

// Turns an assignment of registers into locations and moves.
class Resolver {
 public:
  Resolver(MachineFunction& function, const LiveIntervals& intervals, Allocation& result)
      : function_(function),
        intervals_(intervals),
        result_(result),
        spills_(function, intervals, result.assignment),
        entries_(function.blocks.size(), boost::container::default_init),
        exits_(function.blocks.size(), boost::container::default_init) {}

  void run(const Target& target) {
    lay_out_frame(target);
    index_splits();
    result_.first_move.reserve(function_.insts.size() + 1);
    for (uint32_t block = 0; block < function_.blocks.size(); ++block) {
      for (uint32_t at = function_.blocks[block].first; at < function_.blocks[block].end; ++at) resolve(block, at);
    }
    result_.first_move.push_back(result_.moves.size());
    const auto is_slot_current = [&](VReg vreg, uint32_t block) { return spills_.is_slot_current(vreg, block); };
    find_references(function_, intervals_, is_slot_current, result_);
  }

 private:
  // From the stack pointer up: outgoing arguments, spill slots, the spare slot, padding, the return address.
  void lay_out_frame(const Target& target) {
    result_.homes.resize(function_.vregs.size());
    uint32_t size = spills_.assign_slots(function_.outgoing_size, result_.homes);
    if (size > function_.outgoing_size) {
      spare_ = {Location::Kind::slot, align_up(size, byte_size(Type::F64))};
      size = spare_.index + byte_size(function_.widest_type);
    }
    result_.frame_size = frame_size_for(function_, target, size);
    place_uncomputed_values(function_, result_.frame_size, result_.homes);
  }

  bool is_temporary(VReg vreg) const {
    return intervals_.definition(vreg) == kNoIndex && !function_.vregs[vreg].is_rematerialized();
  }

  void note_block_boundaries(VReg vreg, Segment segment) {
    const Position last = segment.to - 1;
    const uint32_t first_block = intervals_.block_of(segment.from / 2);
    const uint32_t last_block = intervals_.block_of(last / 2);
    for (uint32_t index = first_block; index <= last_block; ++index) {
      const MachineBlock& block = function_.blocks[index];
      if (segment.from <= read_position(block.first)) entries_[index].add(segment.reg, vreg);
      if (last >= exit_position(block)) exits_[index].add(segment.reg, vreg);
    }
  }

  // Finds what the registers hold at each end of each block, and which values change place before each instruction.
  void index_splits() {
    const size_t inst_count = function_.insts.size();
    std::vector<std::pair<uint32_t, VReg>> splits;
    for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
      if (is_temporary(vreg)) continue;
      const bool stores_at_end = spills_.is_stored_at_evictions(vreg);
      Position previous_end = 0;
      for (const Segment segment : result_.assignment.segments[vreg]) {
        note_block_boundaries(vreg, segment);
        if (segment.from % 2 == 0 && segment.from != previous_end) splits.emplace_back(segment.from / 2, vreg);
        if (!stores_at_end || segment.to % 2 != 0) continue;
        splits.emplace_back(segment.to / 2, vreg);
        previous_end = segment.to;
      }
    }
    splits_ = Table<VReg>(inst_count + 1, [&](auto add) {
      for (const auto& [inst, vreg] : splits) add(inst, vreg);
    });
    stores_ = Table<VReg>(inst_count, [&](auto add) {
      for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
        if (spills_.stored_after(vreg) != kNoIndex) add(spills_.stored_after(vreg) + 1, vreg);
      }
    });
  }

  void add_move(Location to, Location from, VReg vreg) {
    if (to != from) pending_.push_back({to, from, function_.vregs[vreg].type});
  }

  // Takes a value from where it is at one position to where it is at the next.
  void connect(VReg vreg, Position before, Position after) {
    const Location to = result_.locate(vreg, after);
    if (to.is_reg() || (spills_.is_stored_at_evictions(vreg) && intervals_.is_live(vreg, after))) {
      add_move(to, result_.locate(vreg, before), vreg);
    }
  }

  void resolve(uint32_t block, uint32_t at) {
    const Inst& inst = function_.insts[at];
    const Position read = read_position(at);
    result_.first_move.push_back(result_.moves.size());
    if (inst.op == MachineOp::Begin) {
      const auto& predecessors = function_.blocks[block].predecessors;
      if (predecessors.size() == 1 && !ends_in_jump(predecessors[0])) resolve_edge(predecessors[0], block);
    } else {
      for (const VReg vreg : stores_[at]) {
        result_.moves.push_back({result_.homes[vreg], result_.locate(vreg, read - 1), function_.vregs[vreg].type});
      }
      for (const VReg vreg : splits_[at]) connect(vreg, read - 1, read);
    }

    for (Operand& use : inst.uses()) {
      if (use.policy == Policy::fixed) {
        if (result_.locate(use.vreg, read) != use.location)
          add_move(use.location, result_.locate(use.vreg, read - 1), use.vreg);
      } else if (use.is_allocated()) {
        use.location = result_.locate(use.vreg, read);
      } else if (use.policy == Policy::immediate) {
        use.location = result_.homes[use.vreg];
      }
    }
    for (Operand& temp : inst.temps()) temp.location = result_.locate(temp.vreg, read);
    for (Operand& def : inst.defs()) def.location = result_.locate(def.vreg, read + 1);
    flush();
    if (inst.op == MachineOp::Jump) resolve_edge(block, function_.blocks[block].successors[0]);
  }

  bool ends_in_jump(uint32_t block) const {
    return function_.insts[function_.blocks[block].end - 1].op == MachineOp::Jump;
  }

  void resolve_edge(uint32_t from, uint32_t to) {
    const MachineBlock& target = function_.blocks[to];
    const Position exit = exit_position(function_.blocks[from]);
    const Position start = read_position(target.first);
    const Residents& before = exits_[from];
    const Residents& after = entries_[to];
    for (const Reg reg : RegsIn{before.occupied | after.occupied}) {
      const VReg leaving = before.in(reg);
      const VReg arriving = after.in(reg);
      if (leaving == arriving) continue;
      if (arriving != kNoIndex) add_move(Location::of_reg(reg), result_.locate(arriving, exit), arriving);
      if (leaving != kNoIndex && spills_.is_stored_at_evictions(leaving) && !result_.locate(leaving, start).is_reg()) {
        connect(leaving, exit, start);
      }
    }
    for (const Phi& phi : target.phis) {
      const VReg input = phi.inputs[function_.blocks[from].phi_input];
      const Location place = result_.locate(phi.result, start + 1);
      if (place != result_.homes[input] || !spills_.is_slot_current(input, from)) {
        add_move(place, result_.locate(input, exit), phi.result);
      }
    }
    flush();
  }

  void flush() {
    if (!pending_.empty()) sequence_moves(pending_, spare_, result_.moves);
  }

  MachineFunction& function_;
  const LiveIntervals& intervals_;
  Allocation& result_;
  const Spills spills_;
  Location spare_;
  boost::container::vector<Residents> entries_;
  boost::container::vector<Residents> exits_;
  // By the instruction that they precede.
  Table<VReg> splits_;
  Table<VReg> stores_;
  std::vector<Move> pending_;
};

}  // namespace

uint32_t frame_size_for(const MachineFunction& function, const Target& target, uint32_t slots_end) {
  const uint32_t word = byte_size(target.word_type());
  return align_up(slots_end + word, function.makes_calls ? kStackAlignment : word);
}

uint32_t aligned_slot(uint32_t offset, Type type) {
  return align_up(offset, std::min(byte_size(type), kStackAlignment));
}

void place_uncomputed_values(const MachineFunction& function, uint32_t frame_size, std::vector<Location>& homes) {
  for (VReg vreg = 0; vreg < function.vregs.size(); ++vreg) {
    const VirtualRegister& value = function.vregs[vreg];
    if (value.is_rematerialized()) homes[vreg] = {Location::Kind::constant, vreg};
    if (value.origin == VirtualRegister::Origin::stack_argument) {
      homes[vreg] = {Location::Kind::slot, frame_size + static_cast<uint32_t>(value.payload)};
    }
  }
}

Allocation allocate_registers(MachineFunction& function, const Target& target, RegisterAllocator allocator) {
  const LiveIntervals intervals(function);
  Allocation result;
  result.assignment = allocator(function, intervals, target.allocatable_registers());
  Resolver(function, intervals, result).run(target);
  return result;
}

}  // namespace hexart::compiler
