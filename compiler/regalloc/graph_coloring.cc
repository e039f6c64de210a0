// Graph colouring after Chaitin and Briggs, with optimistic coalescing.
//
// The nodes are pieces of the values' residences, cut at the borders of loops. Copies are coalesced, the most frequent
// first, wherever the two sides do not interfere. The graph is then simplified, and coloured in the reverse order. A
// node that finds no colour is split, where that leaves each part a register, and all is done again; after a few
// rounds it is spilled instead.
#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "compiler/regalloc/assignment.h"
#include "compiler/regalloc/interference.h"
#include "compiler/regalloc/residence.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

constexpr int kSplittingRounds = 4;

// One attempt at colouring. A node is a set of coalesced pieces, and is named by one of them.
class Coloring {
 public:
  Coloring(const MachineFunction& function, const LiveIntervals& intervals, std::span<const Piece> pieces,
           RegSet allocatable)
      : pieces_(pieces), graph_(function, pieces, allocatable), nodes_(pieces.size()), node_of_(pieces.size()) {
    std::iota(node_of_.begin(), node_of_.end(), 0);
    for (uint32_t piece = 0; piece < pieces.size(); ++piece) {
      nodes_[piece] = {.members = {piece},
                       .allowed = graph_.allowed[piece],
                       .promising = graph_.allowed[piece] & pieces[piece].promising,
                       .cost = graph_.spill_costs[piece],
                       .is_cold = function.blocks[intervals.block_of(pieces[piece].range.from / 2)].cold};
    }
    coalesce();
    connect_nodes();
    select(simplify());
  }

  // `kNoReg` where the attempt failed.
  Reg color_of(uint32_t piece) const { return nodes_[node_of_[piece]].color; }

  // The colours that the piece could have, if it were a node of its own.
  RegSet free_colors(uint32_t piece) const {
    RegSet free = graph_.allowed[piece];
    for (const uint32_t neighbor : graph_.neighbors[piece]) free &= ~set_of(color_of(neighbor));
    return free;
  }

 private:
  struct Node {
    boost::container::small_vector<uint32_t, 2> members;  // None once it is part of another.
    RegSet allowed = 0;
    RegSet promising = 0;
    float cost = 0;
    bool is_cold = false;
    Reg color = kNoReg;
    Reg wish = kNoReg;  // The colour that would save it the most frequent move known so far.
    float wish_frequency = 0;
  };

  // A move between a node and another, or else a fixed register.
  struct Affinity {
    uint32_t node;
    Reg reg;
    float frequency;
  };

  // --- Coalescing ---

  bool interfere(uint32_t small, uint32_t large) const {
    return std::ranges::any_of(nodes_[small].members, [&](uint32_t piece) {
      return std::ranges::any_of(graph_.neighbors[piece], [&](uint32_t other) { return node_of_[other] == large; });
    });
  }

  // Cold code stays apart, so that what it clobbers does not constrain hot code.
  void coalesce() {
    std::ranges::stable_sort(graph_.copies, std::greater(), &InterferenceGraph::Copy::frequency);
    for (const InterferenceGraph::Copy& copy : graph_.copies) {
      uint32_t small = node_of_[copy.from];
      uint32_t large = node_of_[copy.to];
      if (nodes_[small].members.size() > nodes_[large].members.size()) std::swap(small, large);
      Node& part = nodes_[small];
      Node& whole = nodes_[large];
      if (small == large || pieces_[small].is_pinned || pieces_[large].is_pinned || part.is_cold != whole.is_cold ||
          (part.promising & whole.promising) == 0 || interfere(small, large)) {
        continue;
      }
      for (const uint32_t piece : part.members) node_of_[piece] = large;
      whole.members.insert(whole.members.end(), part.members.begin(), part.members.end());
      whole.allowed &= part.allowed;
      whole.promising &= part.promising;
      whole.cost += part.cost;
      part.members.clear();
    }
  }

  void connect_nodes() {
    std::vector<uint32_t> seen_from;
    neighbors_ = Table<uint32_t>(nodes_.size(), [&](auto add) {
      seen_from.assign(nodes_.size(), kNoIndex);
      for (uint32_t node = 0; node < nodes_.size(); ++node) {
        for (const uint32_t piece : nodes_[node].members) {
          for (const uint32_t other : graph_.neighbors[piece]) {
            if (std::exchange(seen_from[node_of_[other]], node) != node) add(node, node_of_[other]);
          }
        }
      }
    });
    affinities_ = Table<Affinity>(nodes_.size(), [&](auto add) {
      for (const auto& [from, to, frequency] : graph_.copies) {
        if (node_of_[from] == node_of_[to]) continue;
        add(node_of_[from], Affinity{node_of_[to], kNoReg, frequency});
        add(node_of_[to], Affinity{node_of_[from], kNoReg, frequency});
      }
      for (const auto& [piece, reg, frequency] : graph_.hints) add(node_of_[piece], Affinity{kNoIndex, reg, frequency});
    });
    for (const auto& [piece, reg, frequency] : graph_.hints) suggest(nodes_[node_of_[piece]], reg, frequency);
  }

