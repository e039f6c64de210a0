// Linear scan over SSA intervals, with splitting.
//
// An interval is split where it is evicted and where it has a hole, and each piece gets a fresh chance of a register.
// A block starts with the registers of its most frequent predecessor, so there is no inactive list to search, and the
// moves fall on the rarer edges. Cold blocks come last: what they clobber never disturbs the decisions of hot code.
#include <algorithm>
#include <array>
#include <limits>

#include "compiler/regalloc/assignment.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

// The distance to a use after the current loop, in instructions: farther than any use inside it.
constexpr float kLoopExitDistance = 1000;
// An eviction reaches back to a block only if most paths from that block lead to it.
constexpr float kMostPaths = 0.6F;
// A constant is loaded before a loop if it saves this share of the instructions. In a larger loop it would likely be
// evicted, and then loaded again on the back edge whether or not the next iteration needs it.
constexpr float kHoistedConstantShare = 0.015F;
// How far to look ahead, in uses or in instructions with fixed registers.
constexpr size_t kLookahead = 8;

struct Resident {
  VReg vreg;
  Reg reg;
};

class LinearScan {
 public:
  LinearScan(const MachineFunction& function, const LiveIntervals& intervals, RegSet allocatable)
      : function_(function),
        intervals_(intervals),
        allocatable_(allocatable),
        values_(function.vregs.size()),
        exits_(function.blocks.size()),
        loop_registers_(function.loops.size()) {
    result_.segments.resize(function.vregs.size());
    find_constrained_instructions();
  }

  Assignment run() {
    for (block_index_ = 0; block_index_ < function_.blocks.size(); ++block_index_) {
      at_ = block().first;
      enter_block();
      while (++at_ < block().end) allocate(function_.insts[at_]);
      leave_block();
    }
    return std::move(result_);
  }

 private:
  struct Value {
    Reg reg = kNoReg;
    Reg hint = kNoReg;        // Of the bundle that this value names.
    Position last_need = 0;   // When an instruction last used its register.
    uint32_t range = 0;       // Its first live range that the scan has not passed.
    uint32_t evicted_in = 0;  // The latest block in which it lost a register.
    float loop_weight = 0;
  };

  struct Constrained {
    uint32_t inst;
    RegSet registers;
  };

  struct Slice {
    uint32_t from = 0;
    uint32_t to = 0;
  };

  const MachineBlock& block() const { return function_.blocks[block_index_]; }
  float frequency_at(uint32_t inst) const { return function_.blocks[intervals_.block_of(inst)].frequency; }
  uint32_t first_inst(const MachineLoop& loop) const { return function_.blocks[loop.header].first; }
  uint32_t end_inst(const MachineLoop& loop) const { return function_.blocks[loop.end - 1].end; }
  RegSet registers_for(VReg vreg) const { return allocatable_ & set_of(class_of(function_.vregs[vreg].type)); }
  Reg& hint(VReg vreg) { return values_[intervals_.bundle(vreg)].hint; }

  bool is_defined_before(VReg vreg, uint32_t inst) const {
    return function_.vregs[vreg].is_rematerialized() || intervals_.definition(vreg) < inst;
  }

  // As `LiveIntervals::live_until`, for a position of the current instruction.
  Position live_until(VReg vreg, Position position) {
    const std::span<const LiveRange> ranges = intervals_.ranges(vreg);
    uint32_t& index = values_[vreg].range;
    while (index < ranges.size() && ranges[index].to <= position) ++index;
    return index < ranges.size() && ranges[index].from <= position ? ranges[index].to : 0;
  }

  bool is_used_in(VReg vreg, const MachineLoop& loop) const {
    const std::span<const UsePoint> uses = intervals_.uses_from(vreg, first_inst(loop));
    return !uses.empty() && uses[0].inst < end_inst(loop);
  }

  void find_constrained_instructions() {
    for (uint32_t at = 0; at < function_.insts.size(); ++at) {
      const RegSet registers = reserved_registers(function_.insts[at]);
      if (registers != 0) constrained_.push_back({at, registers});
    }
  }

