// The quick tier's allocator, which decides everything in one walk over the instructions.
//
// Registers only cache the frame. A value is stored once: at its definition if another block needs it, and otherwise
// when it loses its register or a frame state names it. So phis, frame states and the collector deal with slots alone,
// and no edge needs repair.
#include <array>
#include <queue>

#include "compiler/regalloc/allocation.h"
#include "compiler/regalloc/references.h"
#include "compiler/target/target.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

// Until the frame's size is known, stack arguments lie this far from the stack pointer.
constexpr uint32_t kCallersFrame = 1U << 30;

// Slots of any size, each lent until some position.
class Slots {
 public:
  explicit Slots(uint32_t start) : end_(start) {}

  uint32_t end() const { return end_; }

  Location take(Type type, Position now, Position until) {
    const uint32_t size = byte_size(type);
    Loans& loans = by_size_[std::countr_zero(size / kFrameSlotSize)];
    uint32_t offset = 0;
    if (!loans.empty() && loans.top().first < now) {
      offset = loans.top().second;
      loans.pop();
    } else {
      offset = aligned_slot(end_, type);
      end_ = offset + size;
    }
    loans.emplace(until, offset);
    return {Location::Kind::slot, offset};
  }

 private:
  using Loan = std::pair<Position, uint32_t>;
  using Loans = std::priority_queue<Loan, boost::container::small_vector<Loan, 32>, std::greater<>>;

  uint32_t end_;
  std::array<Loans, std::bit_width(byte_size(Type::V512) / kFrameSlotSize)> by_size_;
};

class SinglePass {
 public:
  SinglePass(MachineFunction& function, const Target& target)
      : function_(function),
        target_(target),
        intervals_(function, LiveIntervals::Detail::ranges),
        allocatable_(target.allocatable_registers()),
        slots_(function.outgoing_size),
        registers_(function.vregs.size(), kNoReg) {
    result_.assignment.segments.resize(function.vregs.size());
    result_.homes.resize(function.vregs.size());
    result_.first_move.reserve(function.insts.size() + 1);
    result_.moves.reserve(function.insts.size());
    place_uncomputed_values(function, kCallersFrame, result_.homes);
  }

  Allocation run() {
    for (uint32_t index = 0; index < function_.blocks.size(); ++index) allocate_block(index);
    result_.first_move.push_back(result_.moves.size());
    result_.frame_size = frame_size_for(function_, target_, slots_.end());
    if (has_stack_arguments_) place_stack_arguments();
    find_references(
        function_, intervals_, [](VReg, uint32_t) { return true; }, result_);
    return std::move(result_);
  }

 private:
  // --- Values ---

  Type type_of(VReg vreg) const { return function_.vregs[vreg].type; }
  bool is_stored(VReg vreg) const { return result_.homes[vreg].kind != Location::Kind::none; }

  // Of its last range. A rematerialized value has none.
  Position end_of(VReg vreg) const {
    const std::span<const LiveRange> ranges = intervals_.ranges(vreg);
    return ranges.empty() ? 0 : ranges.back().to;
  }

  Location locate(VReg vreg) const {
    return registers_[vreg] != kNoReg ? Location::of_reg(registers_[vreg]) : result_.homes[vreg];
  }

  Location home_of(VReg vreg) {
    if (!is_stored(vreg)) result_.homes[vreg] = slots_.take(type_of(vreg), read_position(at_), end_of(vreg));
    return result_.homes[vreg];
  }

  void store(VReg vreg) {
    if (!is_stored(vreg)) result_.moves.push_back({home_of(vreg), Location::of_reg(registers_[vreg]), type_of(vreg)});
  }

  // --- Registers ---

  void assign(VReg vreg, Reg reg) {
    if (contains(occupied_, reg)) release(reg);
    registers_[vreg] = reg;
    occupants_[reg] = vreg;
    last_use_[reg] = at_;
    occupied_ |= set_of(reg);
  }

