#include "tests/unit/compiler/random_program.h"

#include <algorithm>
#include <limits>
#include <random>

#include "compiler/ir/builder.h"
#include "compiler/passes/passes.h"
#include "tests/unit/compiler/program_model.h"

namespace hexart::compiler::test {
namespace {

constexpr int32_t kBackEdgeBudget = 12;

// Each block starts with a phi for every variable; the needless ones go at the end.
class ProgramBuilder {
 public:
  ProgramBuilder(Graph& graph, const Target& target, uint32_t seed)
      : graph_(graph), target_(target), random_(seed), b_(graph, graph.entry()) {}

  std::vector<uint64_t> run() {
    std::vector<uint64_t> arguments;
    const uint32_t count = 5 + below(50);
    for (uint32_t i = 0; i < count; ++i) {
      const Type type = i < 5 ? static_cast<Type>(i + 1) : any_type();
      variables_.push_back(b_.parameter(type, i));
      const uint64_t bits = type == Type::Ref ? callee_result(type, random_()) : constant(type)->imm();
      arguments.push_back(byte_size(type) == 4 ? static_cast<uint32_t>(bits) : bits);
    }
    variables_.push_back(b_.i32(kBackEdgeBudget));
    call_share_ = below(3);

    blocks_.resize(2 + below(14));
    for (Block*& block : blocks_) {
      block = graph_.new_block();
      for (const Node* variable : variables_) graph_.new_phi(block, variable->type());
    }
    jump_to(0);
    for (uint32_t index = 0; index < blocks_.size(); ++index) fill_block(index);
    remove_trivial_phis();
    eliminate_dead_code(graph_);
    return arguments;
  }

 private:
  uint32_t below(size_t bound) { return random_() % bound; }
  bool one_in(uint32_t n) { return below(n) == 0; }

  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  Type any_type() { return one_of({Type::I32, Type::I32, Type::I64, Type::F32, Type::F64, Type::Ref}); }
  Type number_type() { return one_of({Type::I32, Type::I64, Type::F32, Type::F64}); }

  // --- Expressions ---

  Node* constant(Type type) {
    using Limits = std::numeric_limits<double>;
    const auto integer = one_of<int64_t>({0, 1, -1, 2, 3, 9, 31, 32, 63, 127, 128, 255, 65535, INT32_MIN, INT32_MAX,
                                          UINT32_MAX, INT64_MIN, static_cast<int64_t>(mix(random_(), 7))});
    const double real =
        one_of({0.0, -0.0, 1.0, -2.5, 0.5, 3e9, -1e19, Limits::infinity(), Limits::quiet_NaN(), below(999) / 7.0});
    if (type == Type::Ref) return graph_.object(root_slot());
    if (is_integer(type)) return graph_.constant(type, integer);
    return type == Type::F32 ? graph_.f32(static_cast<float>(real)) : graph_.f64(real);
  }

  // The last variable counts down the back edges.
  Node*& variable(Type type) {
    for (;;) {
      Node*& candidate = variables_[below(variables_.size() - 1)];
      if (candidate->type() == type) return candidate;
    }
  }

  Node* value(Type type, int depth = 2) {
    if (depth <= 0 || one_in(3)) return one_in(4) ? constant(type) : variable(type);
    if (one_in(8)) {
      Node* test = condition(depth - 1);
      return b_.emit(Op::Select, {test, value(type, depth - 1), value(type, depth - 1)});
    }
    if (type == Type::Ref) return variable(type);
    if (one_in(4)) return load(type);
    if (one_in(5)) return conversion(type, depth - 1);
    return is_float(type) ? float_op(type, depth - 1) : integer_op(type, depth - 1);
  }

  Node* condition(int depth) {
    if (one_in(8)) return value(Type::I32, depth);
    const Type type = any_type();
    const auto cond = static_cast<Cond>(below(type == Type::Ref || one_in(3) ? 2 : 10));
    Node* left = value(type, depth);
    if (is_integer(type) && one_in(4)) {
      return b_.compare(cond, b_.binary(Op::And, left, value(type, 0)), graph_.constant(type, 0));
    }
    return b_.compare(cond, left, value(type, depth));
  }

