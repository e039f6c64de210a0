// Every call goes through an Entry: the method's own, or one in a table of the receiver's class.
#include "compiler/lower/lowering.h"

namespace hexart::compiler {
namespace {

// The chance that a bucket's first link is that of another method.
constexpr float kCollision = 0.05F;

// Follows the chain of the method's bucket.
Node* find_interface_entry(Expansion& b, Node* klass, const Method* method) {
  static_assert(offsetof(InterfaceEntry, entry) == 0);
  const Label found = b.split(Type::Meta);
  const Label search = b.new_label(Type::Meta);
  const Label missing = b.new_cold_label();
  Node* key = b.meta(b.node->meta());
  // Another thread may fill a link at any moment, and stores its key last.
  const auto load_link_part = [&](Node* link, size_t offset) {
    return b.load(vm_access(MemoryType::Meta, offset), link);
  };
  const auto has_key = [&](Node* link) {
    return b.compare(Cond::eq, load_link_part(link, offsetof(InterfaceEntry, key)), key);
  };

  Node* table = load_link_part(klass, offsetof(Class, interface_table));
  Node* first =
      b.offset_record(table, b.i32(static_cast<int32_t>(method->interface_bucket() * sizeof(InterfaceEntry))));
  b.jump_if(has_key(first), found, 1 - kCollision, first);
  b.jump(search, first);

  Node* next = load_link_part(b.bind(search), offsetof(InterfaceEntry, next));
  b.jump_if(b.compare(Cond::eq, next, b.meta(0)), missing, kUnlikely);
  b.jump_if(has_key(next), found, 1 - kCollision, next);
  b.jump(search, next);

  b.bind(missing);
  b.jump(found, b.slow_path(RuntimeCall::select_interface_entry, {klass, key}, kKeepsMemory, true));
  b.move_before(b.node);
  return found.phi;
}

Node* find_entry(Expansion& b) {
  const Method* method = record_at<Method>(b.node->meta());
  if (b.node->invoke_kind() < InvokeKind::virtual_call) return b.meta(b.environment.entry_address(method));
  Node* klass = b.load_class(b.node->input(0));
  if (b.node->invoke_kind() == InvokeKind::interface_call) return find_interface_entry(b, klass, method);
  return b.offset_record(klass, b.i32(static_cast<int32_t>(Class::vtable_offset(method->vtable_index))));
}

}  // namespace

void lower_invoke(Expansion& b) {
  Node* invoke = b.node;
  Node* entry = find_entry(b);
  Node* call = b.call(entry, invoke->type(), {}, invoke->state());
  for (Node* argument : invoke->inputs()) b.graph().append_input(call, argument);
  call->set_fact(invoke->fact());
  b.finish(b.inherit_exceptions(call));
}

}  // namespace hexart::compiler
