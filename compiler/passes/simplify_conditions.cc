// Comparisons and selects. A constant moves to the right, and a test of a test becomes one test.
#include "compiler/ir/facts.h"
#include "compiler/ir/oracle.h"
#include "compiler/passes/evaluate.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

bool is_equality(Cond cond) { return cond == Cond::eq || cond == Cond::ne; }

// The `u` form of an ordering.
Cond unordered_or(Cond cond) { return negate(negate(cond, Type::I32), Type::F64); }

bool are_distinct_objects(Graph& graph, Node* a, Node* b) {
  if (a->is_null() || b->is_null()) return type_fact(graph, a->is_null() ? b : a).non_null;
  const auto is_older = [](const Node* node) { return node->is(Op::Object) || node->is(Op::Parameter); };
  const Node* x = a->unrefined();
  const Node* y = b->unrefined();
  if (x->is(Op::Object) && y->is(Op::Object)) return true;
  if (is_allocation(x) ? is_allocation(y) || is_older(y) : is_allocation(y) && is_older(x)) return true;
  const TypeFact left = type_fact(graph, a);
  if (!left.exact) return false;
  const TypeFact right = type_fact(graph, b);
  return right.exact && left.klass != right.klass && (left.non_null || right.non_null);
}

std::optional<bool> decide_class_compare(Graph& graph, Node* object, Meta klass) {
  const TypeFact fact = type_fact(graph, object);
  if (fact.klass == 0 || fact.klass == klass || graph.oracle().is_subtype(klass, fact.klass)) return std::nullopt;
  return false;
}

// A test of a three-way comparison's result holds for some of its outcomes; one comparison finds the same ones.
Node* simplify_three_way(Rewriter& r, Cond cond, Node* three_way, Node* constant) {
  const auto holds = [&](int64_t outcome) { return evaluate_compare(cond, r.constant(Type::I32, outcome), constant); };
  const bool less = holds(-1);
  const bool equal = holds(0);
  const bool greater = holds(1);
  if (less == equal && equal == greater) return r.boolean(less);
  const auto [a, b] = three_way->inputs<2>();
  if (less == greater) return r.compare(equal ? Cond::eq : Cond::ne, a, b);
  const Cond ordered = less ? (equal ? Cond::le : Cond::lt) : (equal ? Cond::ge : Cond::gt);
  const bool holds_for_nan = is_float(a->type()) && holds(three_way->imm());
  return r.compare(holds_for_nan ? unordered_or(ordered) : ordered, a, b);
}

// The condition, or its negation, as 0 or 1.
Node* truth_of(Rewriter& r, Node* condition, bool wanted) {
  if (condition->is(Op::Compare)) {
    const auto [a, b] = condition->inputs<2>();
    return wanted ? condition : r.compare(negate(condition->cond(), a->type()), a, b);
  }
  return r.compare_imm(wanted ? Cond::ne : Cond::eq, condition, 0);
}

Node* simplify_with_constant(Rewriter& r, Cond cond, Node* a, Node* b) {
  if (a->is(Op::CompareThreeWay)) return simplify_three_way(r, cond, a, b);
  if (a->is(Op::Select) && a->input(1)->is_constant() && a->input(2)->is_constant()) {
    const bool if_true = evaluate_compare(cond, a->input(1), b);
    return if_true == evaluate_compare(cond, a->input(2), b) ? r.boolean(if_true) : truth_of(r, a->input(0), if_true);
  }
  if (a->is(Op::Compare) || a->is(Op::InstanceOf) || a->is(Op::CanStore) || a->is(Op::CompareAndSwap)) {
    // The range has not decided it, so exactly one of 0 and 1 passes.
    if (evaluate_compare(cond, r.boolean(true), b)) return a;
    if (a->is(Op::Compare) || cond != Cond::eq) return truth_of(r, a, false);
  }
  if (!is_equality(cond)) return nullptr;
  if (b->is_constant(0) && (a->is(Op::Sub) || a->is(Op::Xor))) return r.compare(cond, a->input(0), a->input(1));
  // The sign of a remainder does not matter to whether it is zero.
  if (b->is_constant(0) && has_constant_operand(a, Op::Rem) && a->input(1)->imm() > 0 &&
      std::has_single_bit<uint64_t>(a->input(1)->imm())) {
    return r.compare(cond, r.make(Op::URem, a->input(0), a->input(1)), b);
  }
  return nullptr;
}

// The I32 that an I64 was sign-extended from, or null.
Node* narrowed(Rewriter& r, Node* wide) {
  if (wide->is(Op::SignExtend)) return wide->input(0);
  const bool fits = wide->is_constant() && wide->imm() == static_cast<int32_t>(wide->imm());
  return fits ? r.constant(Type::I32, wide->imm()) : nullptr;
}

