#include "compiler/passes/path_facts.h"

#include <algorithm>

#include "compiler/passes/induction.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

// These keep each question's cost constant.
constexpr int kBudget = 120;
constexpr int kRangeDepth = 4;
constexpr int kProofDepth = 4;
constexpr int kMaxFactsPerValue = 12;

// The outcomes for which a condition holds: less, equal, greater.
unsigned outcomes(Cond cond) {
  constexpr uint8_t kOutcomes[] = {0b010, 0b101, 0b100, 0b110, 0b001, 0b011, 0b100, 0b110, 0b001, 0b011};
  return kOutcomes[static_cast<int>(cond)];
}

bool implies(Cond known, Cond asked, Type type) {
  if (is_float(type)) return known == asked;
  const auto is_ordering = [](Cond cond) { return cond != Cond::eq && cond != Cond::ne; };
  if (is_ordering(known) && is_ordering(asked) && is_unsigned(known) != is_unsigned(asked)) return false;
  return (outcomes(known) & ~outcomes(asked)) == 0;
}

bool bounds_above(Cond cond) { return cond == Cond::lt || cond == Cond::le || cond == Cond::eq; }
bool bounds_below(Cond cond) { return bounds_above(commute(cond)); }

// What `value cond other` leaves of a value's range. A contradiction, which means dead code, changes nothing.
Range restrict(Range range, Cond cond, Range other) {
  Range result = range;
  if (bounds_above(cond)) result.max = std::min(result.max, other.max);
  if (bounds_below(cond)) result.min = std::max(result.min, other.min);
  const bool excludes_one = cond == Cond::ne && other.min == other.max;
  if (result.min >= result.max) return result.min == result.max ? result : range;
  if ((cond == Cond::lt || excludes_one) && result.max == other.max) --result.max;
  if ((cond == Cond::gt || excludes_one) && result.min == other.min) ++result.min;
  return result;
}

}  // namespace

PathFacts::PathFacts(Graph& graph)
    : graph_(graph), dominators_(graph.dominators()), loops_(graph.loops()), facts_(1), heads_(graph.node_count()) {}

void PathFacts::enter(Block* block) {
  block_ = block;
  if (loops_.is_header(block)) return learn_inductions(*loops_.loop_of(block));
  if (block->predecessor_count() != 1) return;
  const Edge& edge = block->predecessors()[0];
  if (edge->last()->is(Op::Branch)) learn(edge->last()->input(0), edge.index == 0);
}

// A counter that cannot wrap around never gets behind its first value.
void PathFacts::learn_inductions(const Loop& loop) {
  const Node* previous = nullptr;
  for (CounterTest test : counter_tests(graph_, loop)) {
    if (test.offset != 0 || test.phi == previous) continue;
    Range limit = range_of(test.limit);
    if (test.cond == Cond::ult && limit.min >= 0) {
      test.cond = test.counts_up() ? Cond::lt : Cond::ge;
      if (!test.counts_up()) limit = {0, 0};
    }
    if (!test.is_bounding() || !test.cannot_wrap(limit)) continue;
    add(test.phi, {test.phi->input(0)->unrefined(), block_, nullptr, {}, 0, test.counts_up() ? Cond::ge : Cond::le});
    previous = test.phi;
  }
}

void PathFacts::add(Node* value, Fact fact) {
  value = value->unrefined();
  if (value->is_floating() || value->id() >= heads_.size()) return;
  fact.next = first_fact(value);
  heads_[value->id()] = static_cast<uint32_t>(facts_.size());
  facts_.push_back(fact);
}

void PathFacts::add_relation(Cond cond, Node* a, Node* b, Node* guard) {
  add(a, {b->unrefined(), block_, guard, {}, 0, cond});
  add(b, {a->unrefined(), block_, guard, {}, 0, commute(cond)});
}

void PathFacts::learn(Node* condition, bool truth, Node* guard) {
  if (!condition->is(Op::Compare)) return learn_compare(truth ? Cond::ne : Cond::eq, condition, graph_.i32(0), guard);
  const auto [a, b] = condition->inputs<2>();
  learn_compare(truth ? condition->cond() : negate(condition->cond(), a->type()), a, b, guard);
}

