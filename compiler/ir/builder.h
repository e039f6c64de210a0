// Makes nodes and places them. It folds nothing: see passes/simplify.h.
#pragma once

#include <span>

#include "compiler/ir/graph.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

// The probability of an edge into a slow path.
inline constexpr float kUnlikely = 1e-4F;

// A block that paths join in, each bringing a value if there is a phi.
struct Label {
  Block* block = nullptr;
  Node* phi = nullptr;
};

class Builder {
 public:
  // Appends to a block that has no terminator yet.
  Builder(Graph& graph, Block* block) : graph_(&graph), block_(block) {}
  static Builder before(Graph& graph, Node* position) {
    Builder builder(graph, nullptr);
    builder.move_before(position);
    return builder;
  }

  Graph& graph() const { return *graph_; }
  // Null after a terminator, until the next move.
  Block* block() const { return block_; }
  void move_to_end(Block* block) { block_ = block, position_ = nullptr; }
  void move_before(Node* position) {
    block_ = position->block(), position_ = position;
    graph_->set_current_source(position->source());
  }

  // Any op. The second form takes the result's type from ops.def.
  Node* emit(Op op, Type type, Nodes inputs, const Attributes& attributes = {}, Node* state = nullptr);
  Node* emit(Op op, Nodes inputs, const Attributes& attributes = {}, Node* state = nullptr);

  Node* i32(int32_t value) { return graph_->i32(value); }
  Node* i64(int64_t value) { return graph_->i64(value); }
  Node* word(int64_t value) { return graph_->word(value); }
  Node* meta(Meta value) { return graph_->meta(value); }
  Node* null() { return graph_->null(); }
  Node* parameter(Type type, uint32_t index) { return emit(Op::Parameter, type, {}, {.imm = index}); }
  Node* thread() { return emit(Op::Thread, graph_->word_type(), {}); }

  Node* unary(Op op, Node* value) { return emit(op, {value}); }
  Node* binary(Op op, Node* a, Node* b) { return emit(op, {a, b}); }
  // With an integer constant of the type that the op wants.
  Node* binary_imm(Op op, Node* a, int64_t b);
  Node* add(Node* a, Node* b) { return binary(Op::Add, a, b); }
  Node* sub(Node* a, Node* b) { return binary(Op::Sub, a, b); }
  Node* narrow(MemoryType memory, Node* value) { return emit(Op::Narrow, {value}, {.memory = memory}); }
  // Between any two of I32, I64, F32 and F64, as Java converts.
  Node* convert(Type to, Node* value);
  Node* bitcast(Type to, Node* value) { return emit(Op::Bitcast, to, {value}); }
  // A word from a Ref or Meta (its address), an I32 (taken as unsigned) or an I64.
  Node* to_word(Node* value);
  Node* compare(Cond cond, Node* a, Node* b) { return emit(Op::Compare, {a, b}, {.kind = static_cast<uint8_t>(cond)}); }
  // 1 if the condition is false, else 0.
  Node* logical_not(Node* condition) { return compare(Cond::eq, condition, i32(0)); }
  Node* select(Node* condition, Node* if_true, Node* if_false) {
    return emit(Op::Select, {condition, if_true, if_false});
  }

  Node* load(const Access& access, Node* base, Node* index = nullptr);
  Node* store(const Access& access, Node* base, Node* index, Node* value);
  // CompareAndSwap and CompareExchange take `expected`; Exchange and FetchAdd do not.
  Node* atomic(Op op, const Access& access, Node* base, Node* index, Node* value, Node* expected = nullptr);
  Node* fence(FenceKind kind, Node* published = nullptr);

  Node* pi(Node* value, TypeFact fact = {});
  // Deoptimizes to `state` unless the condition holds. Gives `value`, if any, with `fact`. The origin is the state's.
  Node* guard(Node* condition, Reason reason, Node* state, Node* value = nullptr, TypeFact fact = {});
  Node* null_check(Node* object, Node* state);

  // The origin is the state's.
  Node* invoke(InvokeKind kind, Meta method, Type result, Nodes arguments, Node* state);
  Node* call(Node* entry, Type result, Nodes arguments, Node* state);
  Node* call_runtime(uint32_t entrypoint, Type result, Nodes arguments, Node* state, Flags flags = 0);
  Node* call_leaf(uint32_t entrypoint, Type result, Nodes arguments, Flags flags = 0);
  // Gives the node that was just emitted an exception edge to `pad`, and continues on the normal path.
  void add_exception_edge(Node* node, Block* pad);
  // A cold block that holds only its Catch, which is first().
  Block* new_landing_pad();

  // Terminators, for a builder at the end of an open block.
  void jump(Block* target);
  void branch(Node* condition, Block* if_true, Block* if_false, float probability = 0.5F);
  // `targets[0]` is the default.
  void switch_on(Node* value, std::span<const SwitchCase> cases, std::span<Block* const> targets);
  void return_value(Node* value = nullptr);
  void throw_exception(Node* exception, Node* state = nullptr);
  void deoptimize(Reason reason, Node* state);
  void unreachable();

  // Structured control flow. To put some in the middle of a block:
  //
  //   Builder b = Builder::before(graph, node);
  //   const Label done = b.split(Type::I32);
  //   b.jump_if(b.compare(Cond::eq, object, b.null()), done, 0.1F, b.i32(0));
  //   b.jump(done, ...);
  //   graph.replace(node, done.phi);

  Label new_label(Type type = Type::Void);
  Label new_cold_label(Type type = Type::Void);
  // Cuts the block at the builder's position. The label stands for the second half; the builder appends to the first.
  Label split(Type type = Type::Void);
  // Continues at the start of the label's block, and returns its phi.
  Node* bind(const Label& label);
  void jump(const Label& target, Node* value = nullptr);
  // These continue, in a new block, on the path that does not jump. `probability` is that of jumping.
  void jump_if(Node* condition, const Label& target, float probability = 0.5F, Node* value = nullptr);
  void jump_unless(Node* condition, const Label& target, float probability = 0.5F, Node* value = nullptr);
  // Runs `body` in a cold block, which rejoins unless it ends in a terminator. Works at any position.
  void if_cold(Node* condition, FunctionRef<void()> body);

 private:
  Node* end_block(Op op, Nodes inputs, Node* state = nullptr);
  Node* emit_access(Op op, Type type, const Access& access, Nodes operands, Node* index);
  Block* new_block_like_current();

  Graph* graph_;
  Block* block_;
  Node* position_ = nullptr;
};

// The type that ops.def gives to the op's result. Its rule must not be Given.
Type result_type(Op op, Nodes inputs);

}  // namespace hexart::compiler
