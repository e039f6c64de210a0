// Replaces each computation with an equal one that dominates it, and each load with the value that is known to be
// there.
#include <algorithm>
#include <bit>
#include <vector>

#include "compiler/ir/dominators.h"
#include "compiler/passes/memory.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

// Refinements do not matter here: the dominating node has made all the checks that it needs.
class ValueTable {
 public:
  explicit ValueTable(Graph& graph) : dominators_(graph.dominators()), slots_(std::bit_ceil(graph.node_count() + 8)) {}

  // Blocks must come in the dominator tree's preorder: an entry that fails to dominate once never does again.
  Node* find_or_add(Node* node) {
    for (uint32_t index = hash(node), probes = 0; probes < kMaxProbes; ++index, ++probes) {
      Node*& slot = slots_[index & (slots_.size() - 1)];
      if (slot != nullptr && !are_equal(slot, node)) continue;
      if (slot == nullptr || !dominators_.dominates(slot->block(), node->block())) slot = node;
      return slot;
    }
    return node;
  }

 private:
  static constexpr uint32_t kMaxProbes = 32;

  static uint32_t hash(const Node* node) {
    uint32_t hash = static_cast<uint32_t>(node->op()) + static_cast<uint32_t>(node->imm()) * 61;
    for (Node* input : node->inputs()) {
      const uint32_t mixed = input->unrefined()->id() * 0x9e3779b1;
      hash += mixed ^ (mixed >> 15);  // A sum, so that the order of commutative inputs does not matter.
    }
    return hash;
  }

  static bool are_equal(const Node* a, const Node* b) {
    if (a->op() != b->op() || a->type() != b->type() || a->input_count() != b->input_count()) return false;
    if (a->attributes() != b->attributes()) return false;
    if (a->is(Op::Phi)) {
      return a->block() == b->block() && std::equal(a->inputs().begin(), a->inputs().end(), b->inputs().begin(),
                                                    [](Node* x, Node* y) { return x == y; });
    }
    const auto same = [](Node* x, Node* y) { return x->unrefined() == y->unrefined(); };
    if (std::equal(a->inputs().begin(), a->inputs().end(), b->inputs().begin(), same)) return true;
    return a->has_effect(kCommutative) && same(a->input(0), b->input(1)) && same(a->input(1), b->input(0));
  }

  const DominatorTree& dominators_;
  std::vector<Node*> slots_;
};

struct KnownValue {
  Location location;
  Node* value;  // Only its low bits count, if the location is narrow.
};

// A loop header's phi that waits for its value from the latch.
struct Carried {
  Node* phi;
  Node* load;  // In no block. It says where the value lies.
};

class ValueNumbering {
 public:
  ValueNumbering(Graph& graph, bool carries)
      : graph_(graph),
        carries_(carries),
        values_(graph),
        loops_(graph.loops()),
        loop_writes_(WriteSet::of_loops(loops_)),
        at_exit_(graph.block_count()) {}

  void run() {
    for (Block* block : graph_.dominators().preorder()) {
      for (Node* phi : block->phis()) number(phi);
      enter(block);
      for (Node* node : block->nodes()) visit(node);
      at_exit_[block->id()] = {static_cast<uint32_t>(saved_.size()), static_cast<uint32_t>(known_.size())};
      saved_.insert(saved_.end(), known_.begin(), known_.end());
    }
    for (const Carried& carried : carried_) {
      carried.phi->set_input(1, value_after(carried.phi->block()->predecessor(1), carried.load));
      graph_.remove(carried.load);
    }
  }

 private:
  // Bounds the cost of each access and merge. The oldest values are forgotten first.
  static constexpr size_t kMaxKnownValues = 32;

  std::span<const KnownValue> known_after(const Block* block) const {
    return std::span(saved_).subspan(at_exit_[block->id()].first, at_exit_[block->id()].second);
  }

  static const KnownValue* find(std::span<const KnownValue> known, const Location& location) {
    const auto found =
        std::find_if(known.begin(), known.end(), [&](const KnownValue& k) { return k.location == location; });
    return found != known.end() ? &*found : nullptr;
  }

  void enter(Block* block) {
    known_.clear();
    if (loops_.is_header(block)) return enter_loop(*loops_.loop_of(block));
    if (block->predecessor_count() == 0) return;
    for (const KnownValue& first : known_after(block->predecessor(0))) {
      if (block->predecessor_count() == 1) {
        known_.push_back(first);
      } else {
        merge(block, first);
      }
    }
  }

  void enter_loop(const Loop& loop) {
    if (loop.irreducible || loop.header->predecessor_count() != loop.latches.size() + 1) return;
    for (const KnownValue& known : known_after(graph_.dominators().parent(loop.header))) {
      if (!loop_writes_[loop.index].may_change(known.location.alias)) known_.push_back(known);
    }
    if (carries_ && loop.innermost && !loop_writes_[loop.index].may_change(kAliasAny)) add_phis(loop);
  }

