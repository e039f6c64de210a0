// Operands that must be in registers come first. Then each use, in order of what it saves for the length that it costs,
// tries to carry its value in a register from the uses before it. Last, values stay on wherever room is left, which
// saves storing them.
#include "compiler/regalloc/residence.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <queue>
#include <tuple>

#include "compiler/regalloc/assignment.h"

namespace hexart::compiler {
namespace {

// One use carries its value back through at most this many blocks. What is left becomes a demand of its own.
constexpr size_t kLongestReach = 512;

// How many more values of one class each position can take.
class Room {
 public:
  Room(size_t positions, int registers)
      : free_(positions, static_cast<int16_t>(registers)), is_full_(positions / 64 + 1) {}

  void take(Position position, int count) {
    free_[position] = static_cast<int16_t>(free_[position] - count);
    if (free_[position] <= 0) is_full_[position / 64] |= uint64_t{1} << position % 64;
  }

  bool has_room(LiveRange range) const {
    for (Position at = range.from; at < range.to; at = (at | 63) + 1) {
      if (const uint64_t full = is_full_[at / 64] >> at % 64; full != 0) return at + std::countr_zero(full) >= range.to;
    }
    return true;
  }

 private:
  std::vector<int16_t> free_;
  std::vector<uint64_t> is_full_;
};

class Planner {
 public:
  Planner(const MachineFunction& function, const LiveIntervals& intervals, RegSet allocatable)
      : function_(function),
        intervals_(intervals),
        allocatable_(allocatable),
        rooms_{empty_room(RegClass::core), empty_room(RegClass::floats)},
        residences_(function.vregs.size()),
        phis_(function.vregs.size()),
        reached_in_(function.blocks.size()) {
    for (const MachineBlock& block : function.blocks) {
      for (const Phi& phi : block.phis) phis_[phi.result] = &phi;
    }
  }

  std::vector<Residence> run() {
    for (uint32_t at = 0; at < function_.insts.size(); ++at) seat_operands(at);
    while (!demands_.empty()) {
      const Demand demand = demands_.top();
      demands_.pop();
      reach_back(demand);
    }
    for (const VReg vreg : values_that_need_a_store()) linger(vreg);
    return std::move(residences_);
  }

 private:
  // A value should be in a register until `end`, for the instruction `at` or for the edge at the end of a block.
  struct Demand {
    VReg vreg;
    uint32_t at;
    Position end;
    float priority = 0;

    bool operator<(const Demand& other) const { return std::tie(priority, other.end) < std::tie(other.priority, end); }
  };

  Room empty_room(RegClass kind) const {
    return {2 * function_.insts.size(), std::popcount(allocatable_ & set_of(kind))};
  }
  Room& room_for(VReg vreg) { return rooms_[static_cast<size_t>(class_of(function_.vregs[vreg].type))]; }
  const MachineBlock& block_at(Position position) const { return function_.blocks[intervals_.block_of(position / 2)]; }
  static Position start_of(const MachineBlock& block) { return read_position(block.first); }
  static Position end_of(const MachineBlock& block) { return read_position(block.end); }
  LiveRange span_of(const MachineLoop& loop) const {
    return {start_of(function_.blocks[loop.header]), end_of(function_.blocks[loop.end - 1])};
  }
  const MachineLoop* loop_headed_by(uint32_t index) const {
    const uint32_t loop = function_.blocks[index].loop;
    return loop != kNoIndex && function_.loops[loop].header == index ? &function_.loops[loop] : nullptr;
  }

  // --- Residences ---

  Residence::iterator first_ending_after(VReg vreg, Position position) {
    return std::ranges::partition_point(residences_[vreg], [&](LiveRange held) { return held.to <= position; });
  }

  bool is_held(VReg vreg, Position position) {
    const auto held = first_ending_after(vreg, position);
    return held != residences_[vreg].end() && held->from <= position;
  }

  // Whether `accept` takes each part of `range` in which the value has no register yet.
  template <typename Accept>
  bool all_gaps(VReg vreg, LiveRange range, Accept accept) {
    for (auto held = first_ending_after(vreg, range.from); held != residences_[vreg].end() && held->from < range.to;
         range.from = held++->to) {
      if (!accept(LiveRange{range.from, held->from})) return false;
    }
    return accept(range);
  }

