#include "compiler/ir/verifier.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "compiler/ir/dominators.h"
#include "compiler/ir/printer.h"

namespace hexart::compiler {
namespace {

class Verifier {
 public:
  explicit Verifier(Graph& graph) : graph_(graph), position_(graph.node_count()), checked_for_(graph.node_count()) {}

  Checked<> run() {
    if (graph_.entry()->predecessor_count() != 0) return Error{"the entry block has a predecessor"};
    for (const Block* block : graph_.blocks()) {
      HEXART_TRY(check_block(block));
      uint32_t next_position = 0;
      for (const Node* node : block->nodes()) position_[node->id()] = ++next_position;
    }
    for (const Block* block : graph_.blocks()) {
      for (const Node* phi : block->phis()) HEXART_TRY(check_node(block, phi));
      for (const Node* node : block->nodes()) HEXART_TRY(check_node(block, node));
    }
    return {};
  }

 private:
  Error fault(const Node* node, std::string_view what) const {
    return {fmt::format("{}: {}", what, to_text(graph_, node))};
  }

  Checked<> check_block(const Block* block) const {
    const Node* last = block->terminator();
    if (last == nullptr) return Error{fmt::format("b{} has no terminator", block->id())};
    if (!has_right_successor_count(last, block->successor_count())) return fault(last, "wrong number of successors");
    for (uint32_t i = 0; i < block->successor_count(); ++i) {
      const Edge& edge = block->successors()[i];
      if (edge.index >= edge->predecessor_count() || edge->predecessor(edge.index) != block ||
          edge->predecessors()[edge.index].index != i) {
        return fault(last, "the two ends of an edge disagree");
      }
      if (edge->is_landing_pad() != (last->has_exception_edge() && i == 1)) {
        return fault(last, "exception edges, and no others, must lead to a landing pad");
      }
      if (last->has_exception_edge() && (edge->predecessor_count() != 1 || edge->has_phis())) {
        return fault(last, "a throwing node's successor is a merge");
      }
    }
    return {};
  }

  static bool has_right_successor_count(const Node* last, uint32_t count) {
    if (last->is(Op::Jump)) return count == 1;
    if (last->is(Op::Branch) || last->has_exception_edge()) return count == 2;
    if (!last->is(Op::Switch)) return count == 0;
    const std::span<const SwitchCase> cases = last->cases();
    return count > 0 && std::all_of(cases.begin(), cases.end(), [&](SwitchCase c) { return c.successor < count; });
  }

  Checked<> check_node(const Block* block, const Node* node) {
    if (node->block() != block || node->is_floating()) return fault(node, "in the wrong block");
    if (node->is_terminator() && node != block->last()) return fault(node, "a terminator inside a block");
    if (node->is(Op::Catch) && node != block->first()) return fault(node, "does not start its block");
    if (node->is(Op::Parameter) && block != graph_.entry()) return fault(node, "outside the entry block");
    if (node->is(Op::Guard) || node->is(Op::Deoptimize)) {
      if (node->state() == nullptr) return fault(node, "has no state");
    }
    if (node->is(Op::Phi) && node->input_count() != block->predecessor_count()) {
      return fault(node, "needs an input for each predecessor");
    }
    HEXART_TRY(check_types(node));
    return check_inputs(node, node);
  }

  // The inputs of `node`, which is `user` or part of its state, must be available at `user`.
  Checked<> check_inputs(const Node* node, const Node* user) {
    if (const Node* state = node->state()) {
      if (!state->is(Op::FrameState) || (info(node->op()).effects & kHasState) == 0) return fault(node, "bad state");
      HEXART_TRY(check_state_node(state, user));
    }
    for (const Use& use : node->inputs()) {
      const Node* value = use.value();
      if (value == nullptr) continue;
      if (value->is(Op::VirtualObject) && node != user) {
        HEXART_TRY(check_state_node(value, user));
      } else if (!is_available(value, user, use.index())) {
        return fault(user, fmt::format("%{} does not dominate its use in", value->id()));
      }
    }
    return {};
  }

  Checked<> check_state_node(const Node* node, const Node* user) {
    if (std::exchange(checked_for_[node->id()], user) == user) return {};
    HEXART_TRY(check_types(node));
    return check_inputs(node, user);
  }

  bool is_available(const Node* value, const Node* user, uint32_t input) const {
    if (value->is_constant() || value->is(Op::Object)) return true;
    if (value->block() == nullptr || value->block()->is_removed()) return false;
    const Block* definition = value->has_exception_edge() ? value->block()->successor(0) : value->block();
    if (user->is(Op::Phi)) return graph_.dominators().dominates(definition, user->block()->predecessor(input));
    if (value->block() == user->block()) return position_[value->id()] < position_[user->id()];
    return graph_.dominators().dominates(definition, user->block());
  }

  Checked<> check_types(const Node* node) const {
    const OpInfo& op = info(node->op());
    const size_t most = op.inputs.ends_with('*') ? SIZE_MAX : op.required_inputs + (op.inputs.ends_with('?') ? 1 : 0);
    if (node->input_count() < op.required_inputs || node->input_count() > most) {
      return fault(node, "wrong number of inputs");
    }
    for (uint32_t i = 0; i < node->input_count(); ++i) {
      if (node->input(i) == nullptr) {
        if (!node->is(Op::FrameState)) return fault(node, "a missing input");
      } else if (!fits(op.inputs[std::min<uint32_t>(i, op.required_inputs)], node->input(i)->type(), node)) {
        return fault(node, fmt::format("input {} has the wrong type", i));
      }
    }
    if (!has_right_result(node)) return fault(node, "the result has the wrong type");
    if (node->is(Op::VirtualObject) && node->fields().size() != node->input_count()) {
      return fault(node, "needs an input for each field");
    }
    if (is_access(node->op())) {
      const Type accessed = node->is(Op::Load) ? node->type() : node->stored_value()->type();
      if (accessed != value_type(node->memory()) && !is_vector(accessed)) return fault(node, "wrong memory type");
    }
    return {};
  }

  bool fits(char letter, Type type, const Node* node) const {
    switch (letter) {
      case 'i': return type == Type::I32;
      case 'l': return type == Type::I64;
      case 'r': return type == Type::Ref;
      case 'm': return type == Type::Meta;
      case 'w': return type == graph_.word_type();
      case 'z': return is_integer(type) || is_vector(type);
      case 'f': return is_float(type) || is_vector(type);
      case 'n': return is_integer(type) || is_float(type) || is_vector(type);
      case 'p': return type == Type::Ref || type == Type::Meta || type == graph_.word_type();
      case 'x': return type == Type::I32 || type == graph_.word_type();
      case '=': return type == node->type();
      case '0': return type == node->input(0)->type();
      default: return type != Type::Void;
    }
  }

  static bool has_right_result(const Node* node) {
    switch (const ResultRule rule = info(node->op()).result) {
      case ResultRule::Given: return true;
      case ResultRule::Input0: return node->type() == node->input(0)->type();
      case ResultRule::Input1: return node->type() == (node->input_count() > 1 ? node->input(1)->type() : Type::Void);
      default: return node->type() == static_cast<Type>(rule);
    }
  }

  Graph& graph_;
  std::vector<uint32_t> position_;  // In the block; 0 for phis.
  std::vector<const Node*> checked_for_;
};

}  // namespace

Checked<> verify(Graph& graph) { return Verifier(graph).run(); }

}  // namespace hexart::compiler
