// Escape analysis and scalar replacement, one allocation at a time. An object that is only read, written, locked and
// compared becomes the SSA values of its fields, and frame states describe it as a virtual object. An object that is
// stored in such a one is then mentioned only by virtual objects, and gets its turn.
#include <algorithm>
#include <vector>

#include "compiler/ir/oracle.h"
#include "compiler/passes/edits.h"
#include "compiler/passes/memory.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

constexpr int64_t kMaxArrayLength = 32;
constexpr size_t kMaxFields = 32;

class Replacer {
 public:
  explicit Replacer(Graph& graph) : graph_(graph), states_(graph) {}

  bool try_to_replace(Node* allocation) {
    allocation_ = allocation;
    users_.clear();
    refinements_.clear();
    fields_.clear();
    doomed_.clear();
    description_ = nullptr;
    if (!is_candidate() || !collect_users()) return false;
    states_.find_users(allocation, users_);
    for (const Node* refinement : refinements_) states_.find_users(refinement, users_);
    find_region();
    if (!count_locks()) return false;
    for (Block* block : region_) replace_in(block);
    for (const Block* block : region_) fill_phis(block);
    for (Node* refinement : refinements_) drop_refinement(graph_, refinement);
    for (Node* node : doomed_) graph_.remove(node);
    graph_.remove(allocation);
    remove_trivial_phis(graph_, new_phis_);
    return true;
  }

 private:
  struct BlockState {
    std::vector<Node*> phis;  // One for each field, if the block is a merge.
    std::vector<Node*> values;
    int locks_on_entry = -1;
  };

  bool is_candidate() const {
    if (!allocation_->input(0)->is_constant()) return false;
    if (allocation_->is(Op::NewInstance)) return graph_.oracle().is_removable(klass());
    return allocation_->input(1)->is_constant() && length() >= 0 && length() <= kMaxArrayLength;
  }

  Meta klass() const { return allocation_->input(0)->meta_value(); }
  int64_t length() const { return allocation_->is(Op::NewArray) ? allocation_->input(1)->imm() : -1; }
  bool is_the_object(Node* value) const { return value->unrefined() == allocation_; }

  // Returns false if the object escapes.
  bool collect_users() {
    for (size_t next = 0; next <= refinements_.size(); ++next) {
      const Node* name = next == 0 ? allocation_ : refinements_[next - 1];
      for (const Use* use : name->uses()) {
        Node* user = use->user();
        if (is_state_node(user)) continue;
        if (user->refined_value() == use->value()) {
          // A refinement that does not fit the object is in dead code, whose accesses need not fit it either.
          const Meta claimed = user->fact().klass;
          if (claimed != 0 && !graph_.oracle().is_subtype(klass(), claimed)) return false;
          if (std::find(refinements_.begin(), refinements_.end(), user) == refinements_.end())
            refinements_.push_back(user);
        } else if (is_harmless(*use)) {
          users_.push_back(user);
        } else {
          return false;
        }
      }
    }
    return true;
  }

  bool is_harmless(const Use& use) {
    const Node* user = use.user();
    // Simplification folds these, unless it has not run.
    if (user->is(Op::LoadClass) || user->is(Op::InstanceOf)) return false;
    return looks_without_keeping(use) && (!is_access(user->op()) || add_field(user));
  }

  size_t field_index(const Node* access) const {
    const auto matches = [&](VirtualField field) { return field.offset == access->offset(); };
    return std::find_if(fields_.begin(), fields_.end(), matches) - fields_.begin();
  }

  bool add_field(const Node* access) {
    const Type type = access->is(Op::Load) ? access->type() : access->stored_value()->type();
    const size_t index = field_index(access);
    if (index == fields_.size()) fields_.push_back({access->offset(), access->memory()});
    return index < kMaxFields && type == value_type(fields_[index].memory) &&
           byte_size(access->memory()) == byte_size(fields_[index].memory);
  }

  void find_region() {
    is_user_.clear();
    for (const Node* user : users_) is_user_.set(user->id(), true);
    find_live_blocks(allocation_->block(), users_, slot_of_, region_);
    block_states_.assign(region_.size(), {});
  }

  BlockState& state_of(const Block* block) { return block_states_[slot_of_.get(block->id()) - 1]; }

  ListRange<Node> nodes_in(const Block* block) const {
    return ListRange<Node>(block == allocation_->block() ? allocation_->next() : block->first());
  }

  int lock_change(const Node* node) const {
    if (!node->is(Op::MonitorEnter) && !node->is(Op::MonitorExit)) return 0;
    return !is_the_object(node->input(0)) ? 0 : node->is(Op::MonitorEnter) ? 1 : -1;
  }

  // Returns false unless the number of locks held is the same on all paths.
  bool count_locks() {
    const bool is_locked =
        std::any_of(users_.begin(), users_.end(), [&](Node* user) { return lock_change(user) != 0; });
    if (!is_locked) return true;
    for (const Block* block : region_) {
      int locks = std::max(state_of(block).locks_on_entry, 0);
      for (const Node* node : nodes_in(block)) {
        locks += lock_change(node);
        if (locks < 0 || locks > UINT8_MAX) return false;
      }
      for (uint32_t i = 0; i < block->successor_count(); ++i) {
        const Block* next = block->successor(i);
        if (slot_of_.get(next->id()) == 0 || next == allocation_->block()) continue;
        const int held = i == 1 ? locks - lock_change(block->last()) : locks;
        const int before = std::exchange(state_of(next).locks_on_entry, held);
        if (before >= 0 && before != held) return false;
      }
    }
    return true;
  }