  bool can_hold(VReg vreg, LiveRange range) {
    return all_gaps(vreg, range, [&](LiveRange gap) { return room_for(vreg).has_room(gap); });
  }

  void hold(VReg vreg, LiveRange range) {
    all_gaps(vreg, range, [&room = room_for(vreg)](LiveRange gap) {
      for (Position position = gap.from; position < gap.to; ++position) room.take(position, 1);
      return true;
    });
    Residence& residence = residences_[vreg];
    const auto first = std::ranges::partition_point(residence, [&](LiveRange held) { return held.to < range.from; });
    auto last = first;
    for (; last != residence.end() && last->from <= range.to; ++last) {
      range = {std::min(range.from, last->from), std::max(range.to, last->to)};
    }
    if (first == last) {
      residence.insert(first, range);
    } else {
      *first = range;
      residence.erase(first + 1, last);
    }
  }

  // --- Instructions ---

  // A value that outlives the instruction cannot leave its register halfway through.
  Position end_of_use(VReg vreg, uint32_t at) const {
    return std::min(intervals_.live_until(vreg, read_position(at)), read_position(at + 1));
  }

  void seat_operands(uint32_t at) {
    const Inst& inst = function_.insts[at];
    const Position read = read_position(at);
    if (const RegSet reserved = reserved_registers(inst) & allocatable_; reserved != 0) {
      // A fixed result takes its own room below.
      const RegSet results = fixed_registers(inst.defs());
      for (const RegClass kind : {RegClass::core, RegClass::floats}) {
        rooms_[static_cast<size_t>(kind)].take(read, std::popcount(reserved & set_of(kind)));
        rooms_[static_cast<size_t>(kind)].take(read + 1, std::popcount(reserved & ~results & set_of(kind)));
      }
    }
    for (const Operand& temp : inst.temps()) {
      for (const Position position : {read, read + 1}) room_for(temp.vreg).take(position, 1);
    }
    for (const Operand& def : inst.defs()) {
      if (def.policy != Policy::any) hold(def.vreg, {read + 1, read + 2});
      if (def.policy == Policy::reg && !can_replace_an_input(at, def)) room_for(def.vreg).take(read, 1);
    }
    for (const Operand& use : inst.uses()) {
      if (!use.is_allocated()) continue;
      if (use.policy == Policy::reg) hold(use.vreg, {read, end_of_use(use.vreg, at)});
      if (use.policy != Policy::fixed) {
        add_demand({use.vreg, at, end_of_use(use.vreg, at)}, use.policy == Policy::reg ? 1 : 0.5F);
      } else if (!function_.vregs[use.vreg].is_rematerialized()) {
        add_demand({use.vreg, at, read}, 0.5F);
      }
    }
  }

  bool can_replace_an_input(uint32_t at, const Operand& def) const {
    const Inst& inst = function_.insts[at];
    return shares_with_all(inst, def) || std::ranges::any_of(inst.inputs(), [&](const Operand& input) {
             return input.is_allocated() && inst.may_share(def, input.vreg) &&
                    !intervals_.is_live(input.vreg, write_position(at));
           });
  }

  // --- Demands ---

  // Of its last use before the instruction `at`, else of its definition. Being a phi's input does not count as a use.
  Position previous_touch(VReg vreg, uint32_t at) const {
    const std::span<const UsePoint> uses = intervals_.uses_before(vreg, at);
    const uint32_t first = block_at(read_position(at) - 1).first;
    for (auto use = uses.rbegin(); use != uses.rend(); ++use) {
      if (use->inst < first || function_.insts[use->inst].op != MachineOp::Jump) return read_position(use->inst);
    }
    return intervals_.definition(vreg) != kNoIndex ? write_position(intervals_.definition(vreg)) : 0;
  }

  static Demand at_exit(VReg vreg, const MachineBlock& block) { return {vreg, block.end, end_of(block)}; }

