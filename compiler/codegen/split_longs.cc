// In reverse postorder each I64 node gives way to a Pair, so that by its users' turn their inputs show their halves.
#include "compiler/codegen/split_longs.h"

#include <algorithm>
#include <vector>

#include "compiler/codegen/pair_arithmetic.h"
#include "compiler/passes/passes.h"
#include "libdexfile/base/check.h"
#include "runtime/code/entrypoints.h"

namespace hexart::compiler {
namespace {

bool is_long(const Node* node) { return node->type() == Type::I64; }

// A double is accessed atomically in the way that a long is, which may mean under a lock that the runtime shares.
bool is_atomic_wide_access(const Node* node) {
  if (!is_access(node->op()) || byte_size(node->memory()) != 8) return false;
  return node->op() > Op::Store || (node->has(kVolatile | kOpaque) && node->alias() != kAliasVm);
}

class Splitter {
 public:
  Splitter(Graph& graph, FunctionRef<bool(Op)> keeps_pairs) : graph_(graph), keeps_pairs_(keeps_pairs) {}

  void run() {
    split_parameters();
    for (Block* block : graph_.blocks()) {
      for (Node* phi : block->phis()) {
        if (is_long(phi)) split_phi(phi);
      }
      for (Node* node : block->nodes()) {
        const auto inputs = node->inputs();
        if (is_long(node) || std::any_of(inputs.begin(), inputs.end(), is_long) || is_atomic_wide_access(node))
          split(node);
      }
    }
    for (const auto& [whole, halves] : phis_) {
      for (Node* input : whole->inputs()) {
        graph_.append_input(halves.low, halves_of(input).low);
        graph_.append_input(halves.high, halves_of(input).high);
      }
    }
    eliminate_dead_code(graph_);
    if (drop_unused_high_halves()) eliminate_dead_code(graph_);
  }

 private:
  Halves halves_of(Node* value) {
    if (value->is(Op::Pair)) return {value->input(0), value->input(1)};
    HEXART_CHECK(value->is_constant());
    return {graph_.constant(Type::I32, value->imm()), graph_.constant(Type::I32, value->imm() >> 32)};
  }

  Node* join_before(Node* position, Halves value) { return PairArithmetic(graph_, position, keeps_pairs_).join(value); }

  void split_parameters() {
    std::vector<Node*> parameters = graph_.collect(Op::Parameter);
    std::sort(parameters.begin(), parameters.end(), [](const Node* a, const Node* b) { return a->imm() < b->imm(); });
    uint32_t next = 0;
    for (Node* parameter : parameters) {
      if (is_long(parameter)) {
        Builder b = Builder::before(graph_, parameter);
        const Halves halves{b.parameter(Type::I32, next), b.parameter(Type::I32, next + 1)};
        graph_.replace(parameter, join_before(parameter, halves));
        next += 2;
      } else {
        parameter->attributes().imm = next++;
      }
    }
  }

  // The old phi keeps its inputs until the back edges' values are split too.
  void split_phi(Node* phi) {
    const Halves halves{graph_.new_phi(phi->block(), Type::I32), graph_.new_phi(phi->block(), Type::I32)};
    phi->replace_uses_with(join_before(phi->block()->first(), halves));
    phis_.emplace_back(phi, halves);
  }

  // The node stays, to take and give registers in twos.
  void keep(Node* node) {
    for (size_t i = 0; i < node->input_count(); ++i) {
      if (is_long(node->input(i)) && node->input(i)->is_constant())
        node->set_input(i, join_before(node, halves_of(node->input(i))));
    }
    if (!is_long(node)) return;
    Node* after = node->has_exception_edge() ? node->block()->successor(0)->first() : node->next();
    Node* pair = join_before(after, {graph_.i32(0), graph_.i32(0)});
    node->replace_uses_with(pair);
    const Halves halves = PairArithmetic(graph_, pair, keeps_pairs_).results_of(node);
    pair->set_input(0, halves.low);
    pair->set_input(1, halves.high);
  }

  void split(Node* node) {
    if (node->is(Op::Pair) || ((node->is(Op::LowHalf) || node->is(Op::HighHalf)) && !node->input(0)->is(Op::Pair)))
      return;
    PairArithmetic pairs(graph_, node, keeps_pairs_);
    if (is_atomic_wide_access(node)) return split_atomic_access(pairs, node);
    if (is_access(node->op())) return split_plain_access(pairs, node);
    if (const std::optional<Halves> result = long_result(pairs, node)) return graph_.replace(node, pairs.join(*result));
    if (Node* result = narrow_result(pairs, node)) return graph_.replace(node, result);
    keep(node);
  }