  // The registers that coming instructions demand before `end`, up to the first call that takes them all.
  RegSet demanded_before(Position end) {
    while (next_constrained_ < constrained_.size() && constrained_[next_constrained_].inst <= at_) ++next_constrained_;
    RegSet result = 0;
    for (size_t i = next_constrained_; i < std::min(next_constrained_ + kLookahead, constrained_.size()); ++i) {
      if (read_position(constrained_[i].inst) >= end) break;
      if (constrained_[i].registers == kAllRegs) break;
      result |= constrained_[i].registers;
    }
    return result;
  }

  bool is_used_again_before_a_call(VReg vreg) {
    const std::span<const UsePoint> uses = intervals_.uses_from(vreg, at_ + 1);
    if (uses.empty() || read_position(uses[0].inst) >= live_until(vreg, read_position(at_))) return false;
    for (size_t i = next_constrained_; i < std::min(next_constrained_ + kLookahead, constrained_.size()); ++i) {
      if (constrained_[i].inst > uses[0].inst) break;
      if (constrained_[i].inst >= at_ && constrained_[i].registers == kAllRegs) return false;
    }
    return frequency_at(uses[0].inst) >= kMostPaths * block().frequency;
  }

  // --- Segments ---

  void assign(VReg vreg, Reg reg, Position from) {
    const Position to = std::max(live_until(vreg, from), from + 1);
    result_.add(vreg, {from, to, reg});
    values_[vreg].reg = reg;
    occupants_[reg] = vreg;
    ends_[reg] = to;
    next_end_ = std::min(next_end_, to);
    occupied_ |= set_of(reg);
    if (hint(vreg) == kNoReg) hint(vreg) = reg;
  }

  void release(Reg reg) {
    values_[occupants_[reg]].reg = kNoReg;
    occupied_ &= ~set_of(reg);
  }

  void expire(Position position) {
    if (position < next_end_) return;
    next_end_ = std::numeric_limits<Position>::max();
    for (const Reg reg : RegsIn{occupied_}) {
      if (ends_[reg] <= position) {
        release(reg);
      } else {
        next_end_ = std::min(next_end_, ends_[reg]);
      }
    }
  }

  // Takes the register away from its occupant, as of `position`.
  void split(Reg reg, Position position) {
    Assignment::Segments& segments = result_.segments[occupants_[reg]];
    while (!segments.empty() && segments.back().from >= position) segments.pop_back();
    if (!segments.empty()) segments.back().to = std::min(segments.back().to, position);
    release(reg);
  }

  // Moves the split back, out of loops and above merges, so that no edge reloads a value only to see it evicted here.
  void evict(Reg reg) {
    const VReg vreg = occupants_[reg];
    Position position = read_position(at_);
    for (uint32_t index = block_index_; index != kNoIndex; index = function_.blocks[index].dominator) {
      const MachineBlock& above = function_.blocks[index];
      const Position start = read_position(above.first);
      if (start <= values_[vreg].last_need || above.cold != block().cold || !intervals_.is_live(vreg, start + 1)) break;
      const MachineLoop* loop = above.loop == kNoIndex ? nullptr : &function_.loops[above.loop];
      const bool heads_idle_loop =
          loop != nullptr && loop->header == index && block_index_ < loop->end && !is_used_in(vreg, *loop);
      const bool leads_here = block().frequency >= kMostPaths * above.frequency;
      if (above.predecessors.size() > 1 && (leads_here || heads_idle_loop)) position = start;
      if (!leads_here && loop == nullptr) break;
    }
    values_[vreg].evicted_in = block_index_;
    split(reg, position);
  }

  // --- Choosing registers ---

  // How long a value can do without a register: the distance to its next use, stretched if that use is a rare one.
  float distance_to_use(std::span<const UsePoint> uses, uint32_t from, uint32_t end) const {
    float nearest = std::numeric_limits<float>::infinity();
    for (const UsePoint use : uses.first(std::min(uses.size(), kLookahead))) {
      if (use.inst >= end) break;
      const float rarity = std::max(1.0F, block().frequency / frequency_at(use.inst));
      nearest = std::min(nearest, static_cast<float>(use.inst - from + 1) * rarity);
      if (rarity == 1) break;
    }
    return nearest;
  }

