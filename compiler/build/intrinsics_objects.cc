// Intrinsics for objects, classes, threads, references and method handles.
#include "compiler/build/intrinsics.h"
#include "compiler/ir/facts.h"
#include "runtime/threads/lock_word.h"
#include "runtime/threads/thread_context.h"

namespace hexart::compiler {
namespace {

Node* mirror_of(const IntrinsicCall& call, Node* klass) {
  if (klass->is_constant())
    return call.b.graph().object(call.environment.mirror_of(record_at<Class>(klass->meta_value())));
  Node* root = call.class_part(klass, MemoryType::Meta, offsetof(Class, mirror_root));
  Node* mirror = call.b.load(record_access(MemoryType::Ref, 0), root);
  mirror->set_fact({call.environment.name(call.environment.find_boot_class("java/lang/Class")), true, true});
  return mirror;
}

IntrinsicResult get_class(const IntrinsicCall& call) { return mirror_of(call, call.method.class_of(call[0])); }

IntrinsicResult identity_hash(const IntrinsicCall& call) {
  Builder& b = call.b;
  const Label done = b.new_label(Type::I32);
  const Label slow = b.new_cold_label();
  Node* object = call[0];
  if (!type_fact(b.graph(), object).non_null) b.jump_if(b.compare(Cond::eq, object, b.null()), done, 0.1F, b.i32(0));
  Node* word = b.load(vm_access(MemoryType::I32, lock_word::kOffset), object);
  b.jump_unless(b.binary_imm(Op::And, word, lock_word::kHashBit), slow, kUnlikely);
  b.jump(done, b.binary_imm(Op::UShr, word, lock_word::kHashShift));
  b.bind(slow);
  b.jump(done, call_runtime(b, RuntimeCall::identity_hash, {object}, call.method.state_before(), kKeepsMemory));
  return b.bind(done);
}

constexpr uint32_t kCloningFlags = flag::kCloneable | flag::kFinalizable;

// Field by field, so that the copy may never have to exist. Null if the class is not fit for that.
Node* clone_known_instance(const IntrinsicCall& call, Node* klass) {
  constexpr uint32_t kMaxSize = 72;
  const Class* known = klass->is_constant() ? record_at<Class>(klass->meta_value()) : nullptr;
  if (known == nullptr || known->kind != ClassKind::instance || (known->flags & kCloningFlags) != flag::kCloneable ||
      known->instance_size > kMaxSize) {
    return nullptr;
  }
  Node* copy = call.method.new_instance(klass);
  Node* original = call.b.pi(call[0], {klass->meta_value(), true, true});
  for (; known != nullptr; known = known->super) {
    for (const Field& field : known->fields) {
      if (field.is_static()) continue;
      Access access = field_access(call.environment, &field);
      access.flags = 0;
      call.b.store(access, copy, nullptr, call.method.load_field(&field, original));
    }
  }
  return copy;
}

Node* clone_any_instance(const IntrinsicCall& call, Node* klass) {
  const auto require = [&](Node* value, uint32_t expected) {
    return call.method.guard(call.method.compare(Cond::eq, value, call.b.i32(static_cast<int32_t>(expected))),
                             Reason::intrinsic, klass);
  };
  klass = require(call.class_part(klass, MemoryType::U8, offsetof(Class, kind)),
                  static_cast<uint32_t>(ClassKind::instance));
  Node* flags = call.class_part(klass, MemoryType::I32, offsetof(Class, flags));
  klass = require(call.fold(call.b.binary_imm(Op::And, flags, kCloningFlags)), flag::kCloneable);
  Node* size = call.class_part(klass, MemoryType::I32, offsetof(Class, instance_size));
  Node* copy = call.method.new_instance(klass);
  call_leaf(call.b, LeafFunction::copy_fields, {call[0], copy, size});
  return copy;
}

Node* clone_instance(const IntrinsicCall& call) {
  Node* klass = call.method.class_of(call[0]);
  Node* copy = clone_known_instance(call, klass);
  if (copy == nullptr && !call.may_guard()) return call.method.ask_runtime(RuntimeCall::clone_object, {call[0]});
  if (copy == nullptr) copy = clone_any_instance(call, klass);
  // As after a constructor, since some fields may be final.
  call.b.fence(FenceKind::store_store, copy);
  return copy;
}

IntrinsicResult clone(const IntrinsicCall& call) {
  MethodBuilder& method = call.method;
  Node* original = call[0];
  const TypeFact fact = type_fact(call.b.graph(), original);
  const Class* array_class = call.array_class_of(original);
  if (array_class == nullptr) {
    Node* copy = clone_instance(call);
    copy->set_fact(fact);
    return copy;
  }
  const MemoryType element = memory_type_of(array_class->component->basic_type);
  Node* length = method.length_of(original);
  Node* copy = method.new_array(method.class_of(original), element, length);
  copy->set_fact(fact);
  call.copy_elements(element, original, call.b.i32(0), copy, call.b.i32(0), length);
  return copy;
}

// Classes.

IntrinsicResult is_instance(const IntrinsicCall& call) {
  return call.fold(call.b.emit(Op::InstanceOf, {call[1], call.class_in(call[0])}));
}

IntrinsicResult cast(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  Node* klass = call.class_in(call[0]);
  Node* passes = call.fold(call.b.emit(Op::InstanceOf, {call[1], klass}, {.flags = kNullPasses}));
  return call.method.guard(passes, Reason::intrinsic, call[1],
                           {.klass = klass->is_constant() ? klass->meta_value() : 0});
}

IntrinsicResult is_assignable_from(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  Node* super = call.class_in(call[0]);
  Node* klass = call.class_in(call.require_non_null(call[1]));
  if (klass->is_constant() && super->is_constant() && klass->imm() != 0) {
    return call.b.i32(call.environment.is_subtype(klass->meta_value(), super->meta_value()) ? 1 : 0);
  }
  Builder& b = call.b;
  const Label done = b.new_label(Type::I32);
  b.jump_if(b.compare(Cond::eq, klass, super), done, 0.5F, b.i32(1));
  b.jump(done, call_leaf(b, LeafFunction::is_subtype, {klass, super}, kPure));
  return b.bind(done);
}

// The method itself leaves its result in the mirror.
IntrinsicResult get_modifiers(const IntrinsicCall& call) {
  Builder& b = call.b;
  Access access = field_access(call.environment, call.method.jdk_field("java/lang/Class", "vm_modifiers"));
  access.flags = kImmutable;  // A stale zero only takes the slow path.
  Node* plus_one = call.fold(b.load(access, call[0]));
  Node* modifiers = call.fold(b.binary_imm(Op::Sub, plus_one, 1));
  if (plus_one->is_constant()) return modifiers;
  const Label unknown = b.new_cold_label();
  Join done;
  b.jump_unless(plus_one, unknown, kUnlikely);
  done.add(b, modifiers);
  b.bind(unknown);
  done.add(b, call.method.emit_invoke(InvokeKind::direct_call, call.callee, call.arguments));
  return done.finish(b);
}

template <uint32_t kFlag>
IntrinsicResult has_class_flag(const IntrinsicCall& call) {
  Node* flags = call.class_part(call.class_in(call[0]), MemoryType::I32, offsetof(Class, flags));
  return call.method.compare(Cond::ne, call.fold(call.b.binary_imm(Op::And, flags, kFlag)), call.b.i32(0));
}

IntrinsicResult is_array(const IntrinsicCall& call) {
  Node* component = call.class_part(call.class_in(call[0]), MemoryType::Meta, offsetof(Class, component));
  return call.method.compare(Cond::ne, component, call.b.meta(0));
}

IntrinsicResult is_primitive(const IntrinsicCall& call) {
  Node* kind = call.class_part(call.class_in(call[0]), MemoryType::U8, offsetof(Class, kind));
  return call.method.compare(Cond::eq, kind, call.b.i32(static_cast<int32_t>(ClassKind::primitive)));
}

IntrinsicResult get_superclass(const IntrinsicCall& call) {
  Builder& b = call.b;
  Node* super = call.class_part(call.class_in(call[0]), MemoryType::Meta, offsetof(Class, super));
  Node* is_interface = *has_class_flag<flag::kInterface>(call);
  Node* has_none = call.fold(b.binary(Op::Or, is_interface, call.method.compare(Cond::eq, super, b.meta(0))));
  if (has_none->is_constant()) return has_none->imm() != 0 ? b.null() : mirror_of(call, super);
  const Label done = b.new_label(Type::Ref);
  b.jump_if(has_none, done, 0.2F, b.null());
  b.jump(done, mirror_of(call, b.pi(super)));
  return b.bind(done);
}

IntrinsicResult get_caller_class(const IntrinsicCall& call) {
  const Node* state = call.method.context().state;
  if (state == nullptr || !call.method.method()->has(flag::kCallerSensitive)) return std::nullopt;
  // The runtime knows which of the frames of reflection and method handles to skip.
  const Method* caller = record_at<Method>(state->origin().method);
  if (caller->has(flag::kLambdaForm | flag::kHiddenFrame | flag::kCallerSensitive) ||
      caller->holder->has(flag::kUnchecked) || caller->holder->name->view().starts_with("jdk/internal/reflect/")) {
    return std::nullopt;
  }
  return mirror_of(call, call.method.class_constant(caller->holder));
}

// Threads and references.

IntrinsicResult current_thread(const IntrinsicCall& call) {
  Node* thread = call.b.load(vm_access(MemoryType::Ref, offsetof(ThreadContext, java_thread)), call.b.thread());
  thread->set_fact({call.environment.name(call.callee->holder.get()), true});
  return thread;
}

IntrinsicResult relax(const IntrinsicCall& call) { return call.result(call_leaf(call.b, LeafFunction::relax, {})); }

// The collector may clear it at any safepoint.
IntrinsicResult get_referent(const IntrinsicCall& call) {
  Access access = field_access(call.environment, call.method.jdk_field("java/lang/ref/Reference", "referent"));
  access.flags = kOpaque;
  return call.b.load(access, call[0]);
}

IntrinsicResult refers_to(const IntrinsicCall& call) { return call.b.compare(Cond::eq, *get_referent(call), call[1]); }

IntrinsicResult keep_alive(const IntrinsicCall& call) {
  call.b.emit(Op::KeepAlive, {call[0]});
  return nullptr;
}

IntrinsicResult is_compile_constant(const IntrinsicCall& call) {
  return call.b.i32(call[0]->unrefined()->is_floating() ? 1 : 0);
}

IntrinsicResult first_argument(const IntrinsicCall& call) { return call[0]; }

constexpr Intrinsic kIntrinsics[] = {
    {"java/lang/Object", "getClass", "", get_class},
    {"java/lang/Object", "hashCode", "", identity_hash},
    {"java/lang/Object", "clone", "", clone},
    {"java/lang/System", "identityHashCode", "", identity_hash},
    {"java/lang/Class", "isInstance", "", is_instance},
    {"java/lang/Class", "cast", "", cast},
    {"java/lang/Class", "isAssignableFrom", "", is_assignable_from},
    {"java/lang/Class", "getModifiers", "", get_modifiers},
    {"java/lang/Class", "isInterface", "", has_class_flag<flag::kInterface>},
    {"java/lang/Class", "isHidden", "", has_class_flag<flag::kHiddenClass>},
    {"java/lang/Class", "isArray", "", is_array},
    {"java/lang/Class", "isPrimitive", "", is_primitive},
    {"java/lang/Class", "getSuperclass", "", get_superclass},
    {"jdk/internal/reflect/Reflection", "getCallerClass", "", get_caller_class},
    {"java/lang/Thread", "currentThread", "", current_thread},
    {"java/lang/Thread", "onSpinWait", "", relax},
    {"java/lang/ref/Reference", "get", "", get_referent},
    {"java/lang/ref/Reference", "refersTo0", "", refers_to},
    {"java/lang/ref/PhantomReference", "refersTo0", "", refers_to},
    {"java/lang/ref/Reference", "reachabilityFence", "", keep_alive},
    {"java/lang/invoke/MethodHandleImpl", "isCompileConstant", "", is_compile_constant},
    {"java/lang/invoke/MethodHandleImpl", "profileBoolean", "", first_argument},
};

}  // namespace

std::span<const Intrinsic> object_intrinsics() { return kIntrinsics; }

}  // namespace hexart::compiler
