// Partial escape analysis, as a rewriting after which plain scalar replacement succeeds. Where an object escapes, it is
// copied to a new one, which serves from there on. A phi that joins new objects becomes one more new object, whose
// fields come from phis. This pays if the copies are made less often than the objects were.
#include <algorithm>
#include <vector>

#include "compiler/ir/loops.h"
#include "compiler/ir/oracle.h"
#include "compiler/passes/edits.h"
#include "compiler/passes/memory.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

constexpr size_t kMaxMembers = 12;
constexpr size_t kMaxFields = 12;
constexpr size_t kMaxCopies = 4;
constexpr float kMaxShareCopied = 0.7F;
// Blocks that all attempts on a graph may look at.
constexpr int kBudget = 20000;

template <typename T>
bool contains(const std::vector<T>& list, const auto& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

// A phi uses its input at the end of the predecessor.
Node* place_of(const Use& use) {
  Node* user = use.user();
  return user->is(Op::Phi) ? user->block()->predecessor(use.index())->last() : user;
}

// The nearest state before `position` from which the interpreter could start again; or null. What lies between them may
// only have filled objects that were allocated there too.
Node* find_restart(const Node* position) {
  constexpr int kMaxSteps = 200;
  std::vector<const Node*> written;
  const Block* block = position->block();
  Node* node = position->previous();
  for (int steps = 0; steps < kMaxSteps; ++steps, node = node->previous()) {
    if (node == nullptr) {
      if (block->predecessor_count() != 1) return nullptr;
      node = (block = block->predecessor(0))->last();
    }
    const bool has_no_effect = node->is(Op::Guard) || node->is(Op::Poll) || node->is(Op::StackCheck) ||
                               is_allocation(node) || node->is(Op::Box);
    if (has_no_effect) {
      std::erase(written, node);
      if (written.empty() && node->state() != nullptr) return node->state();
    } else if (node->is(Op::Store) && is_allocation(node->base()->unrefined())) {
      written.push_back(node->base()->unrefined());
    } else if (node->has_effect(kRequired) && !node->is(Op::Fence) && !node->is(Op::Jump) && !node->is(Op::Branch) &&
               !node->is(Op::Switch)) {
      return nullptr;
    }
  }
  return nullptr;
}

// Most do, and this finds them cheaply.
bool escapes_at_once(const Node* allocation) {
  for (const Use* use : allocation->uses()) {
    const Node* user = use->user();
    const bool passes_it_on = user->is(Op::Phi) || user->is(Op::Guard);
    if (user->block() == allocation->block() && !passes_it_on && !looks_without_keeping(*use)) return true;
  }
  return false;
}

// An allocation, or a phi of such.
struct Member {
  struct Copy {
    Node* position;
    Node* state;
    Node* object = nullptr;
  };

  Node* object;
  std::vector<Node*> refinements = {};
  std::vector<Copy> copies = {};
  std::vector<Block*> merges = {};  // Where copies meet.
};

class Sinker {
 public:
  explicit Sinker(Graph& graph) : graph_(graph), states_(graph) {}

  bool try_to_sink(Node* allocation) {
    if (budget_ <= 0 || !is_candidate(allocation)) return false;
    klass_ = allocation->input(0);
    if (!(collect_web(allocation) && members_.size() > 1 && plan())) {
      members_.assign(1, {allocation});
      if (!plan()) return false;
    }
    for (const Member& member : members_) drop_refinements(member);
    for (Member& member : members_) make_copies(member);
    // Only now, since the state of one member's copy may mention another member.
    for (const Member& member : members_) rename(member);
    dissolve_phis();
    for (const Member& member : members_) {
      const bool is_gone = replace_allocation(graph_, member.object);
      HEXART_CHECK(is_gone);
    }
    return true;
  }

 private:
  bool is_candidate(const Node* node) const {
    return node->is(Op::NewInstance) && node->input(0)->is_constant() && !node->has_exception_edge() &&
           !node->block()->is_cold() && graph_.oracle().is_removable(node->input(0)->meta_value());
  }

  bool is_member(const Node* node) const {
    return std::any_of(members_.begin(), members_.end(), [&](const Member& member) { return member.object == node; });
  }

  // The phis that have nothing but new objects of the class for inputs, and those objects.
  bool collect_web(Node* allocation) {
    members_.assign(1, {allocation});
    const auto may_join = [&](Node* input) {
      input = input->unrefined();
      return input->is(Op::Phi) || (is_candidate(input) && input->input(0) == klass_);
    };
    const auto add = [&](Node* node) {
      if (!is_member(node)) members_.push_back({node});
      return members_.size() <= kMaxMembers;
    };
    for (size_t i = 0; i < members_.size(); ++i) {
      std::vector<Node*> names = {members_[i].object};
      for (Node* input : names[0]->is(Op::Phi) ? names[0]->inputs() : std::span<const Use>()) {
        if (!may_join(input) || !add(input->unrefined())) return false;
      }
      for (size_t next = 0; next < names.size(); ++next) {
        for (const Use* use : names[next]->uses()) {
          Node* user = use->user();
          if (user->refined_value() == names[next]) names.push_back(user);
          const bool joins = user->is(Op::Phi) && std::all_of(user->inputs().begin(), user->inputs().end(), may_join);
          if (joins && !add(user)) return false;
        }
      }
    }
    return true;
  }

  bool plan() {
    fields_.clear();
    size_t copies = 0;
    float saved = 0;
    float spent = 0;
    for (Member& member : members_) {
      if (!plan_copies(member)) return false;
      if (!member.object->is(Op::Phi)) saved += member.object->block()->frequency();
      for (const Member::Copy& copy : member.copies) spent += copy.position->block()->frequency();
      copies += member.copies.size();
    }
    return (copies != 0 || members_.size() > 1) && copies <= kMaxCopies && spent <= kMaxShareCopied * saved;
  }

  bool add_field(const Node* access) {
    const auto is_same = [&](const Access& field) { return field.offset == access->offset(); };
    const auto known = std::find_if(fields_.begin(), fields_.end(), is_same);
    if (known != fields_.end()) return known->memory == access->memory();
    fields_.push_back({access->memory(), access->offset(), access->alias()});
    return fields_.size() <= kMaxFields;
  }

  struct Uses {
    std::vector<Node*> all;  // These and the next are the nodes at which it is used.
    std::vector<Node*> escapes;
    std::vector<const Use*> joins;  // By phis of the web.
  };

  bool sort_uses(Member& member, Uses& uses) {
    for (size_t next = 0; next <= member.refinements.size(); ++next) {
      const Node* name = next == 0 ? member.object : member.refinements[next - 1];
      states_.find_users(name, uses.all);
      for (const Use* use : name->uses()) {
        Node* user = use->user();
        if (is_state_node(user)) continue;
        uses.all.push_back(place_of(*use));
        if (user->is(Op::MonitorEnter) || user->is(Op::MonitorExit)) return false;
        if (user->refined_value() == name) {
          // A refinement that does not fit the object is in dead code, whose accesses need not fit it either.
          const Meta claimed = user->fact().klass;
          if (claimed != 0 && !graph_.oracle().is_subtype(klass_->meta_value(), claimed)) return false;
          if (!contains(member.refinements, user)) member.refinements.push_back(user);
        } else if (user->is(Op::Phi) && is_member(user)) {
          uses.joins.push_back(use);
        } else if (!looks_without_keeping(*use) || user->is(Op::LoadClass) || user->is(Op::InstanceOf)) {
          uses.escapes.push_back(place_of(*use));
        } else if (is_access(user->op()) && !add_field(user)) {
          return false;
        }
      }
    }
    return true;
  }

  bool plan_copies(Member& member) {
    Uses uses;
    if (!sort_uses(member, uses)) return false;
    Block* home = member.object->block();
    find_live_blocks(home, uses.all, places_, region_);
    budget_ -= static_cast<int>(region_.size());
    const auto is_live_in = [&](const Block* block) { return block != home && places_.get(block->id()) != 0; };

    // The blocks that a copy enters.
    IdMap<bool>& has_copy = marks_;
    has_copy.clear();
    std::vector<const Block*> escaped;
    for (const Node* escape : uses.escapes) escaped.push_back(escape->block());
    for (size_t next = 0; next < escaped.size(); ++next) {
      for (const Block* successor : escaped[next]->successors()) {
        if (!is_live_in(successor) || has_copy.get(successor->id())) continue;
        has_copy.set(successor->id(), true);
        escaped.push_back(successor);
      }
    }
    std::sort(escaped.begin(), escaped.end());
    const auto leaves_copy = [&](const Block* block) {
      return std::binary_search(escaped.begin(), escaped.end(), block);
    };

    // An object that goes on as a phi must do so under no other name.
    for (const Use* join : uses.joins) {
      const auto shares_edge = [&](const Use* other) { return other != join && place_of(*other) == place_of(*join); };
      if (is_live_in(join->user()->block()) || leaves_copy(place_of(*join)->block()) ||
          std::any_of(uses.joins.begin(), uses.joins.end(), shares_edge)) {
        return false;
      }
    }

    const auto copy_before = [&](Node* position) {
      member.copies.push_back({position, find_restart(position)});
      return member.copies.back().state != nullptr && member.copies.size() <= kMaxCopies;
    };
    for (Block* block : region_) {
      if (has_copy.get(block->id())) {
        if (block->predecessor_count() > 1) member.merges.push_back(block);
        for (const Block* from : block->predecessors()) {
          if (!leaves_copy(from) && !copy_before(from->last())) return false;
        }
      } else if (leaves_copy(block)) {
        Node* first = block->first();
        while (!contains(uses.escapes, first)) first = first->next();
        if (!copy_before(first)) return false;
      }
    }
    return true;
  }

  void drop_refinements(const Member& member) {
    for (Node* refinement : member.refinements) drop_refinement(graph_, refinement);
    for (const Use* use : member.object->uses()) {
      if (use->user()->is(Op::Pi)) use->user()->remove_last_input();  // It depended on one of them.
    }
  }

  Node* new_object(Builder& b, FunctionRef<Node*(const Access&)> value_of) {
    std::vector<Node*> values;
    for (const Access& field : fields_) values.push_back(value_of(field));
    Node* object = b.emit(Op::NewInstance, {klass_}, {.flags = kDispensable});
    for (size_t i = 0; i < fields_.size(); ++i) b.store(fields_[i], object, nullptr, values[i]);
    b.fence(FenceKind::store_store, object);
    return object;
  }

  void make_copies(Member& member) {
    for (Member::Copy& copy : member.copies) {
      Builder b = Builder::before(graph_, copy.position);
      copy.object = new_object(b, [&](const Access& field) { return b.load(field, member.object); });
      copy.object->set_state(copy.state);
    }
  }

  // Gives each use that a copy reaches to that copy, with phis where several meet.
  void rename(const Member& member) {
    if (member.copies.empty()) return;
    Node* original = member.object;
    std::vector<Node*> users;
    std::vector<Use*> by_phis;
    states_.find_users(original, users);
    for (Use* use : original->uses()) {
      if (use->user()->is(Op::Phi)) by_phis.push_back(use);
      if (!is_state_node(use->user())) users.push_back(place_of(*use));
    }
    find_live_blocks(original->block(), users, places_, region_);
    marks_.clear();
    for (const Node* user : users) marks_.set(user->id(), true);

    std::vector<Node*> names;  // At the end of each block.
    const auto name_after = [&](const Block* block) { return names[places_.get(block->id()) - 1]; };
    std::vector<Node*> phis;
    for (Block* block : region_) {
      Node* name = original;
      if (contains(member.merges, block)) name = phis.emplace_back(graph_.new_phi(block, Type::Ref));
      if (block != original->block() && block->predecessor_count() == 1) name = name_after(block->predecessor(0));
      names.push_back(rename_in(block, member, name));
    }
    for (Use* use : by_phis) use->set(name_after(place_of(*use)->block()));
    for (Node* phi : phis) {
      for (const Block* from : phi->block()->predecessors()) graph_.append_input(phi, name_after(from));
    }
    remove_trivial_phis(graph_, phis);
  }

  // Takes the member's name at the start of the block, and returns that at its end.
  Node* rename_in(const Block* block, const Member& member, Node* name) {
    const auto renamed = [&](Node* value) { return value == member.object ? name : value; };
    states_.forget();
    for (Node* node : block->nodes()) {
      if (name != member.object && marks_.get(node->id())) {
        for (uint32_t i = 0; i < node->input_count(); ++i) node->set_input(i, renamed(node->input(i)));
        node->set_state(states_.rewrite(node->state(), renamed));
      }
      for (const Member::Copy& copy : member.copies) {
        if (copy.position == node->next()) name = copy.object;
      }
    }
    return name;
  }

  // The new objects have no state, which they do not need since they are replaced at once.
  void dissolve_phis() {
    for (Member& member : members_) {
      Node* phi = member.object;
      if (!phi->is(Op::Phi)) continue;
      Builder b = Builder::before(graph_, phi->block()->first());
      member.object = new_object(b, [&](const Access& field) {
        std::vector<Node*> values;
        for (const Use& input : phi->inputs())
          values.push_back(Builder::before(graph_, place_of(input)).load(field, input));
        return graph_.new_phi(phi->block(), value_type(field.memory), values);
      });
      graph_.replace(phi, member.object);
    }
  }

  Graph& graph_;
  StateEditor states_;
  int budget_ = kBudget;
  Node* klass_ = nullptr;
  std::vector<Member> members_;
  std::vector<Access> fields_;
  IdMap<uint32_t> places_;
  IdMap<bool> marks_;
  std::vector<Block*> region_;  // Where the member at hand is live.
};

}  // namespace

void sink_allocations(Graph& graph) {
  // An object that another holds gets its chance once the holder is gone.
  constexpr int kMaxRounds = 3;
  Sinker sinker(graph);
  for (int round = 0; round < kMaxRounds; ++round) {
    std::vector<Node*> allocations = graph.collect(Op::NewInstance);
    std::erase_if(allocations, escapes_at_once);
    if (allocations.empty()) return;
    graph.split_critical_edges();
    compute_frequencies(graph);
    bool changed = false;
    for (auto node = allocations.rbegin(); node != allocations.rend(); ++node) {
      changed |= (*node)->block() != nullptr && sinker.try_to_sink(*node);
    }
    if (!changed) return;
    simplify(graph);
    eliminate_dead_code(graph);
    split_merges(graph);
    replace_allocations(graph);
  }
}

}  // namespace hexart::compiler