  float idleness(VReg vreg) const {
    const std::span<const UsePoint> ahead = intervals_.uses_from(vreg, at_);
    float penalty = 0;
    float nearest = std::numeric_limits<float>::infinity();
    for (uint32_t index = block().loop; index != kNoIndex; index = function_.loops[index].parent) {
      const MachineLoop& loop = function_.loops[index];
      nearest = std::min(nearest, penalty + distance_to_use(ahead, at_, end_inst(loop)));
      if (is_defined_before(vreg, first_inst(loop))) {
        const float around = distance_to_use(intervals_.uses_from(vreg, first_inst(loop)), first_inst(loop), at_);
        nearest = std::min(nearest, penalty + static_cast<float>(end_inst(loop) - at_) + around);
      }
      penalty += kLoopExitDistance;
      if (nearest < penalty) break;
    }
    nearest = std::min(nearest, penalty + distance_to_use(ahead, at_, kNoIndex));
    // Evicting a constant costs no store, and evicting a loop invariant costs none in the loop.
    if (function_.vregs[vreg].is_rematerialized()) return 4 * nearest;
    const bool invariant =
        block().loop != kNoIndex && is_defined_before(vreg, first_inst(function_.loops[block().loop]));
    return invariant ? 3 * nearest : nearest;
  }

  // Evicts the idlest occupant of `candidates`.
  Reg vacate_one_of(RegSet candidates) {
    HEXART_CHECK(candidates != 0);
    Reg victim = kNoReg;
    float longest = -1;
    for (const Reg reg : RegsIn{candidates}) {
      if (const float idle = idleness(occupants_[reg]); idle > longest) {
        longest = idle;
        victim = reg;
      }
    }
    evict(victim);
    return victim;
  }

  // Picks one of the `free` registers for a value that is live at `from`. `inherited` are those of dying inputs.
  Reg choose(VReg vreg, RegSet free, Position from, RegSet inherited = 0) {
    if (contains(free, hint(vreg))) return hint(vreg);
    const Position end = live_until(vreg, from);
    const auto prefer = [&free](RegSet better) {
      if ((free & better) != 0) free &= better;
    };
    prefer(~demanded_before(end));
    if (const std::span<const UsePoint> uses = intervals_.uses_from(vreg, at_ + 1); !uses.empty()) {
      prefer(set_of(uses[0].fixed));
    }
    prefer(inherited);
    if (block().loop != kNoIndex) prefer(~loop_registers_[block().loop]);
    return first_of(free);
  }

  Reg take(VReg vreg, RegSet usable, Position from) {
    usable &= registers_for(vreg);
    const RegSet free = usable & ~occupied_;
    const Reg reg = free != 0 ? choose(vreg, free, from) : vacate_one_of(usable);
    assign(vreg, reg, from);
    return reg;
  }

  // --- Instructions ---

  void allocate(const Inst& inst) {
    const Position read = read_position(at_);
    expire(read);
    const RegSet reserved = reserved_registers(inst);
    if ((reserved & occupied_) != 0) clear_reserved(inst, reserved);

    RegSet busy = reserved | allocate_uses(inst, reserved);
    RegSet temps = 0;
    for (const Operand& temp : inst.temps())
      temps |= set_of(take(temp.vreg, allowed_for(inst, temp) & ~(busy | temps), read));
    for (const Operand& def : inst.defs()) {
      allocate_def(inst, def, busy, temps);
      busy |= set_of(values_[def.vreg].reg);
    }
  }

  static RegSet allowed_for(const Inst& inst, const Operand& operand) {
    return operand.is_restricted ? inst.restriction : kAllRegs;
  }