  void release(Reg reg) {
    registers_[occupants_[reg]] = kNoReg;
    occupied_ &= ~set_of(reg);
  }

  void save_if_needed(Reg reg) {
    if (end_of(occupants_[reg]) > read_position(at_)) store(occupants_[reg]);
  }

  RegSet allowed_for(const Inst& inst, const Operand& operand) const {
    return allocatable_ & set_of(class_of(type_of(operand.vreg))) &
           (operand.is_restricted ? inst.restriction : kAllRegs);
  }

  // A free register, or else the one that has gone unused for longest.
  Reg vacate_one_of(RegSet candidates) {
    HEXART_CHECK(candidates != 0);
    if ((candidates & ~occupied_) != 0) return first_of(candidates & ~occupied_);
    Reg victim = first_of(candidates);
    for (const Reg reg : RegsIn{candidates}) {
      if (last_use_[reg] < last_use_[victim]) victim = reg;
    }
    save_if_needed(victim);
    release(victim);
    return victim;
  }

  // --- Instructions ---

  void allocate_block(uint32_t index) {
    const MachineBlock& block = function_.blocks[index];
    if (block.predecessors.size() != 1 || block.predecessors[0] + 1 != index) {
      for (const Reg reg : RegsIn{occupied_}) release(reg);
    }
    for (at_ = block.first; at_ < block.end; ++at_) {
      result_.first_move.push_back(result_.moves.size());
      if (at_ != block.first) {
        for (const Operand& def : function_.insts[at_ - 1].defs()) {
          if (end_of(def.vreg) > read_position(block.end)) store(def.vreg);
        }
      }
      const Inst& inst = function_.insts[at_];
      inst.op == MachineOp::Jump ? pass_phi_inputs(block) : allocate(inst);
    }
  }

  void pass_phi_inputs(const MachineBlock& block) {
    for (const Phi& phi : function_.blocks[block.successors[0]].phis) {
      pending_.push_back({home_of(phi.result), locate(phi.inputs[block.phi_input]), type_of(phi.result)});
    }
    if (pending_.size() > 1 && !spare_.is_slot()) spare_ = slots_.take(function_.widest_type, 0, UINT32_MAX);
    flush();
  }

  void flush() {
    if (!pending_.empty()) sequence_moves(pending_, spare_, result_.moves);
  }

  void allocate(const Inst& inst) {
    for (const uint32_t safepoint : {inst.safepoint, inst.null_check}) {
      for (const VReg vreg : function_.state_values(safepoint)) store(vreg);
    }
    RegSet busy = reserved_registers(inst);
    const bool may_collect = inst.safepoint != kNoIndex && function_.safepoints[inst.safepoint].returns;
    if (busy != 0 || may_collect) clear_and_pass(inst, busy | (may_collect ? registers_with_references() : 0));

    const RegSet read = allocate_uses(inst, busy);
    for (Operand& temp : inst.temps()) {
      temp.location = Location::of_reg(vacate_one_of(allowed_for(inst, temp) & ~(busy | read)));
      busy |= set_of(temp.location.reg());
    }
    for (Operand& def : inst.defs()) {
      if (def.policy == Policy::any) {
        has_stack_arguments_ = true;
        def.location = result_.homes[def.vreg];
        continue;
      }
      if (def.policy == Policy::reg) def.location = Location::of_reg(choose_result(inst, def, busy, read));
      assign(def.vreg, def.location.reg());
      busy |= set_of(def.location.reg());
    }
    for (const Reg reg : RegsIn{read & ~busy & occupied_}) {
      if (end_of(occupants_[reg]) <= write_position(at_)) release(reg);
    }
  }

  RegSet registers_with_references() const {
    RegSet result = 0;
    for (const Reg reg : RegsIn{occupied_}) result |= type_of(occupants_[reg]) == Type::Ref ? set_of(reg) : 0;
    return result;
  }