  // A location that the loop reads and writes, always by the same name, gets a phi. Its stores stay.
  void add_phis(const Loop& loop) {
    constexpr size_t kMaxStores = 16;
    constexpr size_t kMaxCarried = 4;
    std::vector<const Node*> loads;
    std::vector<Location> stores;
    const auto is_invariant = [&](const Node* input) { return loops_.is_invariant(loop, input); };
    for (const Block* block : loop.blocks) {
      for (const Node* node : block->nodes()) {
        if (node->is(Op::ArrayCopy) || stores.size() > kMaxStores) return;
        if (node->is(Op::Store) && node->alias() != kAliasVm) stores.push_back(Location::of(node));
        if (!node->is(Op::Load) || node->effects() != kReads || is_vector(node->type()) || block->is_cold()) continue;
        if (std::all_of(node->inputs().begin(), node->inputs().end(), is_invariant)) loads.push_back(node);
      }
    }
    const size_t limit = carried_.size() + kMaxCarried;
    for (const Node* load : loads) {
      const Location location = Location::of(load);
      const auto interferes = [&](const Location& store) { return store != location && store.may_overlap(location); };
      if (carried_.size() == limit || find(known_, location) != nullptr) continue;
      if (std::count(stores.begin(), stores.end(), location) == 0 ||
          std::any_of(stores.begin(), stores.end(), interferes))
        continue;
      Node* first = value_after(loop.preheader, load);
      Node* phi = graph_.new_phi(loop.header, load->type(), {first, first});
      phi->set_fact({.klass = load->fact().klass});
      carried_.push_back({phi, graph_.clone(load)});
      remember(location, phi);
    }
  }

  // What the load would give at the end of a block that has been visited.
  Node* value_after(Block* block, const Node* load) {
    const KnownValue* known = find(known_after(block), Location::of(load));
    if (known != nullptr && known->value->type() == load->type()) return known->value;
    Node* copy = graph_.clone(load);
    block->insert_before(block->last(), copy);
    return copy;
  }

  void merge(Block* block, const KnownValue& first) {
    inputs_.clear();
    for (const Block* from : block->predecessors()) {
      const KnownValue* known = find(known_after(from), first.location);
      if (known == nullptr || known->value->type() != first.value->type()) return;
      inputs_.push_back(known->value);
    }
    const bool same = std::all_of(inputs_.begin(), inputs_.end(), [&](Node* value) { return value == first.value; });
    known_.push_back({first.location, same ? first.value : graph_.new_phi(block, first.value->type(), inputs_)});
  }

  void number(Node* node) {
    if (Node* earlier = values_.find_or_add(node); earlier != node) graph_.replace(node, earlier);
  }

  void remember(const Location& location, Node* value) {
    if (known_.size() == kMaxKnownValues) known_.erase(known_.begin());
    known_.push_back({location, value});
  }

  void visit(Node* node) {
    const Effects effects = node->effects();
    if (node->is(Op::Load) && (effects & kPinned) == 0) return visit_load(node);
    if (node->is(Op::Pi)) return;
    if ((effects & kPinned) == 0) return number(node);
    if ((effects & kClobbersBit) != 0 || (node->is(Op::ArrayCopy) && node->alias() == kAliasAny)) {
      known_.clear();
    } else if (node->is(Op::Store)) {
      if (node->alias() != kAliasVm) visit_store(node);
    } else if ((effects & kWritesBit) != 0) {
      std::erase_if(known_, [&](const KnownValue& known) { return known.location.alias == node->alias(); });
    }
  }

  void visit_load(Node* load) {
    const Location location = Location::of(load);
    if (const KnownValue* known = find(known_, location); known != nullptr && known->value->type() == load->type()) {
      const bool is_narrow = location.size < 4;
      return graph_.replace(load,
                            is_narrow ? Rewriter(graph_, load).narrow(load->memory(), known->value) : known->value);
    }
    if (load->has(kImmutable)) return number(load);
    remember(location, load);
  }

  void visit_store(Node* store) {
    const Location location = Location::of(store);
    std::erase_if(known_, [&](const KnownValue& known) { return known.location.may_overlap(location); });
    if (!store->has(kOpaque)) remember(location, store->stored_value());
  }

  Graph& graph_;
  bool carries_;
  ValueTable values_;
  const LoopForest& loops_;
  std::vector<WriteSet> loop_writes_;
  std::vector<KnownValue> known_;
  std::vector<KnownValue> saved_;
  std::vector<std::pair<uint32_t, uint32_t>> at_exit_;  // For each block, its start and size in saved_.
  std::vector<Node*> inputs_;
  std::vector<Carried> carried_;
};

}  // namespace

void number_values(Graph& graph) { ValueNumbering(graph, false).run(); }

void carry_values(Graph& graph) {
  normalize_loops(graph);
  ValueNumbering(graph, true).run();
}

}  // namespace hexart::compiler
