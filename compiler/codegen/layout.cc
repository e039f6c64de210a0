// Blocks are joined into chains along their edges, heaviest first, as Pettis and Hansen do. That also rotates a loop
// whose test is at the top, since the jump back to the test weighs more than the test's edge into the body.
#include "compiler/codegen/layout.h"

#include <algorithm>
#include <numeric>

namespace hexart::compiler {
namespace {

// Falling through saves a jump altogether, whereas a conditional branch is only no longer taken.
constexpr float kJumpBonus = 1.25F;
// A loop is aligned if it runs this much more often than its padding.
constexpr float kPaddingCost = 4;

struct FlowEdge {
  uint32_t from;
  uint32_t to;
  float frequency;
  float gain;
};

// Every cycle has a block that a later one jumps to. Keeping those makes sure that a chain of skipped blocks ends.
bool only_jumps(const MachineFunction& function, const Allocation& allocation, uint32_t index) {
  const MachineBlock& block = function.blocks[index];
  return index != 0 && block.end - block.first == 2 && function.insts[block.end - 1].op == MachineOp::Jump &&
         allocation.first_move[block.first] == allocation.first_move[block.end] &&
         *std::max_element(block.predecessors.begin(), block.predecessors.end()) < index;
}

std::vector<uint32_t> find_destinations(const MachineFunction& function, const Allocation& allocation) {
  std::vector<uint32_t> destination(function.blocks.size());
  for (auto index = static_cast<uint32_t>(destination.size()); index-- > 0;) {
    destination[index] = index;
    if (!only_jumps(function, allocation, index)) continue;
    const uint32_t next = function.blocks[index].successors[0];
    destination[index] = next > index ? destination[next] : next;
  }
  return destination;
}

std::vector<FlowEdge> find_edges(const MachineFunction& function, const std::vector<uint32_t>& destination) {
  std::vector<FlowEdge> edges;
  for (uint32_t index = 0; index < destination.size(); ++index) {
    if (destination[index] != index) continue;
    const MachineBlock& block = function.blocks[index];
    const MachineOp last = function.insts[block.end - 1].op;
    const bool branches = last == MachineOp::Branch || last == MachineOp::Switch;
    for (const uint32_t next : block.successors) {
      const float frequency = branches ? function.blocks[next].frequency : block.frequency;
      edges.push_back({index, destination[next], frequency, frequency * (branches ? 1 : kJumpBonus)});
      if (!branches) break;  // A second successor is a landing pad.
    }
  }
  return edges;
}

class Chains {
 public:
  explicit Chains(size_t count) : next_(count, kNoIndex), previous_(count, kNoIndex), other_end_(count) {
    std::iota(other_end_.begin(), other_end_.end(), 0);
  }

  void try_to_join(uint32_t from, uint32_t to) {
    if (next_[from] != kNoIndex || previous_[to] != kNoIndex || other_end_[from] == to) return;
    const uint32_t head = other_end_[from];
    const uint32_t tail = other_end_[to];
    next_[from] = to;
    previous_[to] = from;
    other_end_[head] = tail;
    other_end_[tail] = head;
  }

  void append_chain_of(uint32_t block, std::vector<uint32_t>& order) const {
    while (previous_[block] != kNoIndex) block = previous_[block];
    for (; block != kNoIndex; block = next_[block]) order.push_back(block);
  }

 private:
  std::vector<uint32_t> next_;
  std::vector<uint32_t> previous_;
  std::vector<uint32_t> other_end_;  // Valid for the two ends of a chain.
};

}  // namespace

Layout lay_out_blocks(const MachineFunction& function, const Allocation& allocation) {
  const size_t count = function.blocks.size();
  Layout layout{{}, find_destinations(function, allocation), std::vector<uint32_t>(count, kNoIndex)};
  std::vector<FlowEdge> edges = find_edges(function, layout.destination);
  std::stable_sort(edges.begin(), edges.end(), [](const FlowEdge& a, const FlowEdge& b) { return a.gain > b.gain; });
  Chains chains(count);
  for (const FlowEdge& edge : edges) {
    if (function.blocks[edge.from].cold == function.blocks[edge.to].cold) chains.try_to_join(edge.from, edge.to);
  }

  std::vector<uint32_t> place(count, kNoIndex);
  for (uint32_t block = 0; block < count; ++block) {
    if (layout.destination[block] != block || place[block] != kNoIndex) continue;
    size_t placed = layout.order.size();
    chains.append_chain_of(block, layout.order);
    for (; placed < layout.order.size(); ++placed) place[layout.order[placed]] = placed;
  }

  // The edges are sorted, so the first one back to a block closes its most frequent cycle.
  std::vector<float> surplus(count);
  for (const FlowEdge& edge : edges) {
    if (place[edge.to] == place[edge.from] + 1) surplus[edge.to] -= kPaddingCost * edge.frequency;
    if (place[edge.to] > place[edge.from] || layout.loop_end[edge.to] != kNoIndex) continue;
    surplus[edge.to] += edge.frequency;
    layout.loop_end[edge.to] = edge.from;
  }
  for (const uint32_t block : layout.order) {
    if (surplus[block] < std::max(1.0F, function.blocks[block].frequency / 4)) layout.loop_end[block] = kNoIndex;
  }
  return layout;
}

}  // namespace hexart::compiler
