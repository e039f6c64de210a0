// Algebra. Constants move to the right and merge; a subtracted constant becomes an added one.
#include <bit>
#include <cmath>

#include "compiler/ir/facts.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

// A constant's bits, without the sign extension of an I32.
uint64_t unsigned_value(const Node* constant) {
  return constant->type() == Type::I32 ? static_cast<uint32_t>(constant->imm()) : constant->imm();
}

bool is_power_of_two(const Node* node) { return node->is_constant() && std::has_single_bit(unsigned_value(node)); }
int log2_of(const Node* constant) { return std::countr_zero(unsigned_value(constant)); }

// (x op c1) op c2 is x op (c1 op c2).
Node* merge_constants(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  if (!b->is_constant() || !has_constant_operand(a, node->op())) return nullptr;
  return r.make(node->op(), a->input(0), r.make(node->op(), a->input(1), b));
}

Node* simplify_add(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  if (b->is_constant(0)) return a;
  if (b->is(Op::Neg)) return r.make(Op::Sub, a, b->input(0));
  if (a->is(Op::Neg)) return r.make(Op::Sub, b, a->input(0));
  if (a->is(Op::Sub) && a->input(1) == b) return a->input(0);
  if (b->is(Op::Sub) && b->input(1) == a) return b->input(0);
  if (b->is_constant() && a->is(Op::Sub) && a->input(0)->is_constant()) {
    return r.make(Op::Sub, r.make(Op::Add, a->input(0), b), a->input(1));
  }
  return merge_constants(r, node);
}

Node* simplify_sub(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  if (a->unrefined() == b->unrefined()) return r.constant(node->type(), 0);
  if (b->is_constant()) return r.make(Op::Add, a, r.make(Op::Neg, b));
  if (a->is_constant(0)) return r.make(Op::Neg, b);
  if (b->is(Op::Neg)) return r.make(Op::Add, a, b->input(0));
  if (a->is(Op::Add) && a->input(0) == b) return a->input(1);
  if (a->is(Op::Add) && a->input(1) == b) return a->input(0);
  if (b->is(Op::Add) && b->input(0) == a) return r.make(Op::Neg, b->input(1));
  if (b->is(Op::Sub) && b->input(0) == a) return b->input(1);
  if (a->is_constant() && has_constant_operand(b, Op::Add)) {
    return r.make(Op::Sub, r.make(Op::Sub, a, b->input(1)), b->input(0));
  }
  return nullptr;
}

Node* simplify_mul(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  if (b->is_constant(0)) return b;
  if (b->is_constant(-1)) return r.make(Op::Neg, a);
  if (is_power_of_two(b)) return r.make_imm(Op::Shl, a, log2_of(b));
  return merge_constants(r, node);
}

// Other constant divisors wait for reduce_strength(), so that ranges see through them until then.
Node* simplify_division(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  if (!b->is_constant()) return nullptr;
  const bool is_signed = node->is(Op::Div) || node->is(Op::Rem);
  const bool wants_quotient = node->is(Op::Div) || node->is(Op::UDiv);
  if (is_signed && (b->imm() == 1 || b->imm() == -1)) {
    return wants_quotient ? r.make(Op::Mul, a, b) : r.constant(node->type(), 0);
  }
  if (!is_power_of_two(b) || (is_signed && (b->imm() < 0 || dividend_may_be_negative(node)))) return nullptr;
  return wants_quotient ? r.make_imm(Op::UShr, a, log2_of(b))
                        : r.make_imm(Op::And, a, static_cast<int64_t>(unsigned_value(b) - 1));
}

Node* simplify_min_max(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  if (a == b) return a;
  const Range left = range_of(a);
  const Range right = range_of(b);
  if (left.max <= right.min) return node->is(Op::Min) ? a : b;
  if (right.max <= left.min) return node->is(Op::Min) ? b : a;
  return merge_constants(r, node);
}