  Node* integer_op(Type type, int depth) {
    using enum Op;
    const Op op =
        one_of({Add, Add, Add, Add, Sub, Mul, Div, Rem, UDiv, URem, MulHigh, UMulHigh,   Neg,         Abs,     Min,
                Max, And, And, Or,  Xor, Not, Not, Shl, Shl,  Shr,  UShr,    RotateLeft, RotateRight, ByteSwap});
    Node* left = value(type, depth);
    if (info(op).required_inputs == 1) return b_.unary(op, left);
    if (op == And && one_in(4)) return b_.binary(And, left, b_.binary_imm(Add, left, -1));
    Node* right = value(op >= Shl ? Type::I32 : type, depth);
    return b_.binary(op, left, op >= Div && op <= URem ? b_.binary_imm(Or, right, 1) : right);
  }

  Node* float_op(Type type, int depth) {
    using enum Op;
    const Op op = one_of({Add, Sub, Mul, Div, Neg, Abs, Min, Max, Sqrt, Fma, Round});
    if (!target_.supports(op, type)) return variable(type);
    std::vector<Node*> inputs(info(op).required_inputs);
    for (Node*& input : inputs) input = value(type, depth);
    return b_.emit(op, inputs, {.kind = static_cast<uint8_t>(op == Round ? below(4) : 0)});
  }

  Node* conversion(Type to, int depth) {
    const Type from = number_type();
    Node* source = value(from, depth);
    if (byte_size(from) == byte_size(to) && from != to && one_in(2)) {
      return b_.bitcast(to, is_float(from) ? without_nan(source) : source);
    }
    if (from == Type::I32 && to == Type::I64 && one_in(2)) return b_.unary(Op::ZeroExtend, source);
    if (to != Type::I32 || one_in(3)) return b_.convert(to, source);
    const Op op = one_of({Op::PopCount, Op::LeadingZeros, Op::TrailingZeros});
    if (is_integer(from) && target_.supports(op, from) && one_in(2)) return b_.unary(op, source);
    if (from == Type::I32 && one_in(2)) return b_.narrow(static_cast<MemoryType>(1 + below(4)), source);
    if (one_in(2)) return condition(depth);
    return b_.emit(Op::CompareThreeWay, {source, value(from, depth)}, {.imm = is_float(from) ? one_of({-1, 1}) : 0});
  }

  // The bits of a NaN are not specified.
  Node* without_nan(Node* real) {
    return b_.select(b_.compare(Cond::eq, real, real), real, graph_.constant(real->type(), 1));
  }

  struct Place {
    Access access;
    Node* base;
    Node* index;
  };

  // Aligned, and inside its object.
  Place place(Type type) {
    const MemoryType memory = type == Type::I32 ? static_cast<MemoryType>(1 + below(5)) : memory_type(type);
    Place result{{memory, static_cast<int32_t>(8 * below(16)), array_alias(memory)}, value(Type::Ref, 1), nullptr};
    if (one_in(2)) return result;
    result.access.shift = log2_size(memory);
    result.index = b_.binary_imm(Op::And, variable(one_of({Type::I32, graph_.word_type()})), 7);
    if (one_in(2)) result.index = b_.binary_imm(Op::Add, result.index, below(8));
    return result;
  }

  Node* load(Type type) {
    const Place from = place(type);
    Node* loaded = b_.load(from.access, from.base, from.index);
    if (one_in(10)) loaded->add_flags(kVolatile);
    return loaded;
  }

  // --- Statements ---

  Node* state(Node* caller = nullptr) {
    std::vector<Node*> values(below(12));
    for (Node*& entry : values) entry = value(any_type(), 0);
    Node* frame =
        graph_.frame_state({1, below(1000)}, values, values.size(), caller, caller == nullptr ? kResumeAfter : 0);
    return one_in(3) && caller == nullptr ? state(frame) : frame;
  }

  void store() {
    const Type type = number_type();
    const Place to = place(type);
    Node* stored = value(type);
    if (is_integer(type) && one_in(4)) {
      const Op op = one_of({Op::CompareAndSwap, Op::CompareExchange, Op::Exchange, Op::FetchAdd});
      Node* expected = op > Op::CompareExchange ? nullptr
                       : one_in(2)              ? variable(type)
                                                : b_.load(to.access, to.base, to.index);
      Node* old = b_.atomic(op, to.access, to.base, to.index, stored, expected);
      variable(old->type()) = old;
      return;
    }
    if (is_integer(type) && one_in(2)) {
      stored = b_.binary(one_of({Op::Add, Op::Sub, Op::And, Op::Or, Op::Xor}), b_.load(to.access, to.base, to.index),
                         stored);
    }
    b_.store(to.access, to.base, to.index, is_float(type) ? without_nan(stored) : stored)
        ->add_flags(one_in(10) ? kVolatile : 0);
  }

