#include "compiler/ir/builder.h"

#include "libdexfile/base/check.h"

namespace hexart::compiler {

Type result_type(Op op, Nodes inputs) {
  switch (const ResultRule rule = info(op).result) {
    case ResultRule::Input0: return inputs[0]->type();
    case ResultRule::Input1: return inputs.size() > 1 ? inputs[1]->type() : Type::Void;
    case ResultRule::Given: HEXART_UNREACHABLE();
    default: return static_cast<Type>(rule);
  }
}

Node* Builder::emit(Op op, Type type, Nodes inputs, const Attributes& attributes, Node* state) {
  Node* node = graph_->new_node(op, type, inputs, attributes);
  if (state != nullptr) {
    node->set_state(state);
    node->set_origin(state->origin());
  }
  block_->insert_before(position_, node);
  return node;
}

Node* Builder::emit(Op op, Nodes inputs, const Attributes& attributes, Node* state) {
  return emit(op, result_type(op, inputs), inputs, attributes, state);
}

Node* Builder::binary_imm(Op op, Node* a, int64_t b) {
  return binary(op, a, graph_->constant(info(op).inputs[1] == 'i' ? Type::I32 : a->type(), b));
}

Node* Builder::convert(Type to, Node* value) {
  const Type from = value->type();
  if (from == to) return value;
  if (is_float(from)) return emit(is_float(to) ? Op::FloatToFloat : Op::FloatToInt, to, {value});
  if (is_float(to)) return emit(Op::IntToFloat, to, {value});
  return unary(to == Type::I64 ? Op::SignExtend : Op::Truncate, value);
}

Node* Builder::to_word(Node* value) {
  const Type word_type = graph_->word_type();
  if (value->type() == Type::Ref) return emit(Op::AddressOf, word_type, {value});
  if (value->type() == Type::Meta) value = bitcast(Type::I32, value);
  if (value->type() == word_type) return value;
  return unary(word_type == Type::I64 ? Op::ZeroExtend : Op::Truncate, value);
}

Node* Builder::emit_access(Op op, Type type, const Access& access, Nodes operands, Node* index) {
  Node* inputs[4];
  size_t count = 0;
  for (Node* operand : operands) inputs[count++] = operand;
  if (index != nullptr) inputs[count++] = index;
  return emit(op, type, Nodes(inputs, count),
              {.imm = access.offset,
               .alias = access.alias,
               .flags = access.flags,
               .kind = index != nullptr ? access.shift : uint8_t{0},
               .memory = access.memory});
}

Node* Builder::load(const Access& access, Node* base, Node* index) {
  return emit_access(Op::Load, value_type(access.memory), access, {base}, index);
}

Node* Builder::store(const Access& access, Node* base, Node* index, Node* value) {
  return emit_access(Op::Store, Type::Void, access, {base, value}, index);
}

Node* Builder::atomic(Op op, const Access& access, Node* base, Node* index, Node* value, Node* expected) {
  const Type type = op == Op::CompareAndSwap ? Type::I32 : value->type();
  if (expected == nullptr) return emit_access(op, type, access, {base, value}, index);
  return emit_access(op, type, access, {base, value, expected}, index);
}

Node* Builder::fence(FenceKind kind, Node* published) {
  return emit(Op::Fence, Nodes(&published, published != nullptr ? 1 : 0), {.kind = static_cast<uint8_t>(kind)});
}

Node* Builder::pi(Node* value, TypeFact fact) {
  Node* node = unary(Op::Pi, value);
  node->set_fact(fact);
  return node;
}

Node* Builder::guard(Node* condition, Reason reason, Node* state, Node* value, TypeFact fact) {
  Node* const inputs[] = {condition, value};
  Node* node = emit(Op::Guard, Nodes(inputs, value != nullptr ? 2 : 1), {.kind = static_cast<uint8_t>(reason)}, state);
  node->set_fact(fact);
  return node;
}

Node* Builder::null_check(Node* object, Node* state) {
  return guard(compare(Cond::ne, object, null()), Reason::null_check, state, object, {.non_null = true});
}

Node* Builder::invoke(InvokeKind kind, Meta method, Type result, Nodes arguments, Node* state) {
  return emit(Op::Invoke, result, arguments, {.meta = method, .kind = static_cast<uint8_t>(kind)}, state);
}

Node* Builder::call(Node* entry, Type result, Nodes arguments, Node* state) {
  Node* node = emit(Op::Call, result, {entry}, {}, state);
  for (Node* argument : arguments) graph_->append_input(node, argument);
  return node;
}

Node* Builder::call_runtime(uint32_t entrypoint, Type result, Nodes arguments, Node* state, Flags flags) {
  return emit(Op::CallRuntime, result, arguments, {.imm = entrypoint, .flags = flags}, state);
}

Node* Builder::call_leaf(uint32_t entrypoint, Type result, Nodes arguments, Flags flags) {
  return emit(Op::CallLeaf, result, arguments, {.imm = entrypoint, .flags = flags});
}

void Builder::add_exception_edge(Node* node, Block* pad) { block_ = graph_->add_exception_edge(node, pad); }

Block* Builder::new_landing_pad() {
  Block* pad = graph_->new_block();
  pad->set_cold();
  pad->append(graph_->new_node(Op::Catch, Type::Ref, {}, {.flags = kNonNull}));
  return pad;
}

Node* Builder::end_block(Op op, Nodes inputs, Node* state) {
  HEXART_CHECK(position_ == nullptr);
  Node* node = emit(op, Type::Void, inputs, {}, state);
  block_ = nullptr;
  return node;
}

void Builder::jump(Block* target) { graph_->add_edge(end_block(Op::Jump, {})->block(), target); }

void Builder::branch(Node* condition, Block* if_true, Block* if_false, float probability) {
  Block* block = end_block(Op::Branch, {condition})->block();
  graph_->add_edge(block, if_true, probability);
  graph_->add_edge(block, if_false, 1 - probability);
}

void Builder::switch_on(Node* value, std::span<const SwitchCase> cases, std::span<Block* const> targets) {
  Node* node = end_block(Op::Switch, {value});
  graph_->set_cases(node, cases);
  for (Block* target : targets) graph_->add_edge(node->block(), target, 1 / static_cast<float>(targets.size()));
}

void Builder::return_value(Node* value) { end_block(Op::Return, Nodes(&value, value != nullptr ? 1 : 0)); }

void Builder::throw_exception(Node* exception, Node* state) { end_block(Op::Throw, {exception}, state); }

void Builder::deoptimize(Reason reason, Node* state) { end_block(Op::Deoptimize, {}, state)->set_kind(reason); }

void Builder::unreachable() { end_block(Op::Unreachable, {}); }

Block* Builder::new_block_like_current() {
  Block* block = graph_->new_block();
  block->set_cold(block_ != nullptr && block_->is_cold());
  return block;
}

Label Builder::new_label(Type type) {
  Block* block = graph_->new_block();
  return {block, type != Type::Void ? graph_->new_phi(block, type) : nullptr};
}

Label Builder::new_cold_label(Type type) {
  const Label label = new_label(type);
  label.block->set_cold();
  return label;
}

Label Builder::split(Type type) {
  if (position_ == nullptr) return new_label(type);
  Block* rest = graph_->split_before(std::exchange(position_, nullptr));
  return {rest, type != Type::Void ? graph_->new_phi(rest, type) : nullptr};
}

Node* Builder::bind(const Label& label) {
  block_ = label.block;
  position_ = block_->first();
  return label.phi;
}

void Builder::jump(const Label& target, Node* value) {
  jump(target.block);
  if (target.phi != nullptr) graph_->append_input(target.phi, value);
}

void Builder::jump_if(Node* condition, const Label& target, float probability, Node* value) {
  Block* next = new_block_like_current();
  branch(condition, target.block, next, probability);
  if (target.phi != nullptr) graph_->append_input(target.phi, value);
  block_ = next;
}

void Builder::jump_unless(Node* condition, const Label& target, float probability, Node* value) {
  Block* block = block_;
  jump_if(condition, target, probability, value);
  graph_->swap_successors(block);
}

void Builder::if_cold(Node* condition, FunctionRef<void()> body) {
  const Label done = split();
  const Label slow = new_cold_label();
  branch(condition, slow.block, done.block, kUnlikely);
  bind(slow);
  body();
  if (block_ != nullptr) jump(done);
  bind(done);
}

}  // namespace hexart::compiler
