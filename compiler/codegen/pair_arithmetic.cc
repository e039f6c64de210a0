#include "compiler/codegen/pair_arithmetic.h"

#include <utility>

namespace hexart::compiler {
namespace {

constexpr int kHalfBits = 32;

bool is_constant(Halves value) { return value.low->is_constant() && value.high->is_constant(); }

}  // namespace

Halves PairArithmetic::add(Halves a, Halves b) {
  if (a.low->is_constant(0) || b.low->is_constant(0)) return each_half(Op::Add, a, b);
  if (is_constant(a)) std::swap(a, b);
  if (keeps_pairs_(Op::Add)) return results_of(r_.builder().add(join(a), join(b)));
  const Halves sum = each_half(Op::Add, a, b);
  return {sum.low, r_.make(Op::Add, sum.high, r_.compare(Cond::ult, sum.low, b.low))};
}

Halves PairArithmetic::subtract(Halves a, Halves b) {
  if (b.low->is_constant(0)) return each_half(Op::Sub, a, b);
  if (keeps_pairs_(Op::Sub)) return results_of(r_.builder().binary(Op::Sub, join(a), join(b)));
  const Halves difference = each_half(Op::Sub, a, b);
  return {difference.low, r_.make(Op::Sub, difference.high, r_.compare(Cond::ult, a.low, b.low))};
}

Halves PairArithmetic::absolute(Halves a) {
  Node* sign = sign_extend(a.high).high;
  return subtract(each_half(Op::Xor, a, {sign, sign}), {sign, sign});
}

Halves PairArithmetic::multiply_wide(Node* a, Node* b) {
  if (a->is_constant()) std::swap(a, b);
  if (b->is_constant(0) || b->is_constant(1)) return zero_extend(r_.make(Op::Mul, a, b));
  if (keeps_pairs_(Op::UMulWide)) return results_of(r_.builder().binary(Op::UMulWide, a, b));
  return {r_.make(Op::Mul, a, b), r_.make(Op::UMulHigh, a, b)};
}

Halves PairArithmetic::multiply(Halves a, Halves b) {
  Node* cross = r_.make(Op::Add, r_.make(Op::Mul, a.low, b.high), r_.make(Op::Mul, a.high, b.low));
  const Halves product = multiply_wide(a.low, b.low);
  return {product.low, r_.make(Op::Add, product.high, cross)};
}

Halves PairArithmetic::multiply_high(Halves a, Halves b, bool is_signed) {
  Node* carried = multiply_wide(a.low, b.low).high;
  const Halves first = add(multiply_wide(a.high, b.low), zero_extend(carried));
  const Halves second = add(multiply_wide(a.low, b.high), zero_extend(first.low));
  Halves result = add(add(multiply_wide(a.high, b.high), zero_extend(first.high)), zero_extend(second.high));
  if (!is_signed) return result;
  // Read as unsigned, a negative factor is too large by 2^64, and so the high product by the other factor.
  for (const auto& [factor, other] : {std::pair{a, b}, std::pair{b, a}}) {
    Node* sign = sign_extend(factor.high).high;
    result = subtract(result, each_half(Op::And, other, {sign, sign}));
  }
  return result;
}

// Shifts `main` by the distance modulo 32, and fills the gap with the bits that leave its neighbour.
Node* PairArithmetic::funnel(Op op, Node* main, Node* neighbour, Node* distance) {
  const Op opposite = op == Op::Shl ? Op::UShr : Op::Shl;
  if (distance->is_constant() && distance->imm() % kHalfBits == 0) return main;
  // In two steps, since the whole may be 32.
  Node* entering = distance->is_constant()
                       ? r_.make_imm(opposite, neighbour, -distance->imm() & (kHalfBits - 1))
                       : r_.make(opposite, r_.make_imm(opposite, neighbour, 1), r_.make(Op::Not, distance));
  return r_.make(Op::Or, r_.make(op, main, distance), entering);
}

Halves PairArithmetic::shift(Op op, Halves a, Node* distance) {
  Node* is_far = r_.make_imm(Op::And, distance, kHalfBits);
  Node* zero = r_.constant(Type::I32, 0);
  if (op == Op::Shl) {
    Node* low = r_.make(op, a.low, distance);
    return select(is_far, {zero, low}, {low, funnel(op, a.high, a.low, distance)});
  }
  Node* high = r_.make(op, a.high, distance);
  Node* fill = op == Op::Shr ? sign_extend(a.high).high : zero;
  return select(is_far, {high, fill}, {funnel(Op::UShr, a.low, a.high, distance), high});
}

Halves PairArithmetic::rotate_left(Halves a, Node* distance) {
  a = select(r_.make_imm(Op::And, distance, kHalfBits), {a.high, a.low}, a);
  return {funnel(Op::Shl, a.low, a.high, distance), funnel(Op::Shl, a.high, a.low, distance)};
}

Node* PairArithmetic::count_zeros(Op op, Halves a) {
  Node* first = op == Op::LeadingZeros ? a.high : a.low;
  Node* second = op == Op::LeadingZeros ? a.low : a.high;
  Node* within_first = r_.make(op, first);
  return select(first, within_first, r_.make_imm(Op::Add, r_.make(op, second), kHalfBits));
}

Node* PairArithmetic::is_less(bool is_signed, Halves a, Halves b) {
  const Cond less = is_signed ? Cond::lt : Cond::ult;
  Node* by_low = r_.make(Op::And, r_.compare(Cond::eq, a.high, b.high), r_.compare(Cond::ult, a.low, b.low));
  return r_.make(Op::Or, r_.compare(less, a.high, b.high), by_low);
}

Node* PairArithmetic::compare(Cond cond, Halves a, Halves b) {
  if (cond == Cond::eq || cond == Cond::ne) {
    const Halves difference = each_half(Op::Xor, a, b);
    return r_.compare_imm(cond, r_.make(Op::Or, difference.low, difference.high), 0);
  }
  if (cond == Cond::gt || cond == Cond::le || cond == Cond::ugt || cond == Cond::ule) {
    if (b.low->is_constant(-1)) return r_.compare(cond, a.high, b.high);
    if (!is_constant(b)) return compare(commute(cond), b, a);
    // a > c is a >= c + 1, which keeps the constant on the right.
    b.low = r_.make_imm(Op::Add, b.low, 1);
    cond = negate(commute(cond), Type::I64);
  }
  if (b.low->is_constant(0)) return r_.compare(cond, a.high, b.high);
  if (keeps_pairs_(Op::Compare)) return r_.builder().compare(cond, join(a), join(b));
  Node* less = is_less(!is_unsigned(cond), a, b);
  return cond == Cond::lt || cond == Cond::ult ? less : r_.compare_imm(Cond::eq, less, 0);
}

}  // namespace hexart::compiler
