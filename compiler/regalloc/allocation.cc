#include "compiler/regalloc/allocation.h"

#include <algorithm>
#include <array>
#include <boost/container/vector.hpp>

#include "compiler/regalloc/spills.h"
#include "compiler/target/target.h"

namespace hexart::compiler {
namespace {

constexpr uint32_t kStackAlignment = 16;

constexpr uint32_t round_up(uint32_t value, uint32_t multiple) { return (value + multiple - 1) / multiple * multiple; }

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
    find_references();
  }

 private:
  // From the stack pointer up: outgoing arguments, spill slots, the spare slot, padding, the return address.
  void lay_out_frame(const Target& target) {
    result_.homes.resize(function_.vregs.size());
    uint32_t size = spills_.assign_slots(function_.outgoing_size, result_.homes);
    if (size > function_.outgoing_size) {
      spare_ = {Location::Kind::slot, round_up(size, byte_size(Type::F64))};
      size = spare_.index + byte_size(function_.widest_type);
    }
    const uint32_t word = byte_size(target.word_type());
    result_.frame_size = round_up(size + word, function_.makes_calls ? kStackAlignment : word);

    for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
      const VirtualRegister& value = function_.vregs[vreg];
      if (value.is_rematerialized()) result_.homes[vreg] = {Location::Kind::constant, vreg};
      if (value.origin == VirtualRegister::Origin::stack_argument) {
        result_.homes[vreg] = {Location::Kind::slot, result_.frame_size + static_cast<uint32_t>(value.payload)};
      }
    }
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

  void find_references() {
    result_.references.resize(function_.safepoints.size());
    std::vector<uint32_t> returning;
    for (uint32_t at = 0; at < function_.insts.size(); ++at) {
      const Inst& inst = function_.insts[at];
      for (const uint32_t safepoint : {inst.safepoint, inst.null_check}) {
        if (safepoint == kNoIndex) continue;
        if (function_.safepoints[safepoint].returns) {
          returning.push_back(at);
          continue;
        }
        for (const VReg vreg : function_.state_values(safepoint)) {
          if (function_.vregs[vreg].type == Type::Ref) report(safepoint, result_.locate(vreg, read_position(at)));
        }
      }
    }
    for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
      const VirtualRegister& value = function_.vregs[vreg];
      if (value.type == Type::Ref && value.origin != VirtualRegister::Origin::constant) report_across(vreg, returning);
    }
  }

  // A reference that is both in a register and in its slot is reported in both, since the object may move.
  void report_across(VReg vreg, const std::vector<uint32_t>& safepoint_insts) {
    const Assignment::Segments& segments = result_.assignment.segments[vreg];
    auto segment = segments.begin();
    auto at = safepoint_insts.begin();
    for (const LiveRange range : intervals_.ranges(vreg)) {
      const uint32_t first = (range.from + 1) / 2;
      if (at != safepoint_insts.end() && *at < first) at = std::lower_bound(at, safepoint_insts.end(), first);
      for (; at != safepoint_insts.end() && write_position(*at) < range.to; ++at) {
        const uint32_t safepoint = function_.insts[*at].safepoint;
        while (segment != segments.end() && segment->to <= write_position(*at)) ++segment;
        const bool has_register = segment != segments.end() && segment->from <= write_position(*at);
        const Location place = has_register ? Location::of_reg(segment->reg) : result_.homes[vreg];
        report(safepoint, place);
        if (place.is_reg() && spills_.is_slot_current(vreg, intervals_.block_of(*at)))
          report(safepoint, result_.homes[vreg]);
      }
    }
  }

  void report(uint32_t safepoint, Location place) {
    if (place.is_reg()) result_.references[safepoint].registers |= set_of(place.reg());
    if (place.is_slot()) result_.references[safepoint].slots.push_back(place.index);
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

Allocation allocate_registers(MachineFunction& function, const Target& target, RegisterAllocator allocator) {
  const LiveIntervals intervals(function);
  Allocation result;
  result.assignment = allocator(function, intervals, target.allocatable_registers());
  Resolver(function, intervals, result).run(target);
  return result;
}

}  // namespace hexart::compiler