  void add_demand(Demand demand, float worth) {
    const MachineBlock& block = block_at(demand.end - 1);
    const Position from = previous_touch(demand.vreg, demand.at);
    // The definition has just put it in a register, which the use keeps.
    if (from + 1 == read_position(demand.at) && from > entry_position(block) && is_held(demand.vreg, demand.end - 1))
      return;
    Position length = demand.end - from;
    if (block.loop != kNoIndex) {
      const LiveRange loop = span_of(function_.loops[block.loop]);
      // The first use in a loop keeps the register all the way round from the last.
      if (from < loop.from) {
        length = demand.end - loop.from + loop.to - std::max(previous_touch(demand.vreg, loop.to / 2), demand.end);
      }
      // An invariant costs no store in the loop.
      if (intervals_.definition(demand.vreg) < loop.from / 2) worth /= 2;
    }
    if (function_.vregs[demand.vreg].is_rematerialized()) worth /= 4;
    demand.priority = worth * block.frequency / static_cast<float>(length + 1);
    demands_.push(demand);
  }

  // The way to a demand from the previous use in its block, or else from the block's start. Empty if it is barred.
  std::optional<LiveRange> approach(const Demand& demand) {
    const MachineBlock& block = block_at(demand.end - 1);
    const LiveRange way{std::max(previous_touch(demand.vreg, demand.at), start_of(block)), demand.end};
    const bool is_in_callers_frame = way.from == entry_position(block) &&
                                     function_.vregs[demand.vreg].origin == VirtualRegister::Origin::stack_argument;
    if (is_in_callers_frame || intervals_.live_until(demand.vreg, way.from) < way.to || !can_hold(demand.vreg, way))
      return std::nullopt;
    return way;
  }

  // Carries the value to the demand along every path that has room, if loading it at the end of each other path is
  // rarer than loading it at the demand.
  void reach_back(const Demand& demand) {
    const std::optional<LiveRange> last_way = approach(demand);
    if (!last_way) return;
    const MachineBlock& home = block_at(demand.end - 1);
    ++reach_count_;
    ways_.assign(1, *last_way);
    postponed_.clear();
    float loads = 0;
    for (size_t i = 0; i < ways_.size(); ++i) {
      const Position from = ways_[i].from;
      const MachineBlock& block = block_at(from);
      if (from > entry_position(block) || is_held(demand.vreg, from)) continue;
      loads +=
          from == start_of(block) ? reach_predecessors(demand.vreg, block, home) : reach_inputs(demand.vreg, block);
      if (loads >= home.frequency) return;
    }
    for (const LiveRange way : ways_) hold(demand.vreg, way);
    for (const Demand& further : postponed_) add_demand(further, 1);
  }

  // Returns the frequency of the loads that the block's edges would need.
  float reach_predecessors(VReg vreg, const MachineBlock& block, const MachineBlock& home) {
    float loads = 0;
    for (const uint32_t index : block.predecessors) {
      const MachineBlock& before = function_.blocks[index];
      if (reached_in_[index] == reach_count_ || is_held(vreg, exit_position(before))) continue;
      // Rare paths compete for registers at their own frequency.
      const bool enters_loop = before.loop != block.loop && before.first < block.first;
      const bool is_rare = before.cold != home.cold || (enters_loop && 2 * before.frequency < home.frequency);
      const std::optional<LiveRange> way = approach(at_exit(vreg, before));
      if (!way || (is_rare && before.frequency < home.frequency)) loads += std::min(before.frequency, block.frequency);
      if (!way) continue;
      reached_in_[index] = reach_count_;
      if (is_rare || ways_.size() >= kLongestReach) {
        postponed_.push_back(at_exit(vreg, before));
      } else {
        ways_.push_back(*way);
      }
    }
    return loads;
  }

  // The same for a phi. An input that is in memory would cost half as much if the phi were too.
  float reach_inputs(VReg phi, const MachineBlock& block) {
    float loads = 0;
    for (size_t edge = 0; edge < block.predecessors.size(); ++edge) {
      const MachineBlock& before = function_.blocks[block.predecessors[edge]];
      const Demand input = at_exit(phis_[phi]->inputs[edge], before);
      if (function_.vregs[input.vreg].is_rematerialized()) continue;
      if (approach(input)) {
        postponed_.push_back(input);
      } else {
        loads += before.frequency / 2;
      }
    }
    return loads;
  }

