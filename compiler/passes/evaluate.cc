#include "compiler/passes/evaluate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "compiler/ir/facts.h"

namespace hexart::compiler {
namespace {

// From halves, since 32-bit hosts have no wider type.
template <typename U>
U multiply_high(U a, U b) {
  constexpr int kHalf = sizeof(U) * 4;
  constexpr U kLow = (U{1} << kHalf) - 1;
  const U cross = (a >> kHalf) * (b & kLow) + (((a & kLow) * (b & kLow)) >> kHalf);
  const U other = (a & kLow) * (b >> kHalf) + (cross & kLow);
  return (a >> kHalf) * (b >> kHalf) + (cross >> kHalf) + (other >> kHalf);
}

template <typename U>
U swap_bytes(U value) {
  return static_cast<U>(__builtin_bswap64(value) >> (64 - sizeof(U) * 8));
}

template <typename S>
std::optional<int64_t> divide(Op op, S a, S b) {
  using U = std::make_unsigned_t<S>;
  if (b == 0) return std::nullopt;
  if (op == Op::Div) return b == -1 ? U{0} - static_cast<U>(a) : static_cast<U>(a / b);
  if (op == Op::Rem) return b == -1 ? 0 : a % b;
  return op == Op::UDiv ? static_cast<U>(a) / static_cast<U>(b) : static_cast<U>(a) % static_cast<U>(b);
}

template <typename S>
std::optional<int64_t> evaluate_integer(const Node* node, S a, S b) {
  using U = std::make_unsigned_t<S>;
  const auto x = static_cast<U>(a);
  const auto y = static_cast<U>(b);
  const auto distance = static_cast<int>(y & (sizeof(S) * 8 - 1));
  switch (node->op()) {
    case Op::Add: return x + y;
    case Op::Sub: return x - y;
    case Op::Mul: return x * y;
    case Op::Div:
    case Op::Rem:
    case Op::UDiv:
    case Op::URem: return divide(node->op(), a, b);
    case Op::MulHigh: return multiply_high(x, y) - (a < 0 ? y : 0) - (b < 0 ? x : 0);
    case Op::UMulHigh: return multiply_high(x, y);
    case Op::Neg: return U{0} - x;
    case Op::Abs: return a < 0 ? U{0} - x : x;
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Not: return ~a;
    case Op::Shl: return x << distance;
    case Op::Shr: return a >> distance;
    case Op::UShr: return x >> distance;
    case Op::RotateLeft: return std::rotl(x, distance);
    case Op::RotateRight: return std::rotr(x, distance);
    case Op::PopCount: return std::popcount(x);
    case Op::LeadingZeros: return std::countl_zero(x);
    case Op::TrailingZeros: return std::countr_zero(x);
    case Op::ByteSwap: return swap_bytes(x);
    case Op::Narrow: {
      const Range range = range_of(node->memory());
      return ((static_cast<int64_t>(static_cast<uint32_t>(x)) - range.min) & (range.max - range.min)) + range.min;
    }
    case Op::SignExtend:
    case Op::Truncate: return a;
    case Op::ZeroExtend: return x;
    case Op::IntToFloat:
      if (node->type() == Type::F32) return std::bit_cast<uint32_t>(static_cast<float>(a));
      return std::bit_cast<int64_t>(static_cast<double>(a));
    case Op::CompareThreeWay: return (a > b) - (a < b);
    default: return std::nullopt;
  }
}

int64_t bits_of(float value) { return std::bit_cast<uint32_t>(value); }
int64_t bits_of(double value) { return std::bit_cast<int64_t>(value); }

template <typename S, typename F>
S saturate(F value) {
  using Limits = std::numeric_limits<S>;
  if (std::isnan(value)) return 0;
  if (value >= static_cast<F>(Limits::max())) return Limits::max();
  return value <= static_cast<F>(Limits::min()) ? Limits::min() : static_cast<S>(value);
}

template <typename F>
F round_to_integral(Rounding rounding, F value) {
  switch (rounding) {
    case Rounding::down: return std::floor(value);
    case Rounding::up: return std::ceil(value);
    case Rounding::toward_zero: return std::trunc(value);
    default: return std::nearbyint(value);
  }
}

template <typename F>
std::optional<int64_t> evaluate_float(const Node* node, F a, F b, F c) {
  switch (node->op()) {
    case Op::Add: return bits_of(a + b);
    case Op::Sub: return bits_of(a - b);
    case Op::Mul: return bits_of(a * b);
    case Op::Div: return bits_of(a / b);
    case Op::Rem: return bits_of(std::fmod(a, b));
    case Op::Neg: return bits_of(-a);
    case Op::Abs: return bits_of(std::fabs(a));
    case Op::Min: return bits_of(std::isnan(a) || a < b || (a == b && std::signbit(a)) ? a : b);
    case Op::Max: return bits_of(std::isnan(a) || a > b || (a == b && !std::signbit(a)) ? a : b);
    case Op::Sqrt: return bits_of(std::sqrt(a));
    case Op::Fma: return bits_of(std::fma(a, b, c));
    case Op::Round: return bits_of(round_to_integral(node->rounding(), a));
    case Op::FloatToInt: return node->type() == Type::I32 ? saturate<int32_t>(a) : saturate<int64_t>(a);
    case Op::FloatToFloat:
      return node->type() == Type::F32 ? bits_of(static_cast<float>(a)) : bits_of(static_cast<double>(a));
    case Op::CompareThreeWay: return std::isunordered(a, b) ? node->imm() : (a > b) - (a < b);
    default: return std::nullopt;
  }
}

template <typename T>
bool holds(Cond cond, T a, T b) {
  switch (cond) {
    case Cond::eq: return a == b;
    case Cond::ne: return a != b;
    case Cond::lt: return a < b;
    case Cond::le: return a <= b;
    case Cond::gt: return a > b;
    case Cond::ge: return a >= b;
    // Written so that they hold for a NaN.
    case Cond::ult: return !(a >= b);
    case Cond::ule: return !(a > b);
    case Cond::ugt: return !(a <= b);
    default: return !(a < b);
  }
}

std::optional<int64_t> evaluate_bits(const Node* node) {
  const Node* a = node->input(0);
  const Node* b = node->input(node->input_count() > 1 ? 1 : 0);
  const Node* c = node->input(node->input_count() - 1);
  if (node->is(Op::Bitcast)) return a->imm();
  if (node->is(Op::Compare)) return evaluate_compare(node->cond(), a, b);
  switch (a->type()) {
    case Type::I32: return evaluate_integer(node, static_cast<int32_t>(a->imm()), static_cast<int32_t>(b->imm()));
    case Type::I64: return evaluate_integer(node, a->imm(), b->imm());
    case Type::F32: return evaluate_float(node, a->f32_value(), b->f32_value(), c->f32_value());
    case Type::F64: return evaluate_float(node, a->f64_value(), b->f64_value(), c->f64_value());
    default: return std::nullopt;
  }
}

}  // namespace

Node* evaluate(Graph& graph, const Node* node) {
  if (node->input_count() == 0) return nullptr;
  for (const Node* input : node->inputs()) {
    if (!input->is_constant()) return nullptr;
  }
  const std::optional<int64_t> bits = evaluate_bits(node);
  return bits ? graph.constant(node->type(), *bits) : nullptr;
}

bool evaluate_compare(Cond cond, const Node* a, const Node* b) {
  if (a->type() == Type::F32) return holds(cond, a->f32_value(), b->f32_value());
  if (a->type() == Type::F64) return holds(cond, a->f64_value(), b->f64_value());
  // Sign extension keeps the unsigned order too.
  return is_unsigned(cond) ? holds<uint64_t>(cond, a->imm(), b->imm()) : holds(cond, a->imm(), b->imm());
}

}  // namespace hexart::compiler