  Node* call() {
    const Type type = one_in(4) ? Type::Void : any_type();
    std::vector<Node*> arguments(below(std::size(kCalleeParameters) + 1));
    for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = value(kCalleeParameters[i], 1);
    const uint32_t callee = callee_number(type, arguments.size());
    return one_in(2) ? b_.call(b_.meta(callee_entry(callee)), type, arguments, state())
                     : b_.call_runtime(callee, type, arguments, state());
  }

  void assign(Node* result) {
    if (result->type() != Type::Void) variable(result->type()) = result;
  }

  // Guards seldom fail, or few programs would get far.
  void guard() {
    Node* rarely = b_.compare(Cond::eq, b_.binary_imm(Op::URem, variable(Type::I32), 11), b_.i32(7));
    if (one_in(2)) {
      Node* fails = b_.binary(Op::And, rarely, condition(1));
      b_.guard(b_.logical_not(fails), Reason::unreached, state());
      return;
    }
    const Type type = number_type();
    Node* object = b_.select(rarely, b_.null(), variable(Type::Ref));
    b_.guard(b_.compare(Cond::ne, object, b_.null()), Reason::null_check, state());
    Node* field = b_.load({memory_type(type), 8, array_alias(memory_type(type))}, object);
    assign(b_.binary(one_of({Op::Add, Op::Sub, Op::Mul}), variable(type), field));
  }

  // Float lanes hold small positive numbers, from which no NaN can come within a few steps.
  Node* vector_source(Type type, MemoryType lane) {
    const Type scalar = value_type(lane);
    if (is_float(scalar)) {
      Node* count = b_.binary_imm(Op::And, b_.binary_imm(Op::Or, variable(Type::I32), 1), 63);
      return b_.emit(Op::Broadcast, type, {b_.convert(scalar, count)}, {.memory = lane});
    }
    if (one_in(2)) return b_.emit(Op::Broadcast, type, {value(scalar, 1)}, {.memory = lane});
    return b_.emit(Op::Load, type, {variable(Type::Ref)}, {.imm = below(128), .memory = lane});
  }

  // All the sources are live at once, and there may be more of them than registers.
  void vector_statement() {
    using enum Op;
    const Type type = one_of({Type::V128, Type::V256, Type::V512});
    const MemoryType lane =
        one_of({MemoryType::I8, MemoryType::I16, MemoryType::I32, MemoryType::I64, MemoryType::F32, MemoryType::F64});
    if (!target_.supports_vector(Load, type, lane)) return;
    std::vector<Node*> sources(1 + below(20));
    for (Node*& source : sources) source = vector_source(type, lane);
    Node* result = sources[0];
    for (Node* source : sources) {
      const Op op = one_of({Add, Sub, Mul, Div, Neg, Abs, Min, Max, Sqrt, Fma, And, Or, Xor, Not, Shl, Shr, UShr});
      if (!target_.supports_vector(op, type, lane)) continue;
      if (op == Sqrt) result = b_.emit(Abs, {result}, {.memory = lane});
      std::vector<Node*> inputs = {
          result, op >= Shl ? b_.i32(static_cast<int32_t>(below(size_t{8} * byte_size(lane)))) : source, source};
      inputs.resize(info(op).required_inputs);
      result = b_.emit(op, inputs, {.memory = lane});
    }
    b_.emit(Store, Type::Void, {variable(Type::Ref), result}, {.imm = below(128), .memory = lane});
    const Op op = one_of({Add, Min, Max, And, Or, Xor});
    if (target_.supports_vector(Reduce, type, lane) && target_.supports_vector(op, type, lane)) {
      assign(b_.emit(Reduce, value_type(lane), {result}, {.imm = static_cast<int64_t>(op), .memory = lane}));
    }
  }

  void statement() {
    const uint32_t choice = below(20);
    if (choice < call_share_) return assign(call());
    if (choice == 2 && call_share_ > 0) {
      return assign(b_.call_leaf(0, Type::I32, {value(Type::F64), value(Type::I32), value(Type::I64)}));
    }
    if (choice == 3) return guard();
    if (choice == 4) return void(b_.emit(Op::Poll, {}, {}, state()));
    if (choice < 8) return store();
    if (choice == 9) return vector_statement();
    const Type type = any_type();
    choice == 8 ? std::swap(variable(type), variable(type)) : assign(value(type, 3));
  }

