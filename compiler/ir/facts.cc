#include "compiler/ir/facts.h"

#include <algorithm>

#include "compiler/ir/oracle.h"

namespace hexart::compiler {
namespace {

// These bound the cost of one question.
constexpr int kPhiDepth = 2;
constexpr uint32_t kMaxPhiInputs = 4;
constexpr int kRangeDepth = 4;

TypeFact find_fact(Graph& graph, Node* value, int phi_depth);

// What holds of a value that satisfies one fact or the other.
TypeFact either(Oracle& oracle, TypeFact a, TypeFact b) {
  TypeFact fact{.non_null = a.non_null && b.non_null};
  if (a.klass == 0 || b.klass == 0) return fact;
  if (a.klass == b.klass) {
    fact.klass = a.klass;
    fact.exact = a.exact && b.exact;
  } else if (oracle.is_subtype(a.klass, b.klass)) {
    fact.klass = b.klass;
  } else if (oracle.is_subtype(b.klass, a.klass)) {
    fact.klass = a.klass;
  }
  return fact;
}

TypeFact phi_fact(Graph& graph, Node* phi, int depth) {
  if (depth == 0 || !graph.phis_are_complete() || phi->input_count() > kMaxPhiInputs) return {};
  std::optional<TypeFact> fact;
  bool may_be_null = false;
  for (Node* input : phi->inputs()) {
    may_be_null |= input->is_null();
    if (input->is_null() || input->unrefined() == phi) continue;
    const TypeFact incoming = find_fact(graph, input, depth - 1);
    fact = fact ? either(graph.oracle(), *fact, incoming) : incoming;
    if (*fact == TypeFact{}) break;
  }
  if (!fact) return {};
  fact->non_null &= !may_be_null;
  return *fact;
}

TypeFact find_fact(Graph& graph, Node* value, int phi_depth) {
  Oracle& oracle = graph.oracle();
  TypeFact fact = value->fact();
  while (Node* refined = value->refined_value()) {
    if (fact.exact && fact.non_null) return fact;
    value = refined;
    fact = combine(oracle, fact, value->fact());
  }
  switch (value->op()) {
    case Op::Object: return {oracle.class_of(value->meta()), true, true};
    case Op::NewInstance:
    case Op::NewArray:
      if (value->input(0)->is_constant()) return {value->input(0)->meta_value(), true, true};
      [[fallthrough]];
    case Op::Catch: fact.non_null = true; return fact;
    case Op::Phi: return combine(oracle, fact, phi_fact(graph, value, phi_depth));
    default: return fact;
  }
}

Range find_range(Node* value, int depth) {
  if (value->is_constant()) return {value->imm(), value->imm()};
  if (depth == 0) return Range::of(value->type());
  return range_from_inputs(value, [&](Node* input) { return find_range(input, depth - 1); });
}

Range hull(Range a, Range b) { return {std::min(a.min, b.min), std::max(a.max, b.max)}; }

// All bits up to the highest one of a value that is not negative.
int64_t smear(int64_t value) { return value == 0 ? 0 : INT64_MAX >> (std::countl_zero<uint64_t>(value) - 1); }

std::optional<Range> product(Range a, Range b) {
  Range result{INT64_MAX, INT64_MIN};
  for (const int64_t x : {a.min, a.max}) {
    for (const int64_t y : {b.min, b.max}) {
      int64_t corner = 0;
      if (__builtin_mul_overflow(x, y, &corner)) return std::nullopt;
      result = hull(result, {corner, corner});
    }
  }
  return result;
}

std::optional<Range> shifted_range(Op op, Type type, Range a, Range distance) {
  if (distance.min != distance.max) return op != Op::Shl && a.min >= 0 ? std::optional(Range{0, a.max}) : std::nullopt;
  const int64_t bits = distance.min & (bit_size(type) - 1);
  if (op == Op::Shl) return bits < 62 ? product(a, {int64_t{1} << bits, int64_t{1} << bits}) : std::nullopt;
  if (op == Op::Shr || a.min >= 0 || bits == 0) return Range{a.min >> bits, a.max >> bits};
  return Range{0, Range::of(type).max >> (bits - 1)};
}

// The mathematical result, which may not fit the type.
std::optional<Range> binary_range(Op op, Type type, Range a, Range b) {
  Range result{};
  switch (op) {
    case Op::Add:
      if (__builtin_add_overflow(a.min, b.min, &result.min) || __builtin_add_overflow(a.max, b.max, &result.max)) break;
      return result;
    case Op::Sub:
      if (__builtin_sub_overflow(a.min, b.max, &result.min) || __builtin_sub_overflow(a.max, b.min, &result.max)) break;
      return result;
    case Op::Mul: return product(a, b);
    case Op::Div:
      if (b.min <= 0) break;
      return hull({a.min / b.min, a.max / b.min}, {a.min / b.max, a.max / b.max});
    case Op::Rem: {
      if (b.min == INT64_MIN) break;
      const int64_t bound = std::max({-b.min, b.max, int64_t{1}}) - 1;
      return Range{std::clamp(a.min, -bound, int64_t{0}), std::clamp(a.max, int64_t{0}, bound)};
    }
    case Op::Min: return Range{std::min(a.min, b.min), std::min(a.max, b.max)};
    case Op::Max: return Range{std::max(a.min, b.min), std::max(a.max, b.max)};
    case Op::And:
      if (a.min < 0 && b.min < 0) break;
      return Range{0, std::min(a.min >= 0 ? a.max : INT64_MAX, b.min >= 0 ? b.max : INT64_MAX)};
    case Op::Or:
    case Op::Xor:
      if (a.min < 0 || b.min < 0) break;
      return Range{0, smear(a.max | b.max)};
    default: return shifted_range(op, type, a, b);
  }
  return std::nullopt;
}

std::optional<Range> unwrapped_range(Node* value, FunctionRef<Range(Node*)> input_range) {
  const auto input = [&](size_t index) { return input_range(value->input(index)); };
  switch (value->op()) {
    case Op::Constant: return Range{value->imm(), value->imm()};
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Rem:
    case Op::Min:
    case Op::Max:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::Shr:
    case Op::UShr: return binary_range(value->op(), value->type(), input(0), input(1));
    case Op::Neg: return binary_range(Op::Sub, value->type(), {0, 0}, input(0));
    case Op::Abs: {
      const Range a = input(0);
      return a.min == INT64_MIN ? std::nullopt : std::optional(Range{0, std::max(-a.min, a.max)});
    }
    case Op::PopCount:
    case Op::LeadingZeros:
    case Op::TrailingZeros: return Range{0, bit_size(value->input(0)->type())};
    case Op::Narrow:
    case Op::Load: return range_of(value->memory());
    case Op::ZeroExtend: {
      const Range a = input(0);
      return a.min >= 0 ? a : Range{0, UINT32_MAX};
    }
    case Op::SignExtend:
    case Op::Truncate: return input(0);
    // Not what the guard checked: a fold that relied on that would lose its dependence on the guard.
    case Op::Pi:
    case Op::Guard: return input_range(value->refined_value());
    case Op::Compare:
    case Op::InstanceOf:
    case Op::CanStore:
    case Op::CompareAndSwap: return Range{0, 1};
    case Op::CompareThreeWay: return Range{-1, 1};
    case Op::Select: return hull(input(1), input(2));
    case Op::Phi:
      return value->has(kNonNegative) ? std::optional(Range{0, Range::of(value->type()).max}) : std::nullopt;
    case Op::ArrayLength: return Range{0, INT32_MAX};
    default: return std::nullopt;
  }
}

}  // namespace

TypeFact type_fact(Graph& graph, Node* value) { return find_fact(graph, value, kPhiDepth); }

TypeFact combine(Oracle& oracle, TypeFact a, TypeFact b) {
  const bool prefer_b = b.klass != 0 && !a.exact &&
                        (a.klass == 0 || b.exact || (a.klass != b.klass && oracle.is_subtype(b.klass, a.klass)));
  TypeFact fact = prefer_b ? b : a;
  fact.non_null = a.non_null || b.non_null;
  return fact;
}

std::optional<bool> is_instance(Oracle& oracle, TypeFact fact, Meta klass) {
  if (fact.klass == 0) return std::nullopt;
  if (fact.klass == klass || oracle.is_subtype(fact.klass, klass)) return true;
  if (fact.exact) return false;
  if (!oracle.is_subtype(klass, fact.klass) && !oracle.may_overlap(fact.klass, klass)) return false;
  return std::nullopt;
}

Range range_of(MemoryType memory) {
  switch (memory) {
    case MemoryType::I8: return {INT8_MIN, INT8_MAX};
    case MemoryType::U8: return {0, UINT8_MAX};
    case MemoryType::I16: return {INT16_MIN, INT16_MAX};
    case MemoryType::U16: return {0, UINT16_MAX};
    default: return Range::of(value_type(memory));
  }
}

Range range_of(Node* value) { return find_range(value, kRangeDepth); }

Range range_from_inputs(Node* value, FunctionRef<Range(Node*)> input_range) {
  const Range all = Range::of(value->type());
  const std::optional<Range> range = unwrapped_range(value, input_range);
  return range && range->within(all) ? *range : all;
}

std::optional<bool> decide(Cond cond, Range a, Range b) {
  const auto unless = [](bool holds, bool fails) { return holds || fails ? std::optional(holds) : std::nullopt; };
  switch (cond) {
    case Cond::eq: return unless(a.min == b.max && a.max == b.min, a.max < b.min || a.min > b.max);
    case Cond::lt: return unless(a.max < b.min, a.min >= b.max);
    case Cond::ult:
      if (b.min == 0 && b.max == 0) return false;
      if ((a.min < 0 && a.max >= 0) || (b.min < 0 && b.max >= 0)) return std::nullopt;
      return (a.min < 0) == (b.min < 0) ? decide(Cond::lt, a, b) : b.min < 0;
    case Cond::gt:
    case Cond::ugt: return decide(commute(cond), b, a);
    default: {
      const std::optional<bool> opposite = decide(negate(cond, Type::I64), a, b);
      return opposite ? std::optional(!*opposite) : std::nullopt;
    }
  }
}

}  // namespace hexart::compiler