  // Moves aside, or evicts, the values in registers that the instruction claims.
  void clear_reserved(const Inst& inst, RegSet reserved) {
    RegSet claimed = reserved & occupied_;
    const RegSet overwritten = inst.clobbers | fixed_registers(inst.defs());
    for (const Operand& input : inst.inputs()) {
      if (input.policy != Policy::fixed || values_[input.vreg].reg == kNoReg) continue;
      values_[input.vreg].last_need = read_position(at_);
      if (values_[input.vreg].reg == input.location.reg()) claimed &= overwritten | ~set_of(input.location.reg());
    }
    for (const Operand& use : inst.uses()) {
      if (use.is_allocated() && use.policy != Policy::fixed) values_[use.vreg].last_need = read_position(at_);
    }
    for (const Reg reg : RegsIn{claimed}) {
      const VReg vreg = occupants_[reg];
      const RegSet free = registers_for(vreg) & ~(occupied_ | reserved);
      if (free == 0 || function_.vregs[vreg].is_rematerialized()) {
        evict(reg);
      } else {
        split(reg, read_position(at_));
        assign(vreg, choose(vreg, free, read_position(at_)), read_position(at_));
      }
    }
  }

  // Returns the registers that the instruction reads.
  RegSet allocate_uses(const Inst& inst, RegSet reserved) {
    const Position read = read_position(at_);
    RegSet used = 0;
    for (const Operand& use : inst.inputs()) {
      if (!use.is_restricted) continue;
      const Reg held = values_[use.vreg].reg;
      if (!contains(inst.restriction, held)) {
        if (held != kNoReg) split(held, read);
        take(use.vreg, inst.restriction & ~(reserved | used), read);
      }
      used |= set_of(values_[use.vreg].reg);
    }
    for (const Operand& use : inst.uses()) {
      if (use.policy == Policy::reg) used |= set_of(values_[use.vreg].reg);
    }
    for (const Operand& use : inst.uses()) {
      if (use.policy == Policy::reg && values_[use.vreg].reg == kNoReg) {
        used |= set_of(take(use.vreg, ~(reserved | used), read));
      }
    }
    for (const Operand& use : inst.uses()) {
      if (!use.is_allocated()) continue;
      // The last free register is left for the result.
      if (use.policy == Policy::any && values_[use.vreg].reg == kNoReg &&
          std::popcount(registers_for(use.vreg) & ~(occupied_ | reserved)) > 1 &&
          is_used_again_before_a_call(use.vreg)) {
        take(use.vreg, ~reserved, read);
      }
      if (values_[use.vreg].reg == kNoReg) continue;
      values_[use.vreg].last_need = read;
      if (use.policy == Policy::any) used |= set_of(values_[use.vreg].reg);
    }
    return used;
  }

  // The registers of those inputs that the result would best replace.
  RegSet reusable_inputs(const Inst& inst, const Operand& def) const {
    RegSet result = 0;
    for (const Operand& use : inst.uses()) {
      const bool is_movable = use.policy == Policy::reg || use.policy == Policy::any;
      if (is_movable && inst.may_share(def, use.vreg)) result |= set_of(values_[use.vreg].reg);
    }
    return result;
  }

  void allocate_def(const Inst& inst, const Operand& def, RegSet busy, RegSet temps) {
    const Position write = write_position(at_);
    Reg reg = def.location.reg();
    if (def.policy != Policy::fixed) {
      RegSet dying = 0;
      if (next_end_ <= write) {
        for (const Reg held : RegsIn{occupied_ & ~temps}) dying |= ends_[held] <= write ? set_of(held) : 0;
      }
      const RegSet allowed = registers_for(def.vreg) & allowed_for(inst, def);
      const RegSet inherited = dying & reusable_inputs(inst, def);
      const RegSet usable = allowed & ~(busy | temps);
      const RegSet free = (usable & ~occupied_) | (allowed & (shares_with_all(inst, def) ? dying : inherited));
      reg = free != 0 ? choose(def.vreg, free, write, inherited) : vacate_one_of(usable);
    }
    if (contains(occupied_, reg)) release(reg);
    define(def.vreg, reg);
  }

  void define(VReg vreg, Reg reg) {
    assign(vreg, reg, write_position(at_));
    values_[vreg].last_need = write_position(at_);
  }