void PathFacts::learn_compare(Cond cond, Node* a, Node* b, Node* guard) {
  const auto add_type = [&](Node* object, TypeFact type) { add(object, {nullptr, block_, guard, type, 0, Cond::eq}); };
  if (b->is_null() && cond == Cond::ne) return add_type(a, {.non_null = true});
  add_relation(cond, a, b, guard);
  if (a->is(Op::LoadClass) && b->is_constant() && cond == Cond::eq) {
    add_type(a->input(0), {b->meta_value(), true, true});
  } else if (a->is(Op::InstanceOf) && a->input(1)->is_constant() && b->is_constant(0) && cond == Cond::ne) {
    add_type(a->input(0), {a->input(1)->meta_value(), !a->has(kNullPasses), false});
  } else if (is_integer(a->type()) && (cond == Cond::ult || cond == Cond::ule) && is_non_negative(b)) {
    // These two may rest on more than the guard.
    add_relation(cond == Cond::ult ? Cond::lt : Cond::le, a, b, nullptr);
    add_relation(Cond::ge, a, graph_.constant(a->type(), 0), nullptr);
  }
}

// Facts from subtrees that the walk has left are at the front of the list, and go now.
uint32_t PathFacts::first_fact(const Node* value) {
  if (value->id() >= heads_.size()) return 0;
  uint32_t& head = heads_[value->id()];
  while (head != 0 && !dominators_.dominates(facts_[head].block, block_)) head = facts_[head].next;
  return head;
}

void PathFacts::rely_on(uint32_t fact) {
  earliest_used_ = latest_used_ == 0 ? fact : std::min(earliest_used_, fact);
  latest_used_ = std::max(latest_used_, fact);
}

void PathFacts::begin_question() {
  earliest_used_ = latest_used_ = 0;
  budget_ = kBudget;
}

PathFacts::Support PathFacts::support() const {
  const Fact& latest = facts_[latest_used_];
  return {latest.block, earliest_used_ == latest_used_ ? latest.guard : nullptr};
}

std::optional<bool> PathFacts::decide(Node* condition) {
  begin_question();
  return decide_condition(condition);
}

bool PathFacts::is_non_negative(Node* value) {
  begin_question();
  return range(value, kRangeDepth).min >= 0;
}

std::optional<bool> PathFacts::decide_condition(Node* condition) {
  if (condition->is(Op::Compare)) return decide_compare(condition->cond(), condition->input(0), condition->input(1));
  if (!condition->is(Op::InstanceOf)) return decide_compare(Cond::ne, condition, graph_.i32(0));
  if (const std::optional<bool> known = recall(Cond::ne, condition, graph_.i32(0))) return known;
  if (first_fact(condition->input(0)->unrefined()) == 0) return std::nullopt;
  return decide_instance_of(graph_, condition, type_of(condition->input(0)));
}

std::optional<bool> PathFacts::decide_compare(Cond cond, Node* a, Node* b) {
  if (const std::optional<bool> known = recall(cond, a, b)) return known;
  if (a->is(Op::InstanceOf) && b->is_constant(0) && cond == Cond::eq) {
    const std::optional<bool> matches = decide_condition(a);
    return matches ? std::optional(!*matches) : std::nullopt;
  }
  if (b->is_null()) return type_of(a).non_null ? std::optional(cond == Cond::ne) : std::nullopt;
  return is_integer(a->type()) ? decide_integers(cond, a->unrefined(), b->unrefined()) : std::nullopt;
}

// An earlier test of the same two values.
std::optional<bool> PathFacts::recall(Cond cond, Node* a, Node* b) {
  if (a->unrefined()->is_floating()) {
    std::swap(a, b);
    cond = commute(cond);
  }
  int left = kMaxFactsPerValue;
  for (uint32_t i = first_fact(a->unrefined()); i != 0 && left-- > 0; i = facts_[i].next) {
    if (facts_[i].other != b->unrefined()) continue;
    const bool holds = implies(facts_[i].cond, cond, a->type());
    if (!holds && !implies(facts_[i].cond, negate(cond, a->type()), a->type())) continue;
    rely_on(i);
    return holds;
  }
  return std::nullopt;
}

std::optional<bool> PathFacts::decide_integers(Cond cond, Node* a, Node* b) {
  const Range left = range(a, kRangeDepth);
  const Range right = range(b, kRangeDepth);
  if (const std::optional<bool> outcome = compiler::decide(cond, left, right)) return outcome;
  if (a->type() != Type::I32 || a->is_constant() || b->is_constant()) return std::nullopt;
  // If the smaller side is not negative, the signed order gives the unsigned one.
  const auto proves = [&](Cond wanted) {
    const bool a_is_smaller = (outcomes(wanted) & 1) == 0;
    if (is_unsigned(wanted) && (a_is_smaller ? left : right).min < 0) return false;
    const int64_t slack = (outcomes(wanted) & 0b010) != 0 ? 0 : -1;
    return a_is_smaller ? is_at_most(a, b, slack, kProofDepth) : is_at_most(b, a, slack, kProofDepth);
  };
  if (cond == Cond::eq || cond == Cond::ne) return std::nullopt;
  if (proves(cond)) return true;
  return cond != Cond::ult && proves(negate(cond, Type::I32)) ? std::optional(false) : std::nullopt;
}