  // Empties the `lost` registers, and moves the fixed inputs into theirs.
  void clear_and_pass(const Inst& inst, RegSet lost) {
    for (const Reg reg : RegsIn{lost & occupied_}) save_if_needed(reg);
    for (const Operand& input : inst.inputs()) {
      if (input.policy == Policy::fixed) pending_.push_back({input.location, locate(input.vreg), type_of(input.vreg)});
    }
    flush();
    for (const Reg reg : RegsIn{lost & occupied_}) release(reg);
  }

  // Returns the registers that the instruction reads, other than the fixed ones.
  RegSet allocate_uses(const Inst& inst, RegSet reserved) {
    RegSet read = 0;
    const auto load = [&](const Operand& use) {
      const RegSet allowed = allowed_for(inst, use);
      const Location from = locate(use.vreg);
      if (!from.is_reg() || (use.is_restricted && !contains(allowed, from.reg()))) {
        const Reg reg = vacate_one_of(allowed & ~(reserved | read));
        if (from.is_reg()) release(from.reg());
        result_.moves.push_back({Location::of_reg(reg), from, type_of(use.vreg)});
        assign(use.vreg, reg);
      }
      read |= set_of(registers_[use.vreg]);
    };
    if (inst.restriction != 0) {
      for (const Operand& use : inst.inputs()) {
        if (use.is_restricted) load(use);
      }
    }
    for (const Operand& use : inst.uses()) read |= use.policy == Policy::reg ? set_of(registers_[use.vreg]) : 0;
    for (const Operand& use : inst.uses()) {
      if (use.policy == Policy::reg) load(use);
    }
    for (Operand& use : inst.uses()) {
      if (use.policy == Policy::immediate) use.location = result_.homes[use.vreg];
      if (use.policy != Policy::reg && use.policy != Policy::any) continue;
      use.location = locate(use.vreg);
      if (!use.location.is_reg()) continue;
      read |= set_of(use.location.reg());
      last_use_[use.location.reg()] = at_;
    }
    return read;
  }

  // Best the register of an input that dies here. That of one which is stored will do if nothing else is left.
  Reg choose_result(const Inst& inst, const Operand& def, RegSet busy, RegSet read) {
    const RegSet allowed = allowed_for(inst, def) & ~busy;
    RegSet spare_inputs = 0;
    for (const Reg reg : RegsIn{allowed & read}) {
      const VReg input = occupants_[reg];
      if (!inst.may_share(def, input)) continue;
      if (end_of(input) <= write_position(at_)) return reg;
      spare_inputs |= is_stored(input) ? set_of(reg) : 0;
    }
    return (allowed & ~read) == 0 && spare_inputs != 0 ? first_of(spare_inputs) : vacate_one_of(allowed & ~read);
  }

  void place_stack_arguments() {
    const auto place = [&](Location& location) {
      if (location.is_slot() && location.index >= kCallersFrame) location.index += result_.frame_size - kCallersFrame;
    };
    for (Location& home : result_.homes) place(home);
    for (Move& move : result_.moves) place(move.from);
    for (const Inst& inst : function_.insts) {
      for (Operand& operand : all_operands(inst)) place(operand.location);
    }
  }

  MachineFunction& function_;
  const Target& target_;
  const LiveIntervals intervals_;
  const RegSet allocatable_;
  Allocation result_;
  Slots slots_;
  Location spare_;
  bool has_stack_arguments_ = false;
  uint32_t at_ = 0;
  std::vector<Move> pending_;

  std::vector<Reg> registers_;  // Of each value.
  RegSet occupied_ = 0;
  std::array<VReg, kRegCount> occupants_{};
  std::array<uint32_t, kRegCount> last_use_{};
};

}  // namespace

Allocation allocate_in_one_pass(MachineFunction& function, const Target& target) {
  return SinglePass(function, target).run();
}

}  // namespace hexart::compiler
