// The reference for compiled code: the meaning of each op, written as plainly as possible.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>

#include "libdexfile/base/check.h"
#include "runtime/code/entrypoints.h"
#include "runtime/code/leaf_functions.h"
#include "tests/unit/compiler/program_model.h"

namespace hexart::compiler::test {
namespace {

template <typename T>
bool holds(Cond cond, T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    if (is_unsigned(cond)) {
      const auto order = static_cast<std::make_unsigned_t<T>>(a) <=> static_cast<std::make_unsigned_t<T>>(b);
      a = order < 0 ? -1 : order > 0;
      b = 0;
    }
  } else if (is_unsigned(cond) && std::isunordered(a, b)) {
    return true;
  }
  const bool answers[] = {a == b, a != b, (a < b), a <= b, (a > b), a >= b, (a < b), a <= b, (a > b), a >= b};
  return answers[static_cast<size_t>(cond)];
}

template <typename F>
uint64_t bits_of(F value) {
  uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

template <typename T>
T from_bits(uint64_t bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

uint64_t extend(MemoryType memory, uint64_t bits) {
  const unsigned unused = 64 - 8 * byte_size(memory);
  const bool is_signed = memory == MemoryType::I8 || memory == MemoryType::I16;
  return is_signed ? static_cast<int64_t>(bits << unused) >> unused : bits << unused >> unused;
}

template <typename U>
U unsigned_high_product(U a, U b) {
  constexpr unsigned kHalf = 4 * sizeof(U);
  constexpr U kLow = (U{1} << kHalf) - 1;
  const U first = (a >> kHalf) * (b & kLow) + ((a & kLow) * (b & kLow) >> kHalf);
  const U second = (a & kLow) * (b >> kHalf) + (first & kLow);
  return (a >> kHalf) * (b >> kHalf) + (first >> kHalf) + (second >> kHalf);
}

template <typename S>
uint64_t integer_op(const Node* node, Op op, uint64_t left, uint64_t right) {
  using U = std::make_unsigned_t<S>;
  const U a = left;
  const U b = right;
  const S x = a;
  const S y = b;
  const int count = b % (8 * sizeof(S));
  switch (op) {
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::Div: return y == -1 ? 0 - a : static_cast<U>(x / y);
    case Op::Rem: return y == -1 ? 0 : x % y;
    case Op::UDiv: return a / b;
    case Op::URem: return a % b;
    case Op::MulHigh: return unsigned_high_product(a, b) - (x < 0 ? b : 0) - (y < 0 ? a : 0);
    case Op::UMulHigh: return unsigned_high_product(a, b);
    case Op::Neg: return 0 - a;
    case Op::Abs: return x < 0 ? 0 - a : a;
    case Op::Min: return std::min(x, y);
    case Op::Max: return std::max(x, y);
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Not: return ~a;
    case Op::Shl: return a << count;
    case Op::Shr: return x >> count;
    case Op::UShr: return a >> count;
    case Op::RotateLeft: return std::rotl(a, count);
    case Op::RotateRight: return std::rotr(a, count);
    case Op::PopCount: return std::popcount(a);
    case Op::LeadingZeros: return std::countl_zero(a);
    case Op::TrailingZeros: return std::countr_zero(a);
    case Op::ByteSwap: return __builtin_bswap64(a) >> (64 - 8 * sizeof(S));
    case Op::Narrow: return extend(node->memory(), a);
    case Op::SignExtend: return x;
    case Op::IntToFloat:
      return node->type() == Type::F32 ? bits_of(static_cast<float>(x)) : bits_of(static_cast<double>(x));
    case Op::Compare: return holds(node->cond(), x, y);
    case Op::CompareThreeWay: return x < y ? -1 : x > y;
    default: return a;
  }
}

template <typename S, typename F>
S saturate(F value) {
  if (std::isnan(value)) return 0;
  if (value >= static_cast<F>(std::numeric_limits<S>::max())) return std::numeric_limits<S>::max();
  return value <= static_cast<F>(std::numeric_limits<S>::min()) ? std::numeric_limits<S>::min() : static_cast<S>(value);
}

template <typename F>
uint64_t float_op(const Node* node, uint64_t left, uint64_t right, uint64_t third) {
  const F a = from_bits<F>(left);
  const F b = from_bits<F>(right);
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  switch (node->op()) {
    case Op::Add: return bits_of(a + b);
    case Op::Sub: return bits_of(a - b);
    case Op::Mul: return bits_of(a * b);
    case Op::Div: return bits_of(a / b);
    case Op::Neg: return bits_of(-a);
    case Op::Abs: return bits_of(std::abs(a));
    case Op::Min: return std::isunordered(a, b) ? bits_of(a + b) : bits_of(a_is_less ? a : b);
    case Op::Max: return std::isunordered(a, b) ? bits_of(a + b) : bits_of(a_is_less ? b : a);
    case Op::Sqrt: return bits_of(std::sqrt(a));
    case Op::Fma: return bits_of(std::fma(a, b, from_bits<F>(third)));
    case Op::Round: {
      const F rounded[] = {std::nearbyint(a), std::floor(a), std::ceil(a), std::trunc(a)};
      return bits_of(rounded[static_cast<size_t>(node->rounding())]);
    }
    case Op::FloatToInt: return node->type() == Type::I32 ? saturate<int32_t>(a) : saturate<int64_t>(a);
    case Op::FloatToFloat:
      return node->type() == Type::F32 ? bits_of(static_cast<float>(a)) : bits_of(static_cast<double>(a));
    case Op::Compare: return holds(node->cond(), a, b);
    case Op::CompareThreeWay: return std::isunordered(a, b) ? node->imm() : a < b ? -1 : a > b;
    default: return left;
  }
}

class Evaluator {
 public:
  Evaluator(Graph& graph, std::span<const uint64_t> arguments) : arguments_(arguments), values_(graph.node_count()) {
    outcome_.heap = initial_heap();
  }

  Outcome run(const Block* block) {
    for (;;) {
      successor_ = 0;
      for (const Node* node : block->nodes()) {
        const uint64_t value = step(node);
        values_[node->id()] = byte_size(node->type()) == 4 ? static_cast<uint32_t>(value) : value;
        if (outcome_.deoptimized || node->is(Op::Return)) return outcome_;
      }
      const Edge edge = block->successors()[successor_];
      std::vector<std::pair<uint32_t, uint64_t>> phis;
      for (const Node* phi : edge->phis()) phis.emplace_back(phi->id(), input(phi, edge.index));
      for (const auto& [id, value] : phis) values_[id] = value;
      block = edge.block;
    }
  }

 private:
  uint64_t input(const Node* user, size_t index) const {
    if (index >= user->input_count()) return 0;
    const Node* node = user->input(index);
    if (node->is(Op::Object)) return kObjectSize;
    if (!node->is_constant()) return values_[node->id()];
    return byte_size(node->type()) == 4 ? static_cast<uint32_t>(node->imm()) : node->imm();
  }

  uint64_t hash_inputs(const Node* node, size_t first, uint64_t hash) const {
    for (size_t i = first; i < node->input_count(); ++i) hash = mix_value(hash, node->input(i)->type(), input(node, i));
    return hash;
  }

  void pass_safepoint(const Node* node) {
    for (const Node* state = node->state(); state != nullptr; state = state->state()) {
      outcome_.history = hash_inputs(state, 0, mix(outcome_.history, state->origin().pc));
    }
  }

  uint64_t call(const Node* node) {
    const uint64_t hash = hash_inputs(node, node->is(Op::Call) ? 1 : 0, 0);
    outcome_.history = mix(outcome_.history, hash);
    pass_safepoint(node);
    successor_ = node->has_exception_edge() && callee_throws(hash) ? 1 : 0;
    return callee_result(node->type(), hash);
  }

  uint64_t call_leaf(LeafFunction function, uint64_t a, uint64_t b, uint64_t c) {
    using enum LeafFunction;
    const auto x = static_cast<int64_t>(a);
    const auto y = static_cast<int64_t>(b);
    const auto cell = [&]() -> uint64_t& { return reinterpret_cast<uint64_t&>(outcome_.heap.at(a)); };
    switch (function) {
      case long_divide: return leaf::long_divide(x, y);
      case long_remainder: return leaf::long_remainder(x, y);
      case long_divide_unsigned: return leaf::long_divide_unsigned(a, b);
      case long_remainder_unsigned: return leaf::long_remainder_unsigned(a, b);
      case long_to_float: return bits_of(leaf::long_to_float(x));
      case long_to_double: return bits_of(leaf::long_to_double(x));
      case double_to_long: return leaf::double_to_long(from_bits<double>(a));
      case atomic_load_long: return cell();
      case atomic_exchange_long: return std::exchange(cell(), b);
      case atomic_add_long: return std::exchange(cell(), cell() + b);
      case atomic_compare_exchange_long: return std::exchange(cell(), cell() == c ? b : cell());
      default: return leaf_function(from_bits<double>(a), static_cast<int32_t>(b), static_cast<int64_t>(c));
    }
  }

  uint64_t access(const Node* node) {
    const uint64_t index = node->index() != nullptr ? input(node, node->input_count() - 1) : 0;
    const uint64_t at = input(node, 0) + (index << node->shift()) + node->offset();
    const size_t size = byte_size(node->memory());
    HEXART_CHECK(at >= kObjectSize && at + size <= outcome_.heap.size());
    uint64_t old = 0;
    std::memcpy(&old, &outcome_.heap[at], size);
    old = extend(node->memory(), old);
    const bool compares = node->is(Op::CompareAndSwap) || node->is(Op::CompareExchange);
    const bool writes = compares ? old == extend(node->memory(), input(node, 2)) : !node->is(Op::Load);
    const uint64_t value = input(node, 1) + (node->is(Op::FetchAdd) ? old : 0);
    if (writes) std::memcpy(&outcome_.heap[at], &value, size);
    return node->is(Op::CompareAndSwap) ? writes : old;
  }

  // Narrow lanes are computed sign-extended, except for an unsigned shift.
  static uint64_t lane_op(const Node* node, Op op, uint64_t a, uint64_t b, uint64_t c) {
    switch (const MemoryType lane = node->memory()) {
      case MemoryType::F32: return float_op<float>(node, a, b, c);
      case MemoryType::F64: return float_op<double>(node, a, b, c);
      case MemoryType::I64: return integer_op<int64_t>(node, op, a, b);
      default: return integer_op<int32_t>(node, op, op == Op::UShr ? a : extend(lane, a), extend(lane, b));
    }
  }

  // A scalar input is the same in every lane.
  uint64_t lane_of(const Node* user, size_t index, size_t at) {
    if (index >= user->input_count() || !is_vector(user->input(index)->type())) return input(user, index);
    uint64_t bits = 0;
    std::memcpy(&bits, &vectors_[user->input(index)][at], byte_size(user->memory()));
    return bits;
  }

  uint64_t vector_step(const Node* node, Type type) {
    const size_t size = byte_size(node->memory());
    uint8_t* result = vectors_[node].data();
    if (is_access(node->op())) {
      uint8_t* memory = &outcome_.heap[input(node, 0) + node->offset()];
      node->is(Op::Load) ? std::copy_n(memory, byte_size(type), result)
                         : std::copy_n(vectors_[node->input(1)].data(), byte_size(type), memory);
      return 0;
    }
    uint64_t total = lane_of(node, 0, 0);
    for (size_t at = 0; at < byte_size(type); at += size) {
      const uint64_t a = lane_of(node, 0, at);
      if (node->is(Op::Reduce) && at > 0) total = lane_op(node, static_cast<Op>(node->imm()), total, a, 0);
      const uint64_t lane = lane_op(node, node->op(), a, lane_of(node, 1, at), lane_of(node, 2, at));
      std::memcpy(result + at, &lane, size);
    }
    return total;
  }

  uint64_t step(const Node* node) {
    if (is_vector(node->type())) return vector_step(node, node->type());
    for (const Node* operand : node->inputs()) {
      if (is_vector(operand->type())) return vector_step(node, operand->type());
    }
    const uint64_t a = input(node, 0);
    const uint64_t b = input(node, 1);
    if (is_access(node->op())) return access(node);
    switch (node->op()) {
      case Op::Parameter: return arguments_[node->imm()];
      case Op::Select: return a != 0 ? b : input(node, 2);
      case Op::Catch: return kObjectSize;
      case Op::Call:
      case Op::CallRuntime: return call(node);
      case Op::CallLeaf: return call_leaf(static_cast<LeafFunction>(node->imm()), a, b, input(node, 2));
      case Op::Pair: return a | b << 32;
      case Op::HighHalf: return a >> 32;
      case Op::UMulWide: return a * b;
      case Op::Poll: pass_safepoint(node); return 0;
      case Op::Guard:
      case Op::Deoptimize:
        outcome_.deoptimized = a == 0;
        if (a == 0) pass_safepoint(node);
        return 0;
      case Op::Branch: successor_ = a != 0 ? 0 : 1; return 0;
      case Op::Switch:
        for (const SwitchCase c : node->cases())
          successor_ = c.value == static_cast<int32_t>(a) ? c.successor : successor_;
        return 0;
      case Op::Return: return outcome_.result = node->input_count() > 0 ? canonical(node->input(0)->type(), a) : 0;
      default: break;
    }
    switch (node->input_count() > 0 ? node->input(0)->type() : Type::Void) {
      case Type::I64: return integer_op<int64_t>(node, node->op(), a, b);
      case Type::F32: return float_op<float>(node, a, b, input(node, 2));
      case Type::F64: return float_op<double>(node, a, b, input(node, 2));
      default: return integer_op<int32_t>(node, node->op(), a, b);
    }
  }

  std::span<const uint64_t> arguments_;
  std::vector<uint64_t> values_;
  std::map<const Node*, std::array<uint8_t, 64>> vectors_;
  uint32_t successor_ = 0;
  Outcome outcome_;
};

}  // namespace

uint64_t canonical(Type type, uint64_t bits) {
  if ((type == Type::F32 && std::isnan(from_bits<float>(bits))) ||
      (type == Type::F64 && std::isnan(from_bits<double>(bits)))) {
    return UINT32_MAX;
  }
  return byte_size(type) == 4 ? static_cast<uint32_t>(bits) : bits;
}

uint64_t callee_result(Type type, uint64_t hash) {
  switch (type) {
    case Type::Ref: return (hash % kObjectCount + 1) * kObjectSize;
    case Type::F32: return bits_of(static_cast<float>(hash % 1000));
    case Type::F64: return bits_of(static_cast<double>(hash % 1000));
    default: return canonical(type, hash);
  }
}

int32_t leaf_function(double a, int32_t b, int64_t c) {
  return static_cast<int32_t>(mix(mix(static_cast<uint32_t>(b), canonical(Type::F64, bits_of(a))), c));
}

std::vector<uint8_t> initial_heap() {
  std::vector<uint8_t> heap((kObjectCount + 1) * kObjectSize);
  for (size_t i = 0; i < heap.size(); ++i) heap[i] = mix(i, 1) >> 32;
  return heap;
}

std::vector<uint64_t> split_arguments(Graph& graph, std::span<const uint64_t> arguments) {
  std::vector<uint64_t> halves;
  for (const Node* parameter : graph.collect(Op::Parameter)) {
    const uint64_t bits = arguments[parameter->imm()];
    halves.push_back(parameter->type() == Type::I64 ? static_cast<uint32_t>(bits) : bits);
    if (parameter->type() == Type::I64) halves.push_back(bits >> 32);
  }
  return halves;
}

Outcome evaluate(Graph& graph, std::span<const uint64_t> arguments) {
  return Evaluator(graph, arguments).run(graph.entry());
}

}  // namespace hexart::compiler::test