Node* simplify_and(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  if (a == b || b->is_constant(-1)) return a;
  if (!b->is_constant()) return nullptr;
  const uint64_t mask = unsigned_value(b);
  if (mask == 0) return b;
  if (std::has_single_bit(mask + 1) && b->imm() > 0 && range_of(a).within({0, b->imm()})) return a;
  if (a->is(Op::SignExtend) && mask <= UINT32_MAX) {
    return r.make(Op::ZeroExtend, r.make_imm(Op::And, a->input(0), b->imm()));
  }
  if (a->is(Op::Narrow) && mask >> (8 * byte_size(a->memory())) == 0) return r.make(Op::And, a->input(0), b);
  if (a->is(Op::Load) && a->memory() == MemoryType::I8 && mask == UINT8_MAX) return r.narrow(MemoryType::U8, a);
  if (a->is(Op::Load) && a->memory() == MemoryType::I16 && mask == UINT16_MAX) return r.narrow(MemoryType::U16, a);
  return merge_constants(r, node);
}

// Whether two shift distances add up to the width, and neither is 0 unless `zero_is_fine`.
bool are_complementary(Node* a, Node* b, int64_t width, bool zero_is_fine) {
  if (a->is_constant() && b->is_constant()) return a->imm() + b->imm() == width;
  const auto is_negation = [&](Node* x, Node* of) {
    return (x->is(Op::Neg) && x->input(0) == of) ||
           (x->is(Op::Sub) && x->input(0)->is_constant(width) && x->input(1) == of);
  };
  return zero_is_fine && (is_negation(a, b) || is_negation(b, a));
}

Node* match_rotation(Rewriter& r, Node* node) {
  auto [left, right] = node->inputs<2>();
  if (!left->is(Op::Shl)) std::swap(left, right);
  if (!left->is(Op::Shl) || !right->is(Op::UShr) || left->input(0) != right->input(0)) return nullptr;
  if (!are_complementary(left->input(1), right->input(1), bit_size(node->type()), node->is(Op::Or))) return nullptr;
  return r.make(Op::RotateLeft, left->input(0), left->input(1));
}

Node* simplify_or_xor(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  const bool is_or = node->is(Op::Or);
  if (b->is_constant(0)) return a;
  if (a == b) return is_or ? a : r.constant(node->type(), 0);
  if (b->is_constant(-1)) return is_or ? b : r.make(Op::Not, a);
  if (!is_or && b->is_constant(1) && a->is(Op::Compare)) return r.compare_imm(Cond::eq, a, 0);
  if (Node* rotation = match_rotation(r, node)) return rotation;
  return merge_constants(r, node);
}

Node* merge_shifts(Rewriter& r, Node* node, int64_t distance) {
  Node* a = node->input(0);
  const int64_t width = bit_size(node->type());
  if (has_constant_operand(a, node->op())) {
    const int64_t total = distance + (a->input(1)->imm() & (width - 1));
    if (total < width || node->is(Op::RotateLeft) || node->is(Op::RotateRight)) {
      return r.make_imm(node->op(), a->input(0), total);
    }
    return node->is(Op::Shr) ? r.make_imm(Op::Shr, a->input(0), width - 1) : r.constant(node->type(), 0);
  }
  if (!a->is(Op::Shl) || !a->input(1)->is_constant(distance)) return nullptr;
  if (node->is(Op::UShr)) return r.make_imm(Op::And, a->input(0), Range::of(node->type()).max >> (distance - 1));
  if (!node->is(Op::Shr) || node->type() != Type::I32 || (distance != 16 && distance != 24)) return nullptr;
  return r.narrow(distance == 24 ? MemoryType::I8 : MemoryType::I16, a->input(0));
}

Node* simplify_shift(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  const int64_t mask = bit_size(node->type()) - 1;
  if (a->is_constant(0)) return a;
  if (has_constant_operand(b, Op::And) && (b->input(1)->imm() & mask) == mask)
    return r.make(node->op(), a, b->input(0));
  if (!b->is_constant()) return nullptr;
  const int64_t distance = b->imm() & mask;
  if (distance == 0) return a;
  return distance != b->imm() ? r.make_imm(node->op(), a, distance) : merge_shifts(r, node, distance);
}

Node* simplify_narrow(Rewriter& r, Node* node) {
  Node* a = node->input(0);
  const MemoryType memory = node->memory();
  if (range_of(a).within(range_of(memory))) return a;
  const int64_t mask = (int64_t{1} << (8 * byte_size(memory))) - 1;
  if ((a->is(Op::Narrow) && byte_size(a->memory()) >= byte_size(memory)) ||
      (has_constant_operand(a, Op::And) && (a->input(1)->imm() & mask) == mask)) {
    return r.narrow(memory, a->input(0));
  }
  return nullptr;
}