  static Node* call(PairArithmetic& pairs, LeafFunction function, Type result, Nodes arguments, Flags flags = kPure) {
    return pairs.rewriter().builder().call_leaf(static_cast<uint32_t>(function), result, arguments, flags);
  }

  Halves divide(PairArithmetic& pairs, LeafFunction function, const Node* node) {
    Node* dividend = pairs.join(halves_of(node->input(0)));
    return pairs.results_of(call(pairs, function, Type::I64, {dividend, pairs.join(halves_of(node->input(1)))}));
  }

  std::optional<Halves> long_result(PairArithmetic& pairs, Node* node) {
    Rewriter& r = pairs.rewriter();
    const auto input = [&](size_t index) { return halves_of(node->input(index)); };
    switch (const Op op = node->op()) {
      case Op::Add: return pairs.add(input(0), input(1));
      case Op::Sub: return pairs.subtract(input(0), input(1));
      case Op::Neg: return pairs.subtract(halves_of(graph_.i64(0)), input(0));
      case Op::Abs: return pairs.absolute(input(0));
      case Op::Mul: return pairs.multiply(input(0), input(1));
      case Op::MulHigh:
      case Op::UMulHigh: return pairs.multiply_high(input(0), input(1), op == Op::MulHigh);
      case Op::Div: return divide(pairs, LeafFunction::long_divide, node);
      case Op::Rem: return divide(pairs, LeafFunction::long_remainder, node);
      case Op::UDiv: return divide(pairs, LeafFunction::long_divide_unsigned, node);
      case Op::URem: return divide(pairs, LeafFunction::long_remainder_unsigned, node);
      case Op::Min: return pairs.select(pairs.compare(Cond::lt, input(0), input(1)), input(0), input(1));
      case Op::Max: return pairs.select(pairs.compare(Cond::lt, input(0), input(1)), input(1), input(0));
      case Op::And:
      case Op::Or:
      case Op::Xor: return pairs.each_half(op, input(0), input(1));
      case Op::Not: return pairs.each_half(op, input(0));
      case Op::ByteSwap: return pairs.each_half(op, {input(0).high, input(0).low});
      case Op::Shl:
      case Op::Shr:
      case Op::UShr: return pairs.shift(op, input(0), node->input(1));
      case Op::RotateLeft: return pairs.rotate_left(input(0), node->input(1));
      case Op::RotateRight: return pairs.rotate_left(input(0), r.make(Op::Neg, node->input(1)));
      case Op::SignExtend: return pairs.sign_extend(node->input(0));
      case Op::ZeroExtend: return pairs.zero_extend(node->input(0));
      case Op::Select: return pairs.select(node->input(0), input(1), input(2));
      case Op::FloatToInt: {
        Node* value = r.builder().convert(Type::F64, node->input(0));
        return pairs.results_of(call(pairs, LeafFunction::double_to_long, Type::I64, {value}));
      }
      default: return std::nullopt;
    }
  }

  Node* narrow_result(PairArithmetic& pairs, Node* node) {
    Rewriter& r = pairs.rewriter();
    const auto input = [&](size_t index) { return halves_of(node->input(index)); };
    switch (const Op op = node->op()) {
      case Op::LowHalf:
      case Op::Truncate: return input(0).low;
      case Op::HighHalf: return input(0).high;
      case Op::PopCount: {
        const Halves counts = pairs.each_half(op, input(0));
        return r.make(Op::Add, counts.low, counts.high);
      }
      case Op::LeadingZeros:
      case Op::TrailingZeros: return pairs.count_zeros(op, input(0));
      case Op::Compare: return pairs.compare(node->cond(), input(0), input(1));
      case Op::CompareThreeWay: {
        Node* is_greater = pairs.compare(Cond::gt, input(0), input(1));
        return r.make(Op::Sub, is_greater, pairs.compare(Cond::lt, input(0), input(1)));
      }
      case Op::IntToFloat: {
        const LeafFunction function =
            node->type() == Type::F32 ? LeafFunction::long_to_float : LeafFunction::long_to_double;
        return call(pairs, function, node->type(), {pairs.join(input(0))});
      }
      default: return nullptr;
    }
  }

