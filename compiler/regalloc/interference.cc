#include "compiler/regalloc/interference.h"

#include <algorithm>
#include <utility>

#include "compiler/regalloc/assignment.h"

namespace hexart::compiler {
namespace {

// Walks through the instructions with the set of pieces that are live.
class Sweep {
 public:
  Sweep(const MachineFunction& function, std::span<const Piece> pieces, InterferenceGraph& graph)
      : function_(function), pieces_(pieces), graph_(graph), latest_(function.vregs.size(), kNoIndex) {}

  void run() {
    for (const MachineBlock& block : function_.blocks) {
      frequency_ = block.frequency;
      for (uint32_t at = block.first; at < block.end; ++at) {
        visit(at);
        if (at == block.first) note_border(entries_);
      }
      note_border(exits_);
    }
    for (uint32_t block = 0; block < function_.blocks.size(); ++block) add_copies_on_edges_from(block);
    graph_.neighbors = Table<uint32_t>(pieces_.size(), [&](auto add) {
      for (const auto& [a, b] : edges_) {
        add(a, b);
        add(b, a);
      }
    });
  }

 private:
  // The pieces that are live at one end of each block.
  struct Borders {
    std::vector<uint32_t> pieces;
    std::vector<uint32_t> starts{0};

    std::span<const uint32_t> of(uint32_t block) const {
      return {pieces.data() + starts[block], pieces.data() + starts[block + 1]};
    }
  };

  void note_border(Borders& borders) const {
    borders.pieces.insert(borders.pieces.end(), live_.begin(), live_.end());
    borders.starts.push_back(borders.pieces.size());
  }

  // The value's piece at the position that the sweep has reached, or `kNoIndex`.
  uint32_t piece_of(VReg vreg, Position position) const {
    const uint32_t piece = latest_[vreg];
    return piece != kNoIndex && pieces_[piece].range.to > position ? piece : kNoIndex;
  }

  RegClass class_of_piece(uint32_t piece) const { return class_of(function_.vregs[pieces_[piece].vreg].type); }

  void add_edge(uint32_t a, uint32_t b) {
    if (class_of_piece(a) == class_of_piece(b)) edges_.emplace_back(a, b);
  }

  void advance(Position position, bool is_inside_block) {
    dead_.clear();
    std::erase_if(live_, [&](uint32_t piece) {
      if (pieces_[piece].range.to <= position) dead_.push_back(piece);
      return pieces_[piece].range.to <= position;
    });
    for (; next_ < pieces_.size() && pieces_[next_].range.from == position; ++next_) {
      const VReg vreg = pieces_[next_].vreg;
      if (const uint32_t before = piece_of(vreg, position - 1); before != kNoIndex && is_inside_block) {
        graph_.copies.push_back({before, next_, frequency_});
      }
      for (const uint32_t other : live_) add_edge(next_, other);
      live_.push_back(next_);
      latest_[vreg] = next_;
    }
  }

  void add_hint(const Operand& operand, Position position) {
    const uint32_t piece = operand.policy == Policy::fixed ? piece_of(operand.vreg, position) : kNoIndex;
    if (piece == kNoIndex) return;
    graph_.hints.push_back({piece, operand.location.reg(), frequency_});
    graph_.spill_costs[piece] += frequency_;
  }

  void visit(uint32_t at) {
    const Inst& inst = function_.insts[at];
    const Position read = read_position(at);
    for (const Operand& input : inst.inputs()) add_hint(input, read - 1);
    advance(read, inst.op != MachineOp::Begin);
    if (at > 0) {
      for (const Operand& def : function_.insts[at - 1].defs()) add_hint(def, read);
    }
    if (reserved_registers(inst) != 0 || inst.restriction != 0) {
      for (const uint32_t piece : live_) graph_.allowed[piece] &= registers_during(inst, pieces_[piece].vreg);
    }
    for (const Operand& use : inst.uses()) {
      const uint32_t piece = use.is_allocated() && use.policy != Policy::fixed ? piece_of(use.vreg, read) : kNoIndex;
      if (piece != kNoIndex) graph_.spill_costs[piece] += frequency_;
    }
    advance(read + 1, true);
    for (const Operand& def : inst.defs()) {
      if (def.policy == Policy::reg) add_result(inst, def);
    }
  }

  // A result also interferes with the values that die at its instruction, but for those that it may replace.
  void add_result(const Inst& inst, const Operand& def) {
    const uint32_t result = latest_[def.vreg];
    graph_.allowed[result] &= registers_during(inst, def.vreg);
    graph_.spill_costs[result] += frequency_;
    if (shares_with_all(inst, def) && inst.op != MachineOp::Copy) return;
    for (const uint32_t dead : dead_) {
      if (!inst.may_share(def, pieces_[dead].vreg)) {
        add_edge(result, dead);
      } else if (class_of_piece(dead) == class_of_piece(result)) {
        // Many such instructions have a form with three addresses too.
        graph_.copies.push_back({dead, result, frequency_ / 2});
      }
    }
  }

  void add_copies_on_edges_from(uint32_t index) {
    const MachineBlock& block = function_.blocks[index];
    for (const uint32_t piece : exits_.of(index)) latest_[pieces_[piece].vreg] = piece;
    for (const uint32_t next : block.successors) {
      const MachineBlock& successor = function_.blocks[next];
      for (const uint32_t arriving : entries_.of(next)) {
        VReg source = pieces_[arriving].vreg;
        if (pieces_[arriving].range.from == entry_position(successor)) {
          source = std::ranges::find(successor.phis, source, &Phi::result)->inputs[block.phi_input];
        }
        const uint32_t leaving = piece_of(source, exit_position(block));
        if (leaving == kNoIndex || leaving == arriving || pieces_[leaving].range.from > exit_position(block)) continue;
        graph_.copies.push_back({leaving, arriving, std::min(block.frequency, successor.frequency)});
      }
    }
  }

  const MachineFunction& function_;
  const std::span<const Piece> pieces_;
  InterferenceGraph& graph_;
  std::vector<std::pair<uint32_t, uint32_t>> edges_;
  Borders entries_;
  Borders exits_;

  float frequency_ = 0;
  uint32_t next_ = 0;             // The first piece that has not started.
  std::vector<uint32_t> latest_;  // Each value's.
  std::vector<uint32_t> live_;
  std::vector<uint32_t> dead_;  // Since the position before.
};

}  // namespace

InterferenceGraph::InterferenceGraph(const MachineFunction& function, std::span<const Piece> pieces, RegSet allocatable)
    : spill_costs(pieces.size()) {
  allowed.reserve(pieces.size());
  for (const Piece& piece : pieces) allowed.push_back(allocatable & set_of(class_of(function.vregs[piece.vreg].type)));
  Sweep(function, pieces, *this).run();
}

RegSet registers_during(const Inst& inst, VReg vreg) {
  RegSet taken = inst.clobbers | fixed_registers(inst.defs());
  for (const Operand& operand : all_operands(inst)) {
    if (operand.policy == Policy::fixed && operand.vreg != vreg) taken |= set_of(operand.location.reg());
    if (operand.is_restricted && operand.policy != Policy::fixed && operand.vreg == vreg)
      taken |= ~RegSet{inst.restriction};
  }
  return ~taken;
}

}  // namespace hexart::compiler