Node* simplify_truncate(Rewriter& r, Node* a) {
  const auto is_extension = [](const Node* x) { return x->is(Op::SignExtend) || x->is(Op::ZeroExtend); };
  if (is_extension(a)) return a->input(0);
  const bool keeps_low_bits = a->is(Op::Add) || a->is(Op::Sub) || a->is(Op::Mul) || a->is(Op::And);
  if (!keeps_low_bits) return nullptr;
  for (const Node* input : a->inputs()) {
    if (!is_extension(input) && !input->is_constant()) return nullptr;
  }
  return r.make(a->op(), r.make(Op::Truncate, a->input(0)), r.make(Op::Truncate, a->input(1)));
}

Node* simplify_integer(Rewriter& r, Node* node) {
  Node* a = node->input(0);
  switch (node->op()) {
    case Op::Add: return simplify_add(r, node);
    case Op::Sub: return simplify_sub(r, node);
    case Op::Mul: return simplify_mul(r, node);
    case Op::Div:
    case Op::Rem:
    case Op::UDiv:
    case Op::URem: return simplify_division(r, node);
    case Op::Min:
    case Op::Max: return simplify_min_max(r, node);
    case Op::And: return simplify_and(r, node);
    case Op::Or:
    case Op::Xor: return simplify_or_xor(r, node);
    case Op::Shl:
    case Op::Shr:
    case Op::UShr:
    case Op::RotateLeft:
    case Op::RotateRight: return simplify_shift(r, node);
    case Op::Neg:
      if (a->is(Op::Sub)) return r.make(Op::Sub, a->input(1), a->input(0));
      [[fallthrough]];
    case Op::Not:
    case Op::ByteSwap: return a->is(node->op()) ? a->input(0) : nullptr;
    case Op::Abs: return range_of(a).min >= 0 ? a : nullptr;
    case Op::Narrow: return simplify_narrow(r, node);
    case Op::Truncate: return simplify_truncate(r, a);
    default: return nullptr;
  }
}

// Only what is exact for every operand, NaN and the zeros included.
Node* simplify_float(Rewriter& r, Node* node) {
  Node* a = node->input(0);
  if (node->is(Op::Neg)) return a->is(Op::Neg) ? a->input(0) : nullptr;
  if (node->is(Op::FloatToFloat) && node->type() == Type::F32) {
    // A double has enough digits that rounding its square root again gives the float's.
    Node* widened = a->is(Op::Sqrt) ? a->input(0) : a;
    if (!widened->is(Op::FloatToFloat)) return nullptr;
    return widened == a ? widened->input(0) : r.make(Op::Sqrt, widened->input(0));
  }
  if (node->input_count() != 2 || !node->input(1)->is_constant()) return nullptr;
  const bool is_double = node->type() == Type::F64;
  const double b = is_double ? node->input(1)->f64_value() : node->input(1)->f32_value();
  if (node->is(Op::Mul) && b == 1) return a;
  if (node->is(Op::Mul) && b == 2) return r.make(Op::Add, a, a);
  constexpr int kSafeExponent = 100;  // The reciprocal is a normal number in either type.
  int exponent = 0;
  if (node->is(Op::Div) && std::fabs(std::frexp(b, &exponent)) == 0.5 && std::abs(exponent) < kSafeExponent) {
    return r.make(Op::Mul, a, is_double ? r.graph().f64(1 / b) : r.graph().f32(static_cast<float>(1 / b)));
  }
  return nullptr;
}

}  // namespace

Node* simplify_arithmetic(Rewriter& rewriter, Node* node) {
  Node* a = node->input(0);
  if (node->has_effect(kCommutative) && a->is_constant() && !node->input(1)->is_constant()) {
    node->set_input(0, node->input(1));
    node->set_input(1, a);
    return node;
  }
  if (node->is(Op::Bitcast)) return a->is(Op::Bitcast) && a->input(0)->type() == node->type() ? a->input(0) : nullptr;
  if (is_integer(node->type())) return simplify_integer(rewriter, node);
  return is_float(node->type()) ? simplify_float(rewriter, node) : nullptr;
}

}  // namespace hexart::compiler