  // Java lets a plain long tear.
  void split_plain_access(PairArithmetic& pairs, Node* node) {
    Builder& b = pairs.rewriter().builder();
    Access low = node->access();
    low.memory = MemoryType::I32;
    Access high = low;
    high.offset += 4;
    if (node->is(Op::Load)) {
      const Halves value{b.load(low, node->base(), node->index()), b.load(high, node->base(), node->index())};
      return graph_.replace(node, pairs.join(value));
    }
    const Halves value = halves_of(node->stored_value());
    b.store(low, node->base(), node->index(), value.low);
    b.store(high, node->base(), node->index(), value.high);
    graph_.remove(node);
  }

  static LeafFunction atomic_function(Op op) {
    switch (op) {
      case Op::Load: return LeafFunction::atomic_load_long;
      case Op::Store:
      case Op::Exchange: return LeafFunction::atomic_exchange_long;
      case Op::FetchAdd: return LeafFunction::atomic_add_long;
      default: return LeafFunction::atomic_compare_exchange_long;
    }
  }

  void split_atomic_access(PairArithmetic& pairs, Node* node) {
    Rewriter& r = pairs.rewriter();
    Builder& b = r.builder();
    std::vector<Node*> inputs = {node->base()};
    for (size_t i = 1; i < info(node->op()).required_inputs; ++i) {
      Node* value = node->input(i);
      inputs.push_back(pairs.join(is_long(value) ? halves_of(value) : pairs.results_of(b.bitcast(Type::I64, value))));
    }

    Node* result = nullptr;
    if (keeps_pairs_(node->op())) {
      if (node->index() != nullptr) inputs.push_back(node->index());
      Attributes attributes = node->attributes();
      attributes.memory = MemoryType::I64;
      result = b.emit(node->op(), is_float(node->type()) ? Type::I64 : node->type(), inputs, attributes);
    } else {
      inputs[0] = r.make_imm(Op::Add, b.to_word(node->base()), node->offset());
      if (node->index() != nullptr)
        inputs[0] = r.make(Op::Add, inputs[0], r.make_imm(Op::Shl, node->index(), node->shift()));
      result = call(pairs, atomic_function(node->op()), Type::I64, inputs, 0);
      if (node->is(Op::CompareAndSwap))
        result = pairs.compare(Cond::eq, pairs.results_of(result), halves_of(inputs[2]));
    }

    if (node->is(Op::Store)) return graph_.remove(node);
    if (is_long(result)) result = pairs.join(pairs.results_of(result));
    graph_.replace(node, is_float(node->type()) ? b.bitcast(node->type(), result) : result);
  }

  // A low half needs no carry. Going backwards frees whole chains of them.
  bool drop_unused_high_halves() {
    bool changed = false;
    const std::vector<Node*> lows = graph_.collect(Op::LowHalf);
    for (auto low = lows.rbegin(); low != lows.rend(); ++low) {
      Node* whole = (*low)->input(0);
      if (!whole->has_one_use()) continue;
      if (whole->is(Op::UMulWide)) {
        graph_.morph(*low, Op::Mul, {whole->input(0), whole->input(1)});
      } else if (whole->is(Op::Add) || whole->is(Op::Sub)) {
        graph_.morph(*low, whole->op(), {halves_of(whole->input(0)).low, halves_of(whole->input(1)).low});
      } else {
        continue;
      }
      remove_if_unused(whole);
      changed = true;
    }
    return changed;
  }

  void remove_if_unused(Node* whole) {
    const auto [left, right] = whole->inputs<2>();
    graph_.remove(whole);
    for (Node* pair : {left, right}) {
      if (!pair->is(Op::Pair) || pair->has_uses() || pair->block() == nullptr) continue;
      Node* high = pair->input(1);
      graph_.remove(pair);
      if (high->is(Op::HighHalf) && !high->has_uses()) graph_.remove(high);
    }
  }

  Graph& graph_;
  FunctionRef<bool(Op)> keeps_pairs_;
  std::vector<std::pair<Node*, Halves>> phis_;
};

}  // namespace

void split_longs(Graph& graph, FunctionRef<bool(Op)> keeps_pairs) { Splitter(graph, keeps_pairs).run(); }

}  // namespace hexart::compiler