TypeFact PathFacts::type_of(Node* object) {
  TypeFact type;
  int left = kMaxFactsPerValue;
  for (uint32_t i = first_fact(object->unrefined()); i != 0 && left-- > 0; i = facts_[i].next) {
    if (facts_[i].other != nullptr) continue;
    const TypeFact combined = combine(graph_.oracle(), type, facts_[i].type);
    if (std::exchange(type, combined) != combined) rely_on(i);
  }
  return type;
}

Range PathFacts::range(Node* value, int depth) {
  value = value->unrefined();
  if (value->is_constant()) return {value->imm(), value->imm()};
  const bool may_recurse = depth > 0 && --budget_ > 0;
  Range result = range_from_inputs(value, [&](Node* input) {
    return may_recurse || input->is_constant() ? range(input, depth - 1) : Range::of(input->type());
  });
  int left = kMaxFactsPerValue;
  for (uint32_t i = first_fact(value); i != 0 && left-- > 0; i = facts_[i].next) {
    const Fact& fact = facts_[i];
    if (is_unsigned(fact.cond)) continue;
    // Following a relation costs more depth, since it also leads back here.
    const bool follows = fact.other->is_constant() || (may_recurse && fact.cond != Cond::ne);
    const Range narrower =
        restrict(result, fact.cond, follows ? range(fact.other, depth - 2) : Range::of(value->type()));
    if (!result.within(narrower)) rely_on(i);
    result = narrower;
  }
  return result;
}

// Whether a <= b + slack, for I32 values taken as mathematical integers.
bool PathFacts::is_at_most(Node* a, Node* b, int64_t slack, int depth) {
  a = a->unrefined();
  b = b->unrefined();
  if (a == b) return slack >= 0;
  if (a->is_constant() || b->is_constant()) return range(a, 2).max <= range(b, 2).min + slack;
  if (depth == 0 || --budget_ <= 0) return false;
  int left = kMaxFactsPerValue;
  for (uint32_t i = first_fact(a); i != 0 && left-- > 0; i = facts_[i].next) {
    const Fact& fact = facts_[i];
    if (!bounds_above(fact.cond) || fact.other->is_constant()) continue;
    if (!is_at_most(fact.other, b, slack + (fact.cond == Cond::lt ? 1 : 0), depth - 1)) continue;
    rely_on(i);
    return true;
  }
  return definition_is_at_most(a, b, slack, depth - 1) || is_at_most_definition(a, b, slack, depth - 1);
}

bool PathFacts::definition_is_at_most(Node* a, Node* b, int64_t slack, int depth) {
  const auto input_fits = [&](int index, int64_t extra) {
    return is_at_most(a->input(index), b, slack + extra, depth);
  };
  const auto least = [&](int index) { return range(a->input(index), 2).min; };
  switch (a->op()) {
    case Op::Add: {
      // Wrapping past the top only makes the sum smaller.
      if (!a->input(1)->is_constant()) return false;
      const int64_t addend = a->input(1)->imm();
      return input_fits(0, -addend) && (addend >= 0 || least(0) + addend >= INT32_MIN);
    }
    case Op::Sub: {
      const Range subtrahend = range(a->input(1), 2);
      return input_fits(0, subtrahend.min) && least(0) - subtrahend.max >= INT32_MIN;
    }
    case Op::And: return (input_fits(1, 0) && least(1) >= 0) || (input_fits(0, 0) && least(0) >= 0);
    case Op::Rem: return input_fits(1, 1) && least(1) >= 0;
    case Op::Shr:
    case Op::UShr: return input_fits(0, 0) && least(0) >= 0;
    case Op::Div: return input_fits(0, 0) && least(0) >= 0 && least(1) >= 0;
    case Op::Min: return input_fits(0, 0) || input_fits(1, 0);
    case Op::Max: return input_fits(0, 0) && input_fits(1, 0);
    default: return false;
  }
}

bool PathFacts::is_at_most_definition(Node* a, Node* b, int64_t slack, int depth) {
  if (b->is(Op::Max)) return is_at_most(a, b->input(0), slack, depth) || is_at_most(a, b->input(1), slack, depth);
  if (!has_constant_operand(b, Op::Add)) return false;
  const int64_t addend = b->input(1)->imm();
  return is_at_most(a, b->input(0), slack + addend, depth) &&
         (addend <= 0 || range(b->input(0), 2).max + addend <= INT32_MAX);
}

}  // namespace hexart::compiler
