// Allocation bumps a pointer in the thread's buffer, which is zeroed already.
#include "compiler/lower/lowering.h"
#include "runtime/heap/heap.h"

namespace hexart::compiler {
namespace {

constexpr float kUnsharedBoxes = 0.6F;

// Takes `size` bytes and writes the class, or jumps to `slow`. The heap ends far enough below 4 GiB that the sum
// cannot wrap.
Node* bump(Expansion& b, Node* klass, Node* size, const Label& slow) {
  Node* top = b.load_from_thread(offsetof(ThreadContext, allocation_top));
  Node* new_top = b.add(top, size);
  b.jump_if(b.compare(Cond::ugt, new_top, b.load_from_thread(offsetof(ThreadContext, allocation_end))), slow,
            kUnlikely);
  b.store(vm_access(MemoryType::I32, offsetof(ThreadContext, allocation_top)), b.thread(), nullptr, new_top);
  Node* object = b.emit(Op::ObjectAt, {b.to_word(top)});
  b.store(vm_access(MemoryType::Meta, offsetof(Object, klass)), object, nullptr, klass);
  return object;
}

// Loads of the header go through the phi that joins the two paths, so they cannot move above the stores to it.
void join_paths(Expansion& b, Node* object, const Label& slow, const Label& done, RuntimeCall call, Nodes arguments) {
  // A thread that gets the object through a race must still find its header.
  b.fence(FenceKind::store_store, object);
  b.jump(done, object);
  b.bind(slow);
  b.jump(done, b.slow_path(call, arguments, kKeepsMemory));
  Node* klass = arguments[0];
  done.phi->set_fact({klass->is_constant() ? klass->meta_value() : 0, true, klass->is_constant()});
  b.finish(done.phi);
}

}  // namespace

void lower_box(Expansion& b) {
  const auto [number, shared] = b.node->inputs<2>();
  const Label done = b.split(Type::Ref);
  const Label unshared = b.new_label();
  Node* index = b.binary_imm(Op::Sub, number, b.node->imm());
  b.jump_if(b.compare(Cond::uge, index, b.convert(number->type(), b.unary(Op::ArrayLength, shared))), unshared,
            kUnsharedBoxes);
  Access element = element_access(MemoryType::Ref);
  element.flags = kImmutable;
  b.jump(done, b.load(element, shared, b.pi(b.convert(Type::I32, index))));

  b.bind(unshared);
  Node* box = b.inherit_exceptions(b.emit(Op::NewInstance, {b.meta(b.node->fact().klass)}, {}, b.node->state()));
  b.store({b.node->memory(), kBoxValueOffset, b.node->alias()}, box, nullptr, number);
  b.fence(FenceKind::store_store, box);
  b.jump(done, box);
  done.phi->set_fact(b.node->fact());
  b.finish(done.phi);
}

void lower_new_instance(Expansion& b) {
  Node* klass = b.node->input(0);
  const Class* known = klass->is_constant() ? record_at<Class>(klass->meta_value()) : nullptr;
  if (known != nullptr && known->has(flag::kFinalizable)) {
    Node* object = b.slow_path(RuntimeCall::allocate_object, {klass});
    object->set_fact({.non_null = true});
    return b.finish(object);
  }
  const Label done = b.split(Type::Ref);
  const Label slow = b.new_cold_label();
  const auto class_part = [&](size_t offset) { return b.load(record_access(MemoryType::I32, offset), klass); };
  if (known == nullptr) {
    b.jump_if(b.binary_imm(Op::And, class_part(offsetof(Class, flags)), flag::kFinalizable), slow, kUnlikely);
  }
  Node* size =
      known != nullptr ? b.i32(static_cast<int32_t>(known->instance_size)) : class_part(offsetof(Class, instance_size));
  const RuntimeCall call = b.node->has(kDispensable) ? RuntimeCall::make_object : RuntimeCall::allocate_object;
  join_paths(b, bump(b, klass, size, slow), slow, done, call, {klass});
}

void lower_new_array(Expansion& b) {
  const auto [klass, length] = b.node->inputs<2>();
  const Access element = element_access(b.node->memory());
  const Label done = b.split(Type::Ref);
  const Label slow = b.new_cold_label();
  b.jump_if(b.compare(Cond::ugt, length, b.i32(kMaxFastArrayLength)), slow, kUnlikely);
  Node* padded =
      b.binary_imm(Op::Add, b.binary_imm(Op::Shl, length, element.shift), element.offset + kObjectAlignment - 1);
  Node* array = bump(b, klass, b.binary_imm(Op::And, padded, -int64_t{kObjectAlignment}), slow);
  b.store(vm_access(MemoryType::I32, Array::kLengthOffset), array, nullptr, length);
  join_paths(b, array, slow, done, RuntimeCall::allocate_array, {klass, length});
}

}  // namespace hexart::compiler
