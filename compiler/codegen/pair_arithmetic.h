// 64-bit arithmetic on halves of 32 bits. It makes no branches, and folds what constant halves allow.
#pragma once

#include "compiler/passes/rewriter.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

struct Halves {
  Node* low;
  Node* high;
};

// Makes its nodes before `position`.
class PairArithmetic {
 public:
  PairArithmetic(Graph& graph, Node* position, FunctionRef<bool(Op)> keeps_pairs)
      : r_(graph, position), keeps_pairs_(keeps_pairs) {}

  Rewriter& rewriter() { return r_; }
  Node* join(Halves value) { return r_.builder().emit(Op::Pair, {value.low, value.high}); }
  // Of an op that gives two registers.
  Halves results_of(Node* node) {
    return {r_.builder().unary(Op::LowHalf, node), r_.builder().unary(Op::HighHalf, node)};
  }

  Halves sign_extend(Node* value) { return {value, r_.make_imm(Op::Shr, value, 31)}; }
  Halves zero_extend(Node* value) { return {value, r_.constant(Type::I32, 0)}; }
  Halves each_half(Op op, Halves a) { return {r_.make(op, a.low), r_.make(op, a.high)}; }
  Halves each_half(Op op, Halves a, Halves b) { return {r_.make(op, a.low, b.low), r_.make(op, a.high, b.high)}; }
  Halves select(Node* condition, Halves a, Halves b) {
    return {select(condition, a.low, b.low), select(condition, a.high, b.high)};
  }

  Halves add(Halves a, Halves b);
  Halves subtract(Halves a, Halves b);
  Halves absolute(Halves a);
  Halves multiply(Halves a, Halves b);
  Halves multiply_high(Halves a, Halves b, bool is_signed);
  Halves shift(Op op, Halves a, Node* distance);
  Halves rotate_left(Halves a, Node* distance);
  Node* count_zeros(Op op, Halves a);
  Node* compare(Cond cond, Halves a, Halves b);

 private:
  Node* select(Node* condition, Node* a, Node* b) { return r_.simplified(r_.builder().select(condition, a, b)); }
  Halves multiply_wide(Node* a, Node* b);
  Node* funnel(Op op, Node* main, Node* neighbour, Node* distance);
  Node* is_less(bool is_signed, Halves a, Halves b);

  Rewriter r_;
  FunctionRef<bool(Op)> keeps_pairs_;
};

}  // namespace hexart::compiler