  // --- Colouring ---

  // The nodes in the order in which they are best spilled. Pinned ones come last, so that they are coloured first, and
  // of those the ones with the least choice.
  std::vector<uint32_t> spill_candidates() const {
    std::vector<std::tuple<bool, float, uint32_t>> keyed;
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].members.empty()) continue;
      const bool is_pinned = pieces_[node].is_pinned;
      keyed.emplace_back(is_pinned,
                         is_pinned ? -static_cast<float>(std::popcount(nodes_[node].allowed))
                                   : nodes_[node].cost / static_cast<float>(neighbors_[node].size() + 1),
                         node);
    }
    std::ranges::sort(keyed);
    std::vector<uint32_t> candidates(keyed.size());
    std::ranges::transform(keyed, candidates.begin(), [](const auto& key) { return std::get<uint32_t>(key); });
    return candidates;
  }

  // Removes nodes that have fewer neighbours than colours, and when there is none the cheapest, in the hope that its
  // neighbours will share colours. Returns the order of removal.
  std::vector<uint32_t> simplify() const {
    const std::vector<uint32_t> candidates = spill_candidates();
    std::vector<int32_t> excess(nodes_.size());  // Negative once the node is in `order`.
    std::vector<uint32_t> order;
    order.reserve(candidates.size());
    for (const uint32_t node : candidates) {
      excess[node] = static_cast<int32_t>(neighbors_[node].size()) - std::popcount(nodes_[node].allowed);
      if (excess[node] < 0) order.push_back(node);
    }
    auto cheapest = candidates.begin();
    for (size_t removed = 0; removed < candidates.size(); ++removed) {
      if (removed == order.size()) {
        while (excess[*cheapest] < 0) ++cheapest;
        excess[*cheapest] = -1;
        order.push_back(*cheapest);
      }
      for (const uint32_t neighbor : neighbors_[order[removed]]) {
        if (excess[neighbor]-- == 0) order.push_back(neighbor);
      }
    }
    return order;
  }

  // No hot node interferes with a cold one, so the cold ones can wait and follow the others' choices.
  void select(const std::vector<uint32_t>& order) {
    for (const bool cold : {false, true}) {
      for (auto node = order.rbegin(); node != order.rend(); ++node) {
        if (nodes_[*node].is_cold == cold) color(*node);
      }
    }
  }

  static void suggest(Node& node, Reg reg, float frequency) {
    if (frequency <= node.wish_frequency || !contains(node.allowed, reg)) return;
    node.wish = reg;
    node.wish_frequency = frequency;
  }

  // Takes the colour that saves the most moves, less a part of those that it denies to neighbours.
  void color(uint32_t index) {
    Node& node = nodes_[index];
    std::array<float, kRegCount> savings{};
    RegSet free = node.allowed;
    for (const uint32_t neighbor : neighbors_[index]) {
      const Node& other = nodes_[neighbor];
      free &= ~set_of(other.color);
      if (other.color == kNoReg && other.wish != kNoReg) savings[other.wish] -= other.wish_frequency / 2;
    }
    if (free == 0) return;
    for (const Affinity& affinity : affinities_[index]) {
      const Reg reg = affinity.node == kNoIndex ? affinity.reg : nodes_[affinity.node].color;
      if (reg != kNoReg) savings[reg] += affinity.frequency;
    }
    if ((free & node.promising) != 0) free &= node.promising;
    node.color = first_of(free);
    for (const Reg reg : RegsIn{free}) {
      if (savings[reg] > savings[node.color]) node.color = reg;
    }
    for (const Affinity& affinity : affinities_[index]) {
      if (affinity.node != kNoIndex) suggest(nodes_[affinity.node], node.color, affinity.frequency);
    }
  }

  const std::span<const Piece> pieces_;
  InterferenceGraph graph_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> node_of_;
  Table<uint32_t> neighbors_;
  Table<Affinity> affinities_;
};

class GraphAllocator {
 public:
  GraphAllocator(const MachineFunction& function, const LiveIntervals& intervals, RegSet allocatable)
      : function_(function), intervals_(intervals), allocatable_(allocatable) {}

  Assignment run() {
    cut_residences();
    for (int round = 0;; ++round) {
      std::ranges::stable_sort(pieces_, {}, [](const Piece& piece) { return piece.range.from; });
      const Coloring coloring(function_, intervals_, pieces_, allocatable_);
      uint32_t colored = 0;
      while (colored < pieces_.size() && coloring.color_of(colored) != kNoReg) ++colored;
      if (colored == pieces_.size()) return assignment_from(coloring);
      split_failures(coloring, round < kSplittingRounds);
    }
  }