  // --- Control flow ---

  void jump_to(uint32_t index) {
    Block* target = blocks_[std::min<size_t>(index, blocks_.size() - 1)];
    b_.jump(target);
    size_t i = 0;
    for (Node* phi : target->phis()) graph_.append_input(phi, variables_[i++]);
  }

  void jump_from(Block* block, uint32_t index) {
    b_.move_to_end(block);
    jump_to(index);
  }

  void fill_block(uint32_t index) {
    b_.move_to_end(blocks_[index]);
    variables_.clear();
    for (Node* phi : blocks_[index]->phis()) variables_.push_back(phi);
    for (uint32_t left = below(8); left > 0; --left) statement();
    if (index + 1 == blocks_.size()) return finish();
    switch (below(6)) {
      case 0: return jump_to(index + 1);
      case 1: return end_with_switch(index);
      case 2: return end_with_call(index);
      case 3: return end_with_branch(condition(2), index + 1 + below(3), index + 1);
      default:
        variables_.back() = b_.add(variables_.back(), b_.i32(-1));
        return end_with_branch(b_.compare(Cond::gt, variables_.back(), b_.i32(static_cast<int32_t>(below(8)))),
                               index - below(std::min(index + 1, 4U)), index + 1);
    }
  }

  void end_with_branch(Node* test, uint32_t if_true, uint32_t if_false) {
    Block* taken = graph_.new_block();
    Block* other = graph_.new_block();
    b_.branch(test, taken, other, one_of({0.5F, 0.9F, 0.9F, 0.1F, kUnlikely, 1 - kUnlikely}));
    jump_from(taken, if_true);
    jump_from(other, if_false);
  }

  void end_with_switch(uint32_t index) {
    std::vector<Block*> targets(2 + below(4));
    for (Block*& target : targets) target = graph_.new_block();
    std::vector<SwitchCase> cases(1 + below(14));
    int32_t key = one_of({-9, -1, INT32_MIN});
    for (SwitchCase& c : cases) {
      c = {key, below(targets.size())};
      key += one_of({1, 1, 1, 2, 3, 200});
    }
    Node* selector = b_.add(b_.binary_imm(Op::Rem, value(Type::I32), 12), b_.i32(cases[below(cases.size())].value));
    b_.switch_on(selector, cases, targets);
    for (uint32_t i = 0; i < targets.size(); ++i) jump_from(targets[i], index + 1 + i % 3);
  }

  void end_with_call(uint32_t index) {
    if (call_share_ == 0) return jump_to(index + 1);
    Node* result = call();
    Block* pad = b_.new_landing_pad();
    b_.add_exception_edge(result, pad);
    const std::vector<Node*> before = variables_;
    assign(result);
    jump_to(index + 1);
    variables_ = before;
    assign(pad->first());
    jump_from(pad, index + 1 + below(3));
  }

  // A final frame state shows most of the variables.
  void finish() {
    std::vector<Node*> shown;
    std::copy_if(variables_.begin(), variables_.end(), std::back_inserter(shown), [this](Node*) { return !one_in(4); });
    b_.emit(Op::Poll, {}, {}, graph_.frame_state({1, 0}, shown, shown.size()));
    b_.return_value(value(any_type()));
  }

  void remove_trivial_phis() {
    for (bool changed = true; changed;) {
      changed = false;
      for (Block* block : graph_.blocks()) {
        for (Node* phi : block->phis()) changed |= try_to_remove(phi);
      }
    }
  }

  bool try_to_remove(Node* phi) {
    Node* only = nullptr;
    for (Node* input : phi->inputs()) {
      if (input != phi && only != nullptr && input != only) return false;
      if (input != phi) only = input;
    }
    graph_.replace(phi, only);
    return true;
  }

  Graph& graph_;
  const Target& target_;
  std::mt19937 random_;
  Builder b_;
  std::vector<Block*> blocks_;
  std::vector<Node*> variables_;
  uint32_t call_share_ = 0;
};

}  // namespace

std::vector<uint64_t> build_random_program(Graph& graph, const Target& target, uint32_t seed) {
  return ProgramBuilder(graph, target, seed).run();
}

}  // namespace hexart::compiler::test
