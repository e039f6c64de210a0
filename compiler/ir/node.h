// A node is one operation and the SSA value that it gives. Graph makes nodes and places them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "compiler/ir/arena.h"
#include "compiler/ir/op.h"
#include "compiler/ir/types.h"

namespace hexart::compiler {

class Block;
class Node;

// One input of one node, linked into the list of its value's uses. It converts to that value.
class Use {
 public:
  Node* value() const { return value_; }
  Node* user() const { return user_; }
  Use* next() const { return next_; }
  operator Node*() const { return value_; }
  Node* operator->() const { return value_; }

  // Whether this is the user's frame state; if not, index() is its place among the inputs.
  inline bool is_state() const;
  inline uint32_t index() const;
  inline void set(Node* value);

 private:
  friend class Graph;
  friend class Node;

  Node* value_ = nullptr;
  Node* user_ = nullptr;
  Use* next_ = nullptr;
  Use** link_ = nullptr;  // What points here.
};

// Walks a linked list, one step ahead, so that the loop's body may unlink the current element (but not the next).
template <typename T>
class ListRange {
 public:
  class Iterator {
   public:
    explicit Iterator(T* current) : current_(current), next_(current ? current->next() : nullptr) {}
    T* operator*() const { return current_; }
    void operator++() { *this = Iterator(next_); }
    bool operator!=(std::nullptr_t) const { return current_ != nullptr; }

   private:
    T* current_;
    T* next_;
  };

  explicit ListRange(T* first) : first_(first) {}
  Iterator begin() const { return Iterator(first_); }
  std::nullptr_t end() const { return nullptr; }

 private:
  T* first_;
};

class Node {
 public:
  Op op() const { return op_; }
  bool is(Op op) const { return op_ == op; }
  Type type() const { return type_; }
  // Dense, below Graph::node_count(), and never reused: an index for side tables.
  uint32_t id() const { return id_; }

  // Null for constants, frame states and virtual objects, and for nodes that were removed or are not placed yet.
  Block* block() const { return block_; }
  Node* previous() const { return previous_; }
  Node* next() const { return next_; }

  // Inputs. `for (Node* input : node->inputs())` works. Only a FrameState has null inputs.
  uint32_t input_count() const { return input_count_; }
  Node* input(size_t index) const { return inputs_[index].value_; }
  std::span<const Use> inputs() const { return {inputs_, input_count_}; }
  template <size_t N>
  std::array<Node*, N> inputs() const {
    std::array<Node*, N> values;
    for (size_t i = 0; i < N; ++i) values[i] = input(i);
    return values;
  }
  void set_input(size_t index, Node* value) { inputs_[index].set(value); }
  void remove_last_input() { inputs_[--input_count_].set(nullptr); }

  // The FrameState, or null. It is a use, but not one of the inputs.
  Node* state() const { return state_.value_; }
  void set_state(Node* state) { state_.set(state); }

  // Uses, by frame states too. Dead users count until dead code is eliminated.
  ListRange<Use> uses() const { return ListRange<Use>(first_use_); }
  Use* first_use() const { return first_use_; }
  bool has_uses() const { return first_use_ != nullptr; }
  bool has_one_use() const { return first_use_ != nullptr && first_use_->next_ == nullptr; }
  void replace_uses_with(Node* value) {
    while (first_use_ != nullptr) first_use_->set(value);
  }

  // The op's effects, adjusted by this node's flags.
  Effects effects() const {
    const bool may_vary = op_ >= Op::Pi && op_ < Op::FrameState && op_ != Op::Guard;
    return may_vary ? adjusted_effects() : info(op_).effects;
  }
  bool has_effect(Effects all) const { return (effects() & all) == all; }
  bool is_floating() const { return (info(op_).effects & kFloating) != 0; }
  bool has_exception_edge() const { return has(kExceptionEdge); }
  bool is_terminator() const { return op_ >= Op::Jump || has_exception_edge(); }

