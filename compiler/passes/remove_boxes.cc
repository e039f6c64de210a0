// Keeps numbers unboxed. Reading a box that valueOf made gives the number, through phis too, and a box that only frame
// states mention is left to deoptimization. Escape analysis cannot do this, since valueOf may give a shared object.
#include <algorithm>
#include <vector>

#include "compiler/ir/oracle.h"
#include "compiler/passes/edits.h"
#include "compiler/passes/passes.h"

namespace hexart::compiler {
namespace {

constexpr size_t kMaxWebSize = 32;

// A Box, the phis that it flows into, and all else that flows into those.
class Web {
 public:
  Web(Graph& graph, Node* box) : graph_(graph), model_(box), members_{box} {}

  std::span<Node* const> members() const { return members_; }

  // False if a phi may hold something that is not known to be such a box.
  bool collect() {
    for (size_t i = 0; i < members_.size() && members_.size() <= kMaxWebSize; ++i) {
      Node* member = members_[i];
      for (const Use* use : member->uses()) {
        if (use->user()->is(Op::Phi)) add(use->user());
      }
      if (!member->is(Op::Phi)) continue;
      for (Node* input : member->inputs()) {
        if (input->is(Op::Phi) || (input->is(Op::Box) && input->alias() == model_->alias())) {
          add(input);
        } else if (constant_number(input) == nullptr) {
          return false;
        }
      }
    }
    return members_.size() <= kMaxWebSize;
  }

  void unbox() {
    for (Node* member : members_) {
      numbers_.push_back(member->is(Op::Box) ? member->input(0)
                                             : graph_.new_phi(member->block(), model_->input(0)->type()));
    }
    for (Node* member : members_) {
      if (!member->is(Op::Phi)) continue;
      for (Node* input : member->inputs()) graph_.append_input(number_in(member), number_in(input));
    }
    std::vector<Node*> loads;
    bool escapes = false;
    for (const Node* member : members_) {
      for (const Use* use : member->uses()) {
        Node* user = use->user();
        if (user->is(Op::Load) && user->alias() == model_->alias() && !user->has(kVolatile | kOpaque)) {
          loads.push_back(user);
        } else {
          escapes |= !user->is(Op::Phi) && !user->is_floating();
        }
      }
    }
    for (Node* load : loads) {
      Node* number = number_in(load->base());
      std::replace(numbers_.begin(), numbers_.end(), load, number);
      graph_.replace(load, number);
    }
    if (!escapes && !identity_can_show()) make_virtual();
  }

 private:
  void add(Node* node) {
    if (std::find(members_.begin(), members_.end(), node) == members_.end()) members_.push_back(node);
  }

  bool is_member(const Node* node) const { return std::find(members_.begin(), members_.end(), node) != members_.end(); }

  // Deoptimization makes a new box for each member. But a phi may be the same object as another member, or as a
  // constant, and the interpreter could then tell the difference.
  bool identity_can_show() const {
    if (members_.size() == 1) return false;
    for (const Node* member : members_) {
      for (const Node* input : member->inputs()) {
        if (member->is(Op::Phi) && !is_member(input)) return true;
      }
      for (const Use* use : member->uses()) {
        const Node* user = use->user();
        if (user->is(Op::VirtualObject) || (user->is(Op::FrameState) && may_alias_in(user, member))) return true;
      }
    }
    return false;
  }

  bool may_alias_in(const Node* state, const Node* member) const {
    for (; state != nullptr; state = state->state()) {
      for (const Node* other : state->inputs()) {
        if (other != member && is_member(other) && (member->is(Op::Phi) || other->is(Op::Phi))) return true;
      }
    }
    return false;
  }

  Node* constant_number(const Node* box) const {
    if (!box->is(Op::Object) || graph_.oracle().class_of(box->meta()) != model_->fact().klass) return nullptr;
    const std::optional<int64_t> bits =
        graph_.oracle().constant_load(box->meta(), true, {model_->memory(), kBoxValueOffset, model_->alias()});
    return bits ? graph_.constant(value_type(model_->memory()), *bits) : nullptr;
  }

  Node* number_in(const Node* box) const {
    const auto found = std::find(members_.begin(), members_.end(), box);
    return found != members_.end() ? numbers_[found - members_.begin()] : constant_number(box);
  }

  void make_virtual() {
    const VirtualField field{kBoxValueOffset, model_->memory()};
    const Attributes attributes{.imm = -1, .meta = model_->fact().klass, .flags = kBoxed};
    for (Node* member : members_) {
      while (member->is(Op::Phi) && member->input_count() != 0) member->remove_last_input();
    }
    for (size_t i = 0; i < members_.size(); ++i) {
      Node* description = graph_.new_node(Op::VirtualObject, Type::Ref, {numbers_[i]}, attributes);
      graph_.set_fields(description, {&field, 1});
      graph_.replace(members_[i], description);
    }
  }

  Graph& graph_;
  const Node* model_;
  std::vector<Node*> members_;
  std::vector<Node*> numbers_;  // One for each member.
};

}  // namespace

void remove_boxes(Graph& graph) {
  const std::vector<Node*> boxes = graph.collect(Op::Box);
  if (boxes.empty()) return;
  // A dead use would count as an escape.
  eliminate_dead_code(graph);
  IdMap<bool> seen;
  for (Node* box : boxes) {
    if (box->block() == nullptr || seen.get(box->id())) continue;
    Web web(graph, box);
    const bool is_closed = web.collect();
    for (const Node* member : web.members()) seen.set(member->id(), true);
    if (is_closed) web.unbox();
  }
}

}  // namespace hexart::compiler
