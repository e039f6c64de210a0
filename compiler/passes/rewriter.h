// What the rules of simplify_*.cc share, and other passes use to make arithmetic that is already simplified.
#pragma once

#include <optional>

#include "compiler/ir/builder.h"
#include "compiler/ir/facts.h"
#include "compiler/passes/simplify.h"

namespace hexart::compiler {

// Makes nodes before one position, and simplifies each at once.
class Rewriter {
 public:
  Rewriter(Graph& graph, Node* position) : builder_(Builder::before(graph, position)) {}

  Graph& graph() const { return builder_.graph(); }
  Builder& builder() { return builder_; }
  Node* constant(Type type, int64_t bits) const { return graph().constant(type, bits); }
  Node* boolean(bool value) const { return graph().i32(value ? 1 : 0); }

  Node* make(Op op, Node* a) { return simplified(builder_.unary(op, a)); }
  Node* make(Op op, Node* a, Node* b) { return simplified(builder_.binary(op, a, b)); }
  Node* make_imm(Op op, Node* a, int64_t b) { return simplified(builder_.binary_imm(op, a, b)); }
  Node* narrow(MemoryType memory, Node* a) { return simplified(builder_.narrow(memory, a)); }
  Node* compare(Cond cond, Node* a, Node* b) { return simplified(builder_.compare(cond, a, b)); }
  Node* compare_imm(Cond cond, Node* a, int64_t b) { return compare(cond, a, constant(a->type(), b)); }
  Node* simplified(Node* node) { return simplify_node(graph(), node); }

 private:
  Builder builder_;
};

// Each rule returns null if it has nothing to do, the node if it changed it, or else the node's replacement.
Node* simplify_arithmetic(Rewriter& rewriter, Node* node);
Node* simplify_compare(Rewriter& rewriter, Node* node);
Node* simplify_select(Rewriter& rewriter, Node* node);
Node* simplify_object_op(Rewriter& rewriter, Node* node);

// The outcome of a comparison, if the definitions of the operands decide it.
std::optional<bool> decide_compare(Graph& graph, Cond cond, Node* a, Node* b);
// The same for an InstanceOf node, were it given `object`.
std::optional<bool> decide_instance_of(Graph& graph, const Node* test, Node* object);
std::optional<bool> decide_instance_of(Graph& graph, const Node* test, TypeFact object);

// Whether the node is `op` with a constant as its second input.
inline bool has_constant_operand(const Node* node, Op op) { return node->is(op) && node->input(1)->is_constant(); }
inline bool dividend_may_be_negative(const Node* division) {
  return !division->has(kNonNegative) && range_of(division->input(0)).min < 0;
}
inline bool is_allocation(const Node* node) { return node->is(Op::NewInstance) || node->is(Op::NewArray); }

}  // namespace hexart::compiler