  // --- Room that is left ---

  // The most frequent definitions first.
  std::vector<VReg> values_that_need_a_store() const {
    const auto same = [](LiveRange a, LiveRange b) { return a.from == b.from && a.to == b.to; };
    std::vector<VReg> values;
    for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
      const bool is_computed = function_.vregs[vreg].origin == VirtualRegister::Origin::computed;
      if (is_computed && !std::ranges::equal(residences_[vreg], intervals_.ranges(vreg), same)) values.push_back(vreg);
    }
    std::ranges::stable_sort(values, {}, [&](VReg vreg) {
      const uint32_t definition = intervals_.definition(vreg);
      return std::pair(-block_at(read_position(definition)).frequency, definition);
    });
    return values;
  }

  // Whether the value can enter the block in a register without a load on a frequent edge.
  bool arrives_in_register(VReg vreg, uint32_t index, const Phi* phi) {
    const MachineBlock& block = function_.blocks[index];
    for (size_t edge = 0; edge < block.predecessors.size(); ++edge) {
      const VReg input = phi != nullptr ? phi->inputs[edge] : vreg;
      if (block.predecessors[edge] >= index || function_.vregs[input].is_rematerialized()) continue;
      if (!is_held(input, exit_position(function_.blocks[block.predecessors[edge]]))) return false;
    }
    const MachineLoop* loop = loop_headed_by(index);
    return loop == nullptr || can_hold(vreg, span_of(*loop));
  }

  void linger_in(VReg vreg, uint32_t index) {
    const MachineBlock& block = function_.blocks[index];
    const auto stay_from = [&](Position from) {
      const LiveRange rest{from, std::min(intervals_.live_until(vreg, from), end_of(block))};
      if (rest.from < rest.to && can_hold(vreg, rest)) hold(vreg, rest);
    };
    const bool is_home = intervals_.block_of(intervals_.definition(vreg)) == index;
    if (!is_home || phis_[vreg] != nullptr) {
      const Position start = is_home ? entry_position(block) : start_of(block);
      if (!is_held(vreg, start) && arrives_in_register(vreg, index, is_home ? phis_[vreg] : nullptr)) stay_from(start);
    }
    const auto next = first_ending_after(vreg, exit_position(block));
    if (next != residences_[vreg].begin() && next[-1].to > start_of(block)) stay_from(next[-1].to);
  }

  // Goes forward from wherever the value has a register.
  void linger(VReg vreg) {
    std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> blocks;
    blocks.push(intervals_.block_of(intervals_.definition(vreg)));
    for (const LiveRange held : residences_[vreg]) {
      const uint32_t last = intervals_.block_of((held.to - 1) / 2);
      for (uint32_t index = intervals_.block_of(held.from / 2); index <= last; ++index) blocks.push(index);
    }
    while (!blocks.empty()) {
      const uint32_t index = blocks.top();
      while (!blocks.empty() && blocks.top() == index) blocks.pop();
      linger_in(vreg, index);
      if (!is_held(vreg, exit_position(function_.blocks[index]))) continue;
      for (const uint32_t next : function_.blocks[index].successors) {
        if (next > index) blocks.push(next);
      }
    }
  }

  const MachineFunction& function_;
  const LiveIntervals& intervals_;
  const RegSet allocatable_;
  std::array<Room, 2> rooms_;
  std::vector<Residence> residences_;
  std::vector<const Phi*> phis_;  // By result.
  std::priority_queue<Demand> demands_;

  // While one demand reaches back.
  uint32_t reach_count_ = 0;
  std::vector<uint32_t> reached_in_;  // For each block, the latest reach that got to its end.
  std::vector<LiveRange> ways_;
  std::vector<Demand> postponed_;
};

}  // namespace

std::vector<Residence> plan_residences(const MachineFunction& function, const LiveIntervals& intervals,
                                       RegSet allocatable) {
  return Planner(function, intervals, allocatable).run();
}

}  // namespace hexart::compiler