  void enter(Block* block) {
    BlockState& state = state_of(block);
    if (block != allocation_->block() && block->predecessor_count() == 1) {
      state.values = state_of(block->predecessor(0)).values;
      return;
    }
    for (const VirtualField& field : fields_) {
      const Type type = value_type(field.memory);
      state.values.push_back(block == allocation_->block() ? graph_.constant(type, 0)
                                                           : merged_value(block, state.values.size()));
    }
  }

  Node* merged_value(Block* block, size_t field) {
    const auto value_from = [&](const Block* from) {
      return from->order() < block->order() ? state_of(from).values[field] : nullptr;
    };
    Node* first = value_from(block->predecessor(0));
    const std::span<const Edge> edges = block->predecessors();
    const bool same = first != nullptr &&
                      std::all_of(edges.begin(), edges.end(), [&](Block* from) { return value_from(from) == first; });
    Node* phi = same ? nullptr : new_phis_.emplace_back(graph_.new_phi(block, value_type(fields_[field].memory)));
    state_of(block).phis.push_back(phi);
    return same ? first : phi;
  }

  void fill_phis(const Block* block) {
    const std::vector<Node*>& phis = state_of(block).phis;
    for (size_t field = 0; field < phis.size(); ++field) {
      if (phis[field] == nullptr) continue;
      for (const Block* from : block->predecessors()) graph_.append_input(phis[field], state_of(from).values[field]);
    }
  }

  void replace_in(Block* block) {
    enter(block);
    std::vector<Node*>& values = state_of(block).values;
    int locks = std::max(state_of(block).locks_on_entry, 0);
    for (Node* node : nodes_in(block)) {
      if (!is_user_.get(node->id())) continue;
      if (node->is(Op::Load)) {
        Node* value = values[field_index(node)];
        graph_.replace(node,
                       byte_size(node->memory()) < 4 ? Rewriter(graph_, node).narrow(node->memory(), value) : value);
      } else if (node->is(Op::Store)) {
        values[field_index(node)] = node->stored_value();
        graph_.remove(node);
      } else if (node->is(Op::Compare)) {
        const bool equal = is_the_object(node->input(0)) && is_the_object(node->input(1));
        graph_.replace(node, graph_.i32(equal == (node->cond() == Cond::eq) ? 1 : 0));
      } else if (lock_change(node) != 0 || node->is(Op::Fence) || node->is(Op::KeepAlive)) {
        locks += lock_change(node);
        doomed_.push_back(node);
      } else if (node->is(Op::Pi)) {
        if (node->input_count() == 2) node->remove_last_input();
      } else {
        describe_in_state(node, values, locks);
      }
    }
  }

  void describe_in_state(Node* user, const std::vector<Node*>& values, int locks) {
    if (description_ == nullptr || values != described_values_ ||
        locks != static_cast<int>(description_->lock_depth())) {
      std::vector<Node*> inputs;
      std::vector<VirtualField> fields;
      for (size_t i = 0; i < values.size(); ++i) {
        if (values[i]->is_constant(0)) continue;
        inputs.push_back(values[i]);
        fields.push_back(fields_[i]);
      }
      description_ = graph_.new_node(Op::VirtualObject, Type::Ref, inputs, {.imm = length(), .meta = klass()});
      description_->set_kind(locks);
      graph_.set_fields(description_, fields);
      described_values_ = values;
      states_.forget();
    }
    user->set_state(
        states_.rewrite(user->state(), [&](Node* value) { return is_the_object(value) ? description_ : value; }));
  }

  Graph& graph_;
  StateEditor states_;
  Node* allocation_ = nullptr;
  std::vector<Node*> users_;
  std::vector<Node*> refinements_;
  std::vector<VirtualField> fields_;
  std::vector<Block*> region_;
  std::vector<BlockState> block_states_;
  IdMap<uint32_t> slot_of_;  // One more than the block's place in region_.
  IdMap<bool> is_user_;
  std::vector<Node*> new_phis_;
  std::vector<Node*> doomed_;  // Their removal may change edges, so it waits for the end.
  Node* description_ = nullptr;
  std::vector<Node*> described_values_;
};

}  // namespace

bool replace_allocation(Graph& graph, Node* allocation) { return Replacer(graph).try_to_replace(allocation); }

void replace_allocations(Graph& graph) {
  constexpr int kMaxRounds = 4;
  Replacer replacer(graph);
  for (int round = 0; round < kMaxRounds; ++round) {
    std::vector<Node*> allocations;
    for (const Block* block : graph.blocks()) {
      for (Node* node : block->nodes()) {
        if (is_allocation(node)) allocations.push_back(node);
      }
    }
    // A holder is usually made after what it holds.
    bool changed = false;
    for (size_t i = allocations.size(); i-- > 0;) {
      graph.blocks();  // Drops the landing pads that an earlier replacement cut off.
      changed |= allocations[i]->block() != nullptr && replacer.try_to_replace(allocations[i]);
    }
    if (!changed) return;
    simplify(graph);
    eliminate_dead_code(graph);
  }
}

}  // namespace hexart::compiler
