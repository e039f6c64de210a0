#include "compiler/build/intrinsics.h"

#include <unordered_map>
#include <vector>

#include "compiler/ir/facts.h"
#include "runtime/code/leaf_functions.h"

namespace hexart::compiler {
namespace {

using IntrinsicsByHolder = std::unordered_map<const Symbol*, std::vector<const Intrinsic*>>;

IntrinsicsByHolder index_intrinsics() {
  IntrinsicsByHolder index;
  for (const auto table :
       {object_intrinsics(), number_intrinsics(), array_intrinsics(), unsafe_intrinsics(), crypto_intrinsics()}) {
    for (const Intrinsic& intrinsic : table) index[intern_symbol(intrinsic.holder)].push_back(&intrinsic);
  }
  return index;
}

}  // namespace

IntrinsicResult build_intrinsic(MethodBuilder& builder, Method* callee, Nodes arguments) {
  // Never destroyed: the compiler's thread may run while the process exits.
  static const IntrinsicsByHolder& index = *new IntrinsicsByHolder(index_intrinsics());
  const auto found = index.find(callee->holder->name);
  if (found == index.end()) return std::nullopt;
  for (const Intrinsic* intrinsic : found->second) {
    if (!intrinsic->name.empty() && intrinsic->name != callee->name->view()) continue;
    if (!intrinsic->descriptor.empty() && intrinsic->descriptor != callee->descriptor->view()) continue;
    if (builder.environment().find_boot_class(intrinsic->holder) != callee->holder) break;
    if (!builder.environment().may_stand_in_for(callee)) break;
    return intrinsic->build({builder, builder.b(), builder.environment(), callee, arguments});
  }
  return std::nullopt;
}

Node* IntrinsicCall::require(Cond cond, Node* left, Node* right) const {
  return method.guard(method.compare(cond, left, right), Reason::intrinsic, left);
}

Node* IntrinsicCall::require_non_null(Node* object) const {
  return method.guard(method.compare(Cond::ne, object, b.null()), Reason::intrinsic, object, {.non_null = true});
}

Node* IntrinsicCall::require_leaf(LeafFunction leaf, Nodes inputs, Flags flags) const {
  Node* result = call_leaf(b, leaf, inputs, flags);
  method.guard(b.compare(Cond::ne, result, b.graph().constant(result->type(), kLeafRefused)), Reason::intrinsic);
  return result;
}

Node* IntrinsicCall::class_part(Node* klass, MemoryType memory, size_t offset) const {
  return fold(b.load(record_access(memory, offset), klass));
}

Node* IntrinsicCall::class_in(Node* mirror) const {
  // Object.getClass loads the mirror through the class's pointer to it.
  const Node* load = mirror->unrefined();
  if (load->is(Op::Load) && load->base()->is(Op::Load) &&
      load->base()->attributes() ==
          Attributes{.imm = offsetof(Class, mirror_root), .flags = kImmutable, .memory = MemoryType::Meta}) {
    return load->base()->base();
  }
  return method.load_record("java/lang/Class", "vm_class", mirror);
}

void IntrinsicCall::copy_elements(MemoryType element, Node* source, Node* from, Node* target, Node* to,
                                  Node* count) const {
  constexpr int64_t kMaxUnrolled = 8;
  if (!count->is_constant() || count->imm() > kMaxUnrolled) {
    b.emit(Op::ArrayCopy, {source, from, target, to, count}, {.alias = array_alias(element), .memory = element});
    return;
  }
  const auto access_at = [&](size_t i) {
    Access access = element_access(element);
    access.offset += static_cast<int32_t>(i << access.shift);
    return access;
  };
  // The range checks name no value that the loads could depend on.
  Node* checked = b.pi(source);
  NodeList values;
  while (std::ssize(values) < count->imm()) values.push_back(fold(b.load(access_at(values.size()), checked, from)));
  for (size_t i = 0; i < values.size(); ++i) fold(b.store(access_at(i), target, to, values[i]));
}

const Class* IntrinsicCall::array_class_of(Node* value) const {
  const Class* klass = record_at<Class>(type_fact(b.graph(), value).klass);
  return klass != nullptr && klass->is_array() ? klass : nullptr;
}

}  // namespace hexart::compiler
