// Replaces multiplications and divisions by constants with cheaper operations. It runs late, because the results hide
// their ranges from the other passes. The multipliers are Granlund and Montgomery's.
#include <bit>

#include "compiler/ir/facts.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

// floor(2^power / divisor) + 1, cut to 64 bits, and by how much its product with the divisor exceeds 2^power.
struct Reciprocal {
  uint64_t multiplier;
  uint64_t error;
};

Reciprocal reciprocal(uint64_t divisor, int power) {
  uint64_t quotient = 0;
  uint64_t remainder = 1;
  for (int bit = 0; bit < power; ++bit) {
    const bool fits = remainder >= divisor - remainder;
    quotient = quotient * 2 + (fits ? 1 : 0);
    remainder = remainder * 2 - (fits ? divisor : 0);
  }
  return {quotient + 1, divisor - remainder};
}

// `divisor` is above 2, below 2^(width - 1), and no power of two.
Node* multiply_by_reciprocal(Rewriter& r, Node* a, uint64_t divisor) {
  const auto width = static_cast<int>(bit_size(a->type()));
  // The smallest shift whose error cannot reach the quotient, for dividends of up to width - 1 bits.
  int shift = 0;
  while (reciprocal(divisor, width + shift).error > uint64_t{2} << shift) ++shift;
  const uint64_t multiplier = reciprocal(divisor, width + shift).multiplier;
  if (a->type() != r.graph().word_type() && a->type() == Type::I32) {
    Node* product = r.make_imm(Op::Mul, r.make(Op::SignExtend, a), static_cast<int64_t>(multiplier));
    return r.make(Op::Truncate, r.make_imm(Op::Shr, product, width + shift));
  }
  Node* high = r.make_imm(Op::MulHigh, a, static_cast<int64_t>(multiplier));
  // A multiplier with its top bit set was taken as negative.
  if (multiplier >> (width - 1) != 0) high = r.make(Op::Add, high, a);
  return r.make_imm(Op::Shr, high, shift);
}

Node* quotient(Rewriter& r, Node* a, uint64_t divisor, bool may_be_negative) {
  const auto width = static_cast<int>(bit_size(a->type()));
  if (std::has_single_bit(divisor)) {
    const int shift = std::countr_zero(divisor);
    if (!may_be_negative) return r.make_imm(Op::UShr, a, shift);
    // Adding divisor - 1 to a negative dividend makes the shift round toward zero.
    Node* bias = r.make_imm(Op::UShr, shift == 1 ? a : r.make_imm(Op::Shr, a, width - 1), width - shift);
    return r.make_imm(Op::Shr, r.make(Op::Add, a, bias), shift);
  }
  Node* floor = multiply_by_reciprocal(r, a, divisor);
  return may_be_negative ? r.make(Op::Sub, floor, r.make_imm(Op::Shr, a, width - 1)) : floor;
}

Node* reduce_multiplication(Rewriter& r, Node* a, int64_t factor) {
  if (factor < 3 || factor == INT64_MAX) return nullptr;
  const auto bits = static_cast<uint64_t>(factor);
  if (std::has_single_bit(bits - 1)) return r.make(Op::Add, r.make_imm(Op::Shl, a, std::countr_zero(bits - 1)), a);
  if (std::has_single_bit(bits + 1)) return r.make(Op::Sub, r.make_imm(Op::Shl, a, std::countr_zero(bits + 1)), a);
  return nullptr;
}

Node* reduce_division(Rewriter& r, Node* node) {
  const auto [a, b] = node->inputs<2>();
  const int64_t divisor = b->imm();
  if (divisor == Range::of(node->type()).min || std::abs(divisor) < 2) return nullptr;
  const bool may_be_negative = dividend_may_be_negative(node);
  const int64_t magnitude = std::abs(divisor);
  Node* result = quotient(r, a, magnitude, may_be_negative);
  if (node->is(Op::Div)) return divisor < 0 ? r.make(Op::Neg, result) : result;
  Node* product = reduce_multiplication(r, result, magnitude);
  return r.make(Op::Sub, a, product != nullptr ? product : r.make_imm(Op::Mul, result, magnitude));
}

// An extension of a narrow load that has no other use is done by the load.
Node* absorb_into_load(Node* narrow) {
  Node* load = narrow->input(0);
  if (!load->is(Op::Load) || !load->has_one_use() || byte_size(load->memory()) != byte_size(narrow->memory())) {
    return nullptr;
  }
  load->attributes().memory = narrow->memory();
  return load;
}

Node* reduce(Rewriter& r, Node* node) {
  if (!is_integer(node->type())) return nullptr;
  if (node->is(Op::Narrow)) return absorb_into_load(node);
  if (has_constant_operand(node, Op::Mul)) return reduce_multiplication(r, node->input(0), node->input(1)->imm());
  return has_constant_operand(node, Op::Div) || has_constant_operand(node, Op::Rem) ? reduce_division(r, node)
                                                                                    : nullptr;
}

}  // namespace

void reduce_strength(Graph& graph) {
  for (const Block* block : graph.blocks()) {
    for (Node* node : block->nodes()) {
      Rewriter rewriter(graph, node);
      if (Node* cheaper = reduce(rewriter, node)) graph.replace(node, cheaper);
    }
  }
}

}  // namespace hexart::compiler