  // --- Blocks ---

  void leave_block() {
    expire(exit_position(block()));
    exits_[block_index_].from = residents_.size();
    for (const Reg reg : RegsIn{occupied_}) residents_.push_back({occupants_[reg], reg});
    exits_[block_index_].to = residents_.size();
  }

  void enter_block() {
    uint32_t source = kNoIndex;
    uint32_t source_count = 0;
    for (const uint32_t before : block().predecessors) {
      if (before >= block_index_) continue;
      if (source_count++ == 0 || function_.blocks[before].frequency > function_.blocks[source].frequency)
        source = before;
    }
    expire(read_position(at_));
    if (source_count > 1 || source + 1 != block_index_) inherit_registers(source, source_count > 1);
    for (const Operand& def : function_.insts[at_].defs()) {
      if (def.policy == Policy::fixed) define(def.vreg, def.location.reg());
    }
    const bool heads_loop = block().loop != kNoIndex && function_.loops[block().loop].header == block_index_;
    if (!block().phis.empty()) allocate_phis(source, heads_loop);
    if (heads_loop) prepare_loop(function_.loops[block().loop]);
    if (block().successors.size() == 1 && block().successors[0] <= block_index_) aim_at(block().successors[0]);
  }

  // Whether the allocated predecessors mostly deliver `value_on(edge)` in a register or at no cost.
  template <typename ValueOn>
  bool mostly_in_registers(ValueOn value_on) const {
    float balance = 0;
    for (size_t edge = 0; edge < block().predecessors.size(); ++edge) {
      if (block().predecessors[edge] >= block_index_) continue;
      const MachineBlock& before = function_.blocks[block().predecessors[edge]];
      const VReg vreg = value_on(edge);
      const bool ready = vreg == kNoIndex || result_.reg_at(vreg, exit_position(before)) != kNoReg;
      balance += ready ? before.frequency : -before.frequency;
    }
    return balance > 0;
  }

  // Changes the active intervals from those of the previous block to those that `source` left.
  void inherit_registers(uint32_t source, bool has_other_sources) {
    const Position start = read_position(at_);
    const Position exit = exit_position(function_.blocks[source]);
    RegSet stale = occupied_;
    for (uint32_t i = exits_[source].from; i < exits_[source].to; ++i) {
      const VReg vreg = residents_[i].vreg;
      const Reg reg = residents_[i].reg;
      if (live_until(vreg, start) == 0) continue;
      if (values_[vreg].evicted_in > source && result_.reg_at(vreg, exit) != reg) continue;
      if (has_other_sources && !mostly_in_registers([vreg](size_t) { return vreg; })) continue;
      if (values_[vreg].reg != reg) {
        if (values_[vreg].reg != kNoReg) split(values_[vreg].reg, start);
        if (contains(occupied_, reg)) split(reg, start);
        assign(vreg, reg, start);
      }
      stale &= ~set_of(reg);
    }
    for (const Reg reg : RegsIn{stale & occupied_}) split(reg, start);
  }

  // A phi of a loop that gets no register here has another chance in `prepare_loop`.
  void allocate_phis(uint32_t source, bool heads_loop) {
    const size_t edge = function_.blocks[source].phi_input;
    const Position exit = exit_position(function_.blocks[source]);
    const Position entry = write_position(at_);
    for (const Phi& phi : block().phis) {
      const Reg reg = result_.reg_at(phi.inputs[edge], exit);
      if (reg != kNoReg && !contains(occupied_, reg)) assign(phi.result, reg, entry);
    }
    if (heads_loop) return;
    for (const Phi& phi : block().phis) {
      if (values_[phi.result].reg != kNoReg || (registers_for(phi.result) & ~occupied_) == 0) continue;
      const auto input_on = [&](size_t from) {
        return function_.vregs[phi.inputs[from]].is_rematerialized() ? kNoIndex : phi.inputs[from];
      };
      if (is_used_again_before_a_call(phi.result) || mostly_in_registers(input_on)) take(phi.result, kAllRegs, entry);
    }
  }