// `a < b ? a : b` and its variants.
Node* match_min_max(Rewriter& r, Node* condition, Node* if_true, Node* if_false) {
  if (!condition->is(Op::Compare) || !is_integer(if_true->type())) return nullptr;
  const Cond cond = condition->cond();
  if (is_equality(cond) || is_unsigned(cond)) return nullptr;
  const auto [a, b] = condition->inputs<2>();
  const bool a_is_less = cond == Cond::lt || cond == Cond::le;
  if (if_true == a && if_false == b) return r.make(a_is_less ? Op::Min : Op::Max, a, b);
  if (if_true == b && if_false == a) return r.make(a_is_less ? Op::Max : Op::Min, a, b);
  const Node* if_less = a_is_less ? if_true : if_false;
  const Node* if_greater = a_is_less ? if_false : if_true;
  const bool is_abs = b->is_constant(0) && if_greater == a && if_less->is(Op::Neg) && if_less->input(0) == a;
  return is_abs ? r.make(Op::Abs, a) : nullptr;
}

// `c ? x + y : x` is `x + (c ? y : 0)`, which leaves the select out of the chain that leads from one x to the next.
Node* select_operand(Rewriter& r, Node* select) {
  for (const size_t side : {1, 2}) {
    const Node* changed = select->input(side);
    Node* kept = select->input(3 - side);
    const bool ignores_zero =
        changed->is(Op::Add) || changed->is(Op::Sub) || changed->is(Op::Or) || changed->is(Op::Xor);
    if (!ignores_zero || !is_integer(select->type()) || changed->input(0) != kept || !kept->is(Op::Phi)) continue;
    Node* zero = r.constant(select->type(), 0);
    Node* operand = changed->input(1);
    operand = r.builder().select(select->input(0), side == 1 ? operand : zero, side == 1 ? zero : operand);
    return r.make(changed->op(), kept, r.simplified(operand));
  }
  return nullptr;
}

}  // namespace

std::optional<bool> decide_compare(Graph& graph, Cond cond, Node* a, Node* b) {
  if (a->is_constant() && b->is_constant()) return evaluate_compare(cond, a, b);
  if (is_float(a->type()) || is_vector(a->type())) return std::nullopt;
  if (a->unrefined() == b->unrefined()) return decide(cond, {0, 0}, {0, 0});
  if (is_integer(a->type())) return decide(cond, range_of(a), range_of(b));
  std::optional<bool> equal;
  if (a->type() == Type::Ref && are_distinct_objects(graph, a, b)) equal = false;
  if (a->is(Op::LoadClass) && b->is_constant()) equal = decide_class_compare(graph, a->input(0), b->meta_value());
  return equal ? std::optional(*equal == (cond == Cond::eq)) : std::nullopt;
}

Node* simplify_compare(Rewriter& rewriter, Node* node) {
  const auto [a, b] = node->inputs<2>();
  const Cond cond = node->cond();
  if (a->is_floating() && !b->is_floating()) return rewriter.compare(commute(cond), b, a);
  if (const std::optional<bool> outcome = decide_compare(rewriter.graph(), cond, a, b)) {
    return rewriter.boolean(*outcome);
  }
  if (!is_integer(a->type())) return nullptr;
  // Adding the least value to both sides is how Java spells an unsigned comparison.
  const int64_t least = Range::of(a->type()).min;
  const auto is_biased = [&](const Node* x) { return x->is(Op::Add) && x->input(1)->is_constant(least); };
  if (is_biased(a) && (is_biased(b) || b->is_constant()) && !is_unsigned(cond)) {
    const Cond unbiased = is_equality(cond) ? cond : unordered_or(cond);
    return rewriter.compare(unbiased, a->input(0), rewriter.make_imm(Op::Add, b, least));
  }
  if (a->is(Op::SignExtend)) {
    if (Node* right = narrowed(rewriter, b)) return rewriter.compare(cond, a->input(0), right);
  }
  return b->is_constant() ? simplify_with_constant(rewriter, cond, a, b) : nullptr;
}

Node* simplify_select(Rewriter& rewriter, Node* node) {
  const auto [condition, if_true, if_false] = node->inputs<3>();
  if (condition->is_constant()) return condition->imm() != 0 ? if_true : if_false;
  if (if_true == if_false) return if_true;
  if (node->type() == Type::I32 && if_true->is_constant() && if_false->is_constant() &&
      (if_true->imm() | if_false->imm()) == 1) {
    return truth_of(rewriter, condition, if_true->imm() == 1);
  }
  if (Node* extreme = match_min_max(rewriter, condition, if_true, if_false)) return extreme;
  return select_operand(rewriter, node);
}

}  // namespace hexart::compiler
