// A new object that meets another value in a phi cannot be replaced by its fields: a box that may come from a cache, a
// result that may be null, one iterator of two kinds. If nothing else lets it escape, its path gets a copy of all the
// code in which the phi is live.
#include <algorithm>

#include "compiler/ir/loops.h"
#include "compiler/passes/edits.h"
#include "compiler/passes/memory.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

constexpr int kMaxNodesPerCopy = 200;
constexpr int kMaxNodesPerGraph = 800;
constexpr int kMaxAttempts = 40;

class MergeSplitter {
 public:
  explicit MergeSplitter(Graph& graph) : graph_(graph), states_(graph), copier_(graph) {}

  // Later merges come first, so that a copy does not hold merges that are still to be split.
  bool run() {
    std::vector<Node*> phis = graph_.collect(Op::Phi);
    std::erase_if(phis,
                  [&](const Node* phi) { return phi->type() != Type::Ref || graph_.loops().is_header(phi->block()); });
    for (auto phi = phis.rbegin(); phi != phis.rend() && attempts_ < kMaxAttempts; ++phi) {
      for (uint32_t i = (*phi)->input_count(); i-- > 0 && (*phi)->input_count() > 1;) try_to_split(*phi, i);
    }
    return budget_ != kMaxNodesPerGraph;
  }

 private:
  // Adds to users_. Returns false if the object escapes by any use but `merge`.
  bool stays_local(const Node* name, const Node* merge) {
    states_.find_users(name, users_);
    for (const Use* use : name->uses()) {
      Node* user = use->user();
      if (is_state_node(user) || user == merge) continue;
      users_.push_back(user);
      if (user->refined_value() == name ? !stays_local(user, merge) : !looks_without_keeping(*use)) return false;
    }
    return true;
  }

  void try_to_split(Node* phi, uint32_t input) {
    Block* block = phi->block();
    const Node* object = phi->input(input)->unrefined();
    users_.clear();
    if (!object->is(Op::NewInstance) || block->predecessor(input)->is_cold() || !stays_local(object, phi)) return;
    users_.clear();
    if (!stays_local(phi, nullptr)) return;
    ++attempts_;
    graph_.blocks();
    find_live_blocks(block, users_, places_, region_);
    trim_last_blocks();
    const int size = code_size(region_);
    if (size > std::min(kMaxNodesPerCopy, budget_)) return;
    budget_ -= size + 1;

    std::vector<Node*> values;
    for (const Node* merged : block->phis()) values.push_back(merged->input(input));
    const Edge edge = block->predecessors()[input];
    copier_.start(region_);
    graph_.redirect_edge(edge.block, edge.index, copier_.copy(values));
    copier_.finish();
  }

  // What follows the last user in a block that leaves the region need not be copied.
  void trim_last_blocks() {
    is_user_.clear();
    for (const Node* user : users_) is_user_.set(user->id(), true);
    for (Block* block : region_) {
      const std::span<const Edge> edges = block->successors();
      if (std::any_of(edges.begin(), edges.end(), [&](Block* next) { return places_.get(next->id()) > 1; })) continue;
      Node* needed = block->last();
      while (needed != nullptr && !is_user_.get(needed->id())) needed = needed->previous();
      if (needed != nullptr && needed != block->last())
        Builder(graph_, block).jump(graph_.split_before(needed->next()));
    }
  }

  Graph& graph_;
  StateEditor states_;
  RegionCopier copier_;
  std::vector<Node*> users_;
  std::vector<Block*> region_;
  IdMap<uint32_t> places_;
  IdMap<bool> is_user_;
  int budget_ = kMaxNodesPerGraph;
  int attempts_ = 0;
};

}  // namespace

void split_merges(Graph& graph) {
  if (MergeSplitter(graph).run()) {
    simplify(graph);
    eliminate_dead_code(graph);
  }
}

}  // namespace hexart::compiler