  // Loads the values that the loop uses most before it starts, in place of those that it uses least.
  void prepare_loop(const MachineLoop& loop) {
    const Position entry = write_position(at_);
    wanted_.clear();
    const auto weigh = [&](VReg vreg, float weight) {
      if (!is_defined_before(vreg, at_ + 1)) return;
      if (values_[vreg].loop_weight == 0) wanted_.push_back(vreg);
      values_[vreg].loop_weight += weight;
    };
    for (const Phi& phi : block().phis) weigh(phi.result, block().frequency);
    float work = 0;
    for (uint32_t at = at_; at < end_inst(loop); ++at) {
      work += frequency_at(at);
      for (const Operand& use : function_.insts[at].uses()) {
        const bool is_free = use.policy == Policy::fixed && function_.vregs[use.vreg].is_rematerialized();
        if (use.is_allocated() && !is_free) weigh(use.vreg, frequency_at(at) * (use.policy == Policy::reg ? 1 : 0.5F));
      }
    }
    std::stable_sort(wanted_.begin(), wanted_.end(),
                     [&](VReg a, VReg b) { return values_[a].loop_weight > values_[b].loop_weight; });

    const float entries = function_.blocks[block().dominator].frequency;
    for (const VReg vreg : wanted_) {
      const float weight = values_[vreg].loop_weight;
      if (values_[vreg].reg != kNoReg || weight <= std::min(entries, block().frequency / 4)) continue;
      if (live_until(vreg, entry) == 0) continue;
      if (function_.vregs[vreg].is_rematerialized() && weight < kHoistedConstantShare * work) continue;
      if ((registers_for(vreg) & ~occupied_) == 0 && !evict_lighter_than(weight, registers_for(vreg))) continue;
      take(vreg, kAllRegs, intervals_.definition(vreg) == at_ ? entry : entry - 1);
    }
    for (const VReg vreg : wanted_) {
      values_[vreg].loop_weight = 0;
      if (values_[vreg].reg != kNoReg) hint(vreg) = values_[vreg].reg;
    }
    loop_registers_[block().loop] = occupied_;
  }

  bool evict_lighter_than(float weight, RegSet candidates) {
    Reg victim = kNoReg;
    for (const Reg reg : RegsIn{candidates}) {
      if (values_[occupants_[reg]].loop_weight < weight) {
        weight = values_[occupants_[reg]].loop_weight;
        victim = reg;
      }
    }
    if (victim != kNoReg) split(victim, read_position(at_));
    return victim != kNoReg;
  }

  // The block jumps to code that is already allocated: its results should be born where that code expects them.
  void aim_at(uint32_t successor) {
    const MachineBlock& target = function_.blocks[successor];
    const size_t edge = block().phi_input;
    for (const Phi& phi : target.phis) {
      if (const Reg reg = result_.reg_at(phi.result, entry_position(target)); reg != kNoReg)
        hint(phi.inputs[edge]) = reg;
    }
  }

  const MachineFunction& function_;
  const LiveIntervals& intervals_;
  const RegSet allocatable_;
  Assignment result_;

  uint32_t block_index_ = 0;
  uint32_t at_ = 0;
  std::vector<Value> values_;

  // The active intervals: each occupied register's value, and the end of that value's current range.
  RegSet occupied_ = 0;
  std::array<VReg, kRegCount> occupants_{};
  std::array<Position, kRegCount> ends_{};
  Position next_end_ = 0;

  // What each block left in registers. A later eviction may have reached back and taken some away.
  std::vector<Resident> residents_;
  std::vector<Slice> exits_;

  std::vector<RegSet> loop_registers_;  // What each loop's back edges must deliver.
  std::vector<Constrained> constrained_;
  size_t next_constrained_ = 0;
  std::vector<VReg> wanted_;
};

}  // namespace

Assignment linear_scan(const MachineFunction& function, const LiveIntervals& intervals, RegSet allocatable) {
  return LinearScan(function, intervals, allocatable).run();
}

}  // namespace hexart::compiler
