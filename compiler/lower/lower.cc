#include "compiler/lower/lower.h"

#include "compiler/lower/lowering.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

bool is_type_test(const Node* node) { return node->is(Op::InstanceOf) || node->is(Op::CanStore); }

bool needs_lowering(const Node* node) {
  if (node->is(Op::Guard)) return is_type_test(node->input(0));
  if (node->is(Op::Rem)) return is_float(node->type());
  return (info(node->op()).effects & kJava) != 0;
}

void lower_initialize_class(Expansion& b) {
  Node* klass = b.node->input(0);
  Node* address = b.meta(b.environment.init_state_address(record_at<Class>(klass->meta_value())));
  // Volatile, so that what the initializer wrote is seen afterwards.
  Node* state = b.load({MemoryType::U8, 0, kAliasVm, kVolatile}, address);
  b.if_cold(b.compare(Cond::ne, state, b.i32(static_cast<int32_t>(InitState::done))),
            [&] { b.slow_path(RuntimeCall::initialize_class, {klass}); });
  b.finish();
}

void lower_array_copy(Expansion& b) {
  const auto [source, source_index, target, target_index, count] = b.node->inputs<5>();
  const Access element = element_access(b.node->memory());
  if (element.memory == MemoryType::Ref) {
    call_leaf(b, LeafFunction::copy_references, {source, source_index, target, target_index, count});
    return b.finish();
  }
  const auto bytes = [&](Node* elements) { return b.binary_imm(Op::Shl, elements, element.shift); };
  const auto offset = [&](Node* index) { return b.binary_imm(Op::Add, bytes(index), element.offset); };
  call_leaf(b, LeafFunction::copy_bytes, {source, offset(source_index), target, offset(target_index), bytes(count)});
  b.finish();
}

void lower_node(Expansion& b) {
  Node* node = b.node;
  switch (node->op()) {
    case Op::NewInstance: return lower_new_instance(b);
    case Op::NewArray: return lower_new_array(b);
    case Op::LoadClass: return b.finish(b.load_class(node->input(0)));
    case Op::ArrayLength: return b.finish(b.load(record_access(MemoryType::I32, Array::kLengthOffset), node->input(0)));
    case Op::Guard: return lower_type_test(b);
    case Op::InstanceOf:
    case Op::CanStore: return node->has_uses() ? lower_type_test(b) : b.finish();
    case Op::ArrayCopy: return lower_array_copy(b);
    case Op::MonitorEnter: return lower_monitor_enter(b);
    case Op::MonitorExit: return lower_monitor_exit(b);
    case Op::InitializeClass: return lower_initialize_class(b);
    case Op::Invoke: return lower_invoke(b);
    case Op::Rem: {
      const LeafFunction leaf =
          node->type() == Type::F32 ? LeafFunction::float_remainder : LeafFunction::double_remainder;
      return b.finish(call_leaf(b, leaf, {node->input(0), node->input(1)}, kPure));
    }
    default: HEXART_UNREACHABLE();
  }
}

}  // namespace

Node* Expansion::slow_path(RuntimeCall call, Nodes arguments, Flags flags, bool gives_record) {
  return inherit_exceptions(compiler::call_runtime(*this, call, arguments, node->state(), flags, gives_record));
}

Node* Expansion::inherit_exceptions(Node* call) {
  call->add_flags(node->attributes().flags & kDeoptimizeOnThrow);
  if (pad_ == nullptr) return call;
  if (std::exchange(pad_is_taken_, true)) {
    // A pad serves one call, so the handler moves to a block that the pads share.
    if (caught_.block == nullptr) {
      Node* exception = pad_->first();
      Builder in_pad = Builder::before(graph(), exception->next());
      caught_ = in_pad.split(Type::Ref);
      exception->replace_uses_with(caught_.phi);
      in_pad.jump(caught_, exception);
    }
    pad_ = new_landing_pad();
    Builder(graph(), pad_).jump(caught_, pad_->first());
  }
  add_exception_edge(call, pad_);
  return call;
}

void Expansion::finish(Node* value) {
  if (value != nullptr) node->replace_uses_with(value);
  graph().remove(node);
}

void lower(Graph& graph, Environment& environment) {
  for (Node* box : graph.collect(Op::Box)) {
    Expansion expansion(graph, environment, box);
    lower_box(expansion);
  }
  insert_card_marks(graph, environment);
  std::vector<Node*> nodes;
  for (const Block* block : graph.blocks()) {
    for (Node* node : block->nodes()) {
      if (needs_lowering(node)) nodes.push_back(node);
    }
  }
  // Going backwards, a guard comes before its test, an allocation's users still know what it is, and splitting a block
  // moves only what lies between two expansions.
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    Expansion expansion(graph, environment, *node);
    lower_node(expansion);
  }
}

}  // namespace hexart::compiler