  // Attributes: ops.def says which apply.
  const Attributes& attributes() const { return attributes_; }
  Attributes& attributes() { return attributes_; }
  bool has(Flags any) const { return (attributes_.flags & any) != 0; }
  void add_flags(Flags flags) { attributes_.flags |= flags; }
  void clear_flags(Flags flags) { attributes_.flags &= ~flags; }
  int64_t imm() const { return attributes_.imm; }
  Meta meta() const { return attributes_.meta; }
  Cond cond() const { return static_cast<Cond>(attributes_.kind); }
  Reason reason() const { return static_cast<Reason>(attributes_.kind); }
  InvokeKind invoke_kind() const { return static_cast<InvokeKind>(attributes_.kind); }
  FenceKind fence_kind() const { return static_cast<FenceKind>(attributes_.kind); }
  Rounding rounding() const { return static_cast<Rounding>(attributes_.kind); }
  unsigned lock_depth() const { return attributes_.kind; }
  template <typename Kind>
  void set_kind(Kind kind) {
    attributes_.kind = static_cast<uint8_t>(kind);
  }
  Origin origin() const { return origin_; }
  void set_origin(Origin origin) { origin_ = origin; }
  // The instruction that it does work for: an index into Graph::sources(), or zero if that is not known.
  uint32_t source() const { return source_; }

  // What the node itself declares about its result; type_fact() in facts.h deduces more.
  TypeFact fact() const { return {attributes_.klass, has(kNonNull), has(kExact)}; }
  void set_fact(TypeFact fact) {
    attributes_.klass = fact.klass;
    clear_flags(kNonNull | kExact);
    add_flags((fact.non_null ? kNonNull : 0) | (fact.exact ? kExact : 0));
  }

  // Memory accesses.
  Node* base() const { return input(0); }
  Node* index() const { return input_count_ > info(op_).required_inputs ? input(input_count_ - 1) : nullptr; }
  Node* stored_value() const { return input(1); }
  MemoryType memory() const { return attributes_.memory; }
  int32_t offset() const { return static_cast<int32_t>(attributes_.imm); }
  unsigned shift() const { return attributes_.kind; }
  Alias alias() const { return attributes_.alias; }
  Access access() const {
    constexpr Flags kAccessFlags = kVolatile | kOpaque | kImmutable | kStable | kNoBarrier;
    return {memory(), offset(), alias(), static_cast<Flags>(attributes_.flags & kAccessFlags), attributes_.kind};
  }

  // Constants.
  bool is_constant() const { return op_ == Op::Constant; }
  bool is_constant(int64_t bits) const { return is_constant() && imm() == bits; }
  bool is_null() const { return is_constant() && type_ == Type::Ref; }
  Meta meta_value() const { return static_cast<Meta>(imm()); }
  float f32_value() const { return std::bit_cast<float>(static_cast<uint32_t>(imm())); }
  double f64_value() const { return std::bit_cast<double>(imm()); }

  std::span<const SwitchCase> cases() const { return {static_cast<const SwitchCase*>(table_), table_size_}; }
  std::span<const VirtualField> fields() const { return {static_cast<const VirtualField*>(table_), table_size_}; }

  // For a Pi, or a Guard with a result, the value that it renames; else null.
  Node* refined_value() const {
    if (op_ == Op::Pi) return input(0);
    return op_ == Op::Guard && input_count_ == 2 ? input(1) : nullptr;
  }
  // The value behind all refinements. Good for comparing identities, but not as an input: see Pi in ops.def.
  Node* unrefined() {
    Node* node = this;
    while (Node* value = node->refined_value()) node = value;
    return node;
  }

 private:
  friend class Block;
  friend class Graph;
  friend class Use;

  Node(Op op, Type type, uint32_t id) : op_(op), type_(type), id_(id) { state_.user_ = this; }
  Effects adjusted_effects() const;

  Op op_;
  Type type_;
  uint32_t id_;
  uint32_t input_count_ = 0;
  uint32_t input_capacity_ = 0;
  Use* inputs_ = nullptr;
  Use* first_use_ = nullptr;
  Block* block_ = nullptr;
  Node* previous_ = nullptr;
  Node* next_ = nullptr;
  Attributes attributes_;
  Use state_;
  Origin origin_;
  const void* table_ = nullptr;
  uint32_t table_size_ = 0;
  uint32_t source_ = 0;
};

inline bool Use::is_state() const { return this == &user_->state_; }
inline uint32_t Use::index() const { return static_cast<uint32_t>(this - user_->inputs_); }

inline void Use::set(Node* value) {
  if (value_ != nullptr) {
    *link_ = next_;
    if (next_ != nullptr) next_->link_ = link_;
  }
  value_ = value;
  if (value == nullptr) return;
  link_ = &value->first_use_;
  next_ = *link_;
  if (next_ != nullptr) next_->link_ = &next_;
  *link_ = this;
}

}  // namespace hexart::compiler
