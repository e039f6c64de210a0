#include "compiler/codegen/block_order.h"

#include <algorithm>

#include "compiler/ir/dominators.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/loops.h"

namespace hexart::compiler {
namespace {

// A block is cold if it runs on less than this share of its loop's iterations, or of the method's calls.
constexpr float kColdShare = 1e-3F;
// Frequencies get divided by each other.
constexpr float kMinFrequency = 1e-9F;
constexpr float kMaxFrequency = 1e20F;

class BlockOrder {
 public:
  BlockOrder(Graph& graph, MachineFunction& function)
      : graph_(graph),
        loops_(graph.loops()),
        function_(function),
        cold_(graph.block_count()),
        index_of_(graph.block_count(), kNoIndex) {}

  std::vector<Block*> run() {
    for (Block* block : graph_.blocks()) cold_[block->id()] = block != graph_.entry() && is_cold(block);
    function_.blocks.reserve(graph_.blocks().size());
    for (const bool cold : {false, true}) append_level(graph_.blocks(), nullptr, kNoIndex, cold);
    connect();
    return std::move(order_);
  }

 private:
  // What only cold blocks lead to must be cold, or it would precede its dominator.
  bool is_cold(const Block* block) const {
    const auto is_hot_source = [&](const Block* before) {
      return before->order() < block->order() && !cold_[before->id()];
    };
    const auto sources = block->predecessors();
    if (block->is_cold() || std::none_of(sources.begin(), sources.end(), is_hot_source)) return true;
    const Loop* loop = loops_.loop_of(block);
    return block->frequency() < kColdShare * (loop != nullptr ? loop->header->frequency() : 1);
  }

  // Appends the hot or the cold blocks of one loop, keeping those of each inner loop together.
  void append_level(std::span<Block* const> blocks, const Loop* level, uint32_t machine_loop, bool cold) {
    for (Block* block : blocks) {
      const Loop* loop = loops_.loop_of(block);
      if (loop == level) {
        if (cold_[block->id()] == cold) append(block, machine_loop);
      } else if (loop->header == block && loop->parent == level) {
        append_loop(*loop, machine_loop, cold);
      }
    }
  }

  void append_loop(const Loop& loop, uint32_t parent, bool cold) {
    if (cold_[loop.header->id()] != cold) return append_level(loop.blocks.view(), &loop, parent, cold);
    const auto index = static_cast<uint32_t>(function_.loops.size());
    function_.loops.push_back({static_cast<uint32_t>(order_.size()), 0, parent});
    append_level(loop.blocks.view(), &loop, index, cold);
    function_.loops[index].end = order_.size();
  }

  void append(Block* block, uint32_t loop) {
    index_of_[block->id()] = order_.size();
    order_.push_back(block);
    MachineBlock& added = function_.blocks.emplace_back();
    added.loop = loop;
    added.frequency = std::clamp(block->frequency(), kMinFrequency, kMaxFrequency);
    added.cold = cold_[block->id()];
  }

  void connect() {
    const DominatorTree& dominators = graph_.dominators();
    for (uint32_t index = 0; index < order_.size(); ++index) {
      const Block* source = order_[index];
      MachineBlock& block = function_.blocks[index];
      if (const Block* parent = dominators.parent(source)) block.dominator = index_of_[parent->id()];
      for (const Block* before : source->predecessors()) block.predecessors.push_back(index_of_[before->id()]);
      for (const Block* after : source->successors()) block.successors.push_back(index_of_[after->id()]);
      if (source->successor_count() > 0) block.phi_input = source->successors()[0].index;
      // A slow path's estimate may be generous, but it must not sway decisions about hot code.
      if (block.cold && !function_.blocks[block.dominator].cold) {
        block.frequency = std::min(block.frequency, kColdShare * function_.blocks[block.dominator].frequency);
      }
    }
  }

  Graph& graph_;
  const LoopForest& loops_;
  MachineFunction& function_;
  std::vector<bool> cold_;
  std::vector<uint32_t> index_of_;
  std::vector<Block*> order_;
};

}  // namespace

std::vector<Block*> order_blocks(Graph& graph, MachineFunction& function) { return BlockOrder(graph, function).run(); }

}  // namespace hexart::compiler
