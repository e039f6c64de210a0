#include "compiler/portable/frame_plan.h"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>

#include "compiler/codegen/frame_states.h"

namespace hexart::compiler::portable {
namespace {

// An exit is hardly ever taken, but its stores take room, and keep their values in registers on the way to it.
constexpr float kWeightOfExit = 1.0F / 16;

// Which references are live where.
class Liveness {
 public:
  using Set = boost::dynamic_bitset<>;

  explicit Liveness(Graph& graph) : numbers_(graph.node_count()) {
    const std::span<Block* const> blocks = graph.blocks();
    for (const Block* block : blocks) {
      for (Node* phi : block->phis()) number(phi);
      for (Node* node : block->nodes()) number(node);
    }
    at_start_.assign(graph.block_count(), Set(references_.size()));
    for (bool changed = true; changed;) {
      changed = false;
      for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
        Set live = walk_back(*block, [](Node*, const Set&) {});
        changed |= live != at_start_[(*block)->id()];
        at_start_[(*block)->id()] = std::move(live);
      }
    }
  }

  // Shows `visit` each node with what lives across it, and gives what is live before the phis.
  template <typename Visit>
  Set walk_back(const Block* block, Visit visit) const {
    Set live(references_.size());
    const auto set = [&](const Node* value, bool is_live) {
      if (is_tracked(value)) live[numbers_[value->id()]] = is_live;
    };
    for (const Edge& edge : block->successors()) {
      live |= at_start_[edge->id()];
      for (const Node* phi : edge->phis()) set(phi->input(edge.index), true);
    }
    for (Node* node = block->last(); node != nullptr; node = node->previous()) {
      set(node, false);
      visit(node, live);
      for (const Node* input : node->inputs()) set(input, true);
      for_each_state_value(node->state(), [&](Node* value) { set(value, true); });
    }
    for (const Node* phi : block->phis()) set(phi, false);
    return live;
  }

  void append(const Set& set, std::vector<Node*>& out) const {
    for (size_t i = set.find_first(); i != Set::npos; i = set.find_next(i)) out.push_back(references_[i]);
  }

 private:
  static bool is_tracked(const Node* node) { return node->type() == Type::Ref && !node->is_floating(); }

  void number(Node* node) {
    if (!is_tracked(node)) return;
    numbers_[node->id()] = references_.size();
    references_.push_back(node);
  }

  std::vector<Node*> references_;
  std::vector<uint32_t> numbers_;
  std::vector<Set> at_start_;
};

}  // namespace

FramePlan::FramePlan(Graph& graph)
    : graph_(graph),
      makes_calls_(!graph.collect(Op::Call).empty()),
      saved_(graph.node_count()),
      values_(graph.node_count()) {
  find_saved_values();
  assign_slots();
}

bool FramePlan::is_safepoint(const Node* node) const {
  if (node->is(Op::StackCheck)) return makes_calls_ || node->has_exception_edge();
  return node->is(Op::Call) || node->is(Op::CallRuntime) || node->is(Op::Poll) || node->is(Op::Throw) || !resumes(node);
}

void FramePlan::find_saved_values() {
  const Liveness liveness(graph_);
  std::vector<Node*> needed;
  for (const Block* block : graph_.blocks()) {
    liveness.walk_back(block, [&](Node* node, const Liveness::Set& live) {
      if (!is_safepoint(node)) return;
      needed.clear();
      if (resumes(node)) liveness.append(live, needed);
      for (const Node* reference : needed) values_[reference->id()].is_reloaded = true;
      for_each_state_value(node->state(), [&](Node* value) {
        needed.push_back(value);
        if (node->is(Op::Call)) values_[value->id()].is_reloaded = true;
      });
      std::ranges::sort(needed, {}, &Node::id);
      needed.erase(std::unique(needed.begin(), needed.end()), needed.end());

      const bool is_exit = node->is(Op::Guard) || node->is(Op::Poll) || node->is(Op::StackCheck);
      for (Node* value : needed) {
        values_[value->id()].stores += block->frequency() * (is_exit ? kWeightOfExit : 1);
        saved_[node->id()].push_back({value, 0});
      }
      safepoints_.push_back(node);
    });
  }
}

// The shared slots come first, since most instructions name them, and x86 encodes small offsets in one byte.
void FramePlan::assign_slots() {
  const auto deserves_home = [&](const Node* value) {
    return values_[value->id()].stores >= value->block()->frequency();
  };
  for (const Node* safepoint : safepoints_) {
    uint32_t end = 0;
    for (SavedValue& saved : saved_[safepoint->id()]) {
      if (!deserves_home(saved.value)) saved.offset = take_slot(end, saved.value->type());
    }
    size_ = std::max(size_, end);
  }
  for (const Node* safepoint : safepoints_) {
    for (SavedValue& saved : saved_[safepoint->id()]) {
      if (!deserves_home(saved.value)) continue;
      std::optional<uint32_t>& home = values_[saved.value->id()].home;
      if (!home) home = add_slot(saved.value->type());
      saved.offset = *home;
    }
  }
}

// A reference takes a whole word, so that LLVM can forward it as a pointer. The collector sees only its low half.
uint32_t FramePlan::take_slot(uint32_t& end, Type type) const {
  const uint32_t size = byte_size(type == Type::Ref ? graph_.word_type() : type);
  const uint32_t offset = (end + size - 1) / size * size;
  end = offset + size;
  return offset;
}

}  // namespace hexart::compiler::portable