 private:
  // The register in which the value is born, if it has no choice.
  Reg fixed_result(VReg vreg) const {
    if (intervals_.definition(vreg) == kNoIndex) return kNoReg;
    for (const Operand& def : function_.insts[intervals_.definition(vreg)].defs()) {
      if (def.vreg == vreg && def.policy == Policy::fixed) return def.location.reg();
    }
    return kNoReg;
  }

  void cut_residences() {
    std::vector<Position> borders;
    for (size_t index = 1; index < function_.blocks.size(); ++index) {
      const MachineBlock& block = function_.blocks[index];
      const MachineBlock& before = function_.blocks[index - 1];
      if (block.loop != before.loop || block.cold != before.cold) borders.push_back(read_position(block.first));
    }
    const std::vector<Residence> residences = plan_residences(function_, intervals_, allocatable_);
    for (VReg vreg = 0; vreg < residences.size(); ++vreg) {
      for (LiveRange range : residences[vreg]) {
        if (range.from % 2 != 0 && fixed_result(vreg) != kNoReg) ++range.from;
        for (auto border = std::ranges::upper_bound(borders, range.from); border != borders.end() && *border < range.to;
             range.from = *border++) {
          pieces_.push_back({vreg, {range.from, *border}});
        }
        if (range.from < range.to) pieces_.push_back({vreg, range});
      }
    }
    for (uint32_t at = 0; at < function_.insts.size(); ++at) {
      for (const Operand& temp : function_.insts[at].temps()) {
        pieces_.push_back({temp.vreg, {read_position(at), read_position(at + 1)}, true});
      }
    }
  }

  void split_failures(const Coloring& coloring, bool may_split) {
    taken_.assign(2 * function_.insts.size(), 0);
    for (uint32_t index = 0; index < pieces_.size(); ++index) {
      const LiveRange range = pieces_[index].range;
      for (Position at = range.from; at < range.to; ++at) taken_[at] |= set_of(coloring.color_of(index));
    }
    std::vector<Piece> next;
    for (uint32_t index = 0; index < pieces_.size(); ++index) {
      Piece& piece = pieces_[index];
      if (coloring.color_of(index) != kNoReg) {
        next.push_back(piece);
        continue;
      }
      HEXART_CHECK(!piece.is_pinned);
      piece.promising = coloring.free_colors(index);
      if (may_split && piece.promising != 0) {
        next.push_back(piece);
      } else {
        split(piece, may_split ? allocatable_ & set_of(class_of(function_.vregs[piece.vreg].type)) : 0, next);
      }
    }
    pieces_ = std::move(next);
  }

  // Cuts the piece into the longest parts for which one of `registers` is free. Where none is, it keeps only what an
  // instruction cannot do without.
  void split(const Piece& piece, RegSet registers, std::vector<Piece>& parts) const {
    bool is_open = false;
    for (Position from = piece.range.from; from < piece.range.to; from = (from | 1) + 1) {
      const LiveRange step{from, std::min((from | 1) + 1, piece.range.to)};
      const Inst& inst = function_.insts[from / 2];
      const RegSet free = registers & registers_during(inst, piece.vreg) & ~(taken_[from] | taken_[step.to - 1]);
      if (is_open && (parts.back().promising & free) != 0) {
        parts.back().promising &= free;
        parts.back().range.to = step.to;
        continue;
      }
      is_open = free != 0;
      if (is_open) {
        parts.push_back({piece.vreg, step, false, free});
      } else if (std::ranges::any_of(all_operands(inst), [&](const Operand& operand) {
                   return operand.vreg == piece.vreg && operand.policy == Policy::reg;
                 })) {
        parts.push_back({piece.vreg, step, true});
      }
    }
  }

  Assignment assignment_from(const Coloring& coloring) const {
    Assignment result;
    result.segments.resize(function_.vregs.size());
    for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
      const Position birth = write_position(intervals_.definition(vreg));
      if (const Reg reg = fixed_result(vreg); reg != kNoReg) result.add(vreg, {birth, birth + 1, reg});
    }
    for (uint32_t index = 0; index < pieces_.size(); ++index) {
      const Piece& piece = pieces_[index];
      result.add(piece.vreg, {piece.range.from, piece.range.to, coloring.color_of(index)});
    }
    return result;
  }

  const MachineFunction& function_;
  const LiveIntervals& intervals_;
  const RegSet allocatable_;
  std::vector<Piece> pieces_;
  std::vector<RegSet> taken_;  // At each position, by the pieces that the last round coloured.
};

}  // namespace

Assignment color_graph(const MachineFunction& function, const LiveIntervals& intervals, RegSet allocatable) {
  return GraphAllocator(function, intervals, allocatable).run();
}

}  // namespace hexart::compiler
