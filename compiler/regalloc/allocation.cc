#include "compiler/regalloc/allocation.h"

#include <algorithm>

#include "compiler/regalloc/spills.h"
#include "compiler/target/target.h"

namespace hexart::compiler {
namespace {

constexpr uint32_t kStackAlignment = 16;

constexpr uint32_t round_up(uint32_t value, uint32_t multiple) { return (value + multiple - 1) / multiple * multiple; }

// Turns an assignment of registers into locations and moves.
class Resolver {
 public:
  Resolver(MachineFunction& function, const LiveIntervals& intervals, Allocation& result)
      : function_(function), intervals_(intervals), result_(result), spills_(function, intervals, result.assignment) {}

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

  // Lists, by instruction, the values that may change place before it. For a `Begin` those are all that it has in a
  // register, and for the end of a block all that have one there, since an edge may bring or take them anywhere.
  void index_splits() {
    const size_t inst_count = function_.insts.size();
    splits_ = Table<VReg>(inst_count + function_.blocks.size(), [&](auto add) {
      for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
        if (is_temporary(vreg)) continue;
        Position previous_end = 0;
        for (const Segment segment : result_.assignment.segments[vreg]) {
          uint32_t block = intervals_.block_of(segment.from / 2);
          if (segment.from % 2 == 0 && (segment.from != previous_end || starts_block(segment.from)))
            add(segment.from / 2, vreg);
          while (exit_position(function_.blocks[block]) < segment.to) {
            add(inst_count + block, vreg);
            if (read_position(function_.blocks[block].end) == segment.to) break;
            add(function_.blocks[++block].first, vreg);
          }
          if (segment.to % 2 == 0 && !starts_block(segment.to)) add(segment.to / 2, vreg);
          previous_end = segment.to;
        }
      }
    });
    stores_ = Table<VReg>(inst_count, [&](auto add) {
      for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
        if (spills_.stored_after(vreg) != kNoIndex) add(spills_.stored_after(vreg) + 1, vreg);
      }
    });
  }

  bool starts_block(Position position) const {
    return position / 2 == function_.insts.size() || function_.insts[position / 2].op == MachineOp::Begin;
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
    for (const VReg vreg : splits_[target.first]) connect(vreg, exit, start);
    for (const VReg vreg : splits_[function_.insts.size() + from]) {
      if (spills_.is_stored_at_evictions(vreg) && result_.assignment.reg_at(vreg, start) == kNoReg)
        connect(vreg, exit, start);
    }
    const size_t edge = target.phis.empty() ? 0 : function_.predecessor_index(from, to);
    for (const Phi& phi : target.phis) {
      const VReg input = phi.inputs[edge];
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
    for (const LiveRange range : intervals_.ranges(vreg)) {
      auto at = std::lower_bound(safepoint_insts.begin(), safepoint_insts.end(), (range.from + 1) / 2);
      for (; at != safepoint_insts.end() && write_position(*at) < range.to; ++at) {
        const uint32_t safepoint = function_.insts[*at].safepoint;
        const Location place = result_.locate(vreg, write_position(*at));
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
  Table<VReg> splits_;  // By instruction, and after those by the end of a block.
  Table<VReg> stores_;  // By the instruction that they precede.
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
