// MethodBuilder: calls, from the instruction to the method or methods that it runs.
#include <algorithm>

#include "compiler/build/inliner.h"
#include "compiler/build/intrinsics.h"
#include "compiler/build/method_builder.h"
#include "compiler/ir/facts.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/pool.h"
#include "runtime/execution/operands.h"
#include "runtime/profile/method_profile.h"

namespace hexart::compiler {
namespace {

using dex::Opcode;

// With fewer samples than this, other classes are expected too.
constexpr uint64_t kCountToTrustReceivers = 20;
// Where there are other classes too, a test must catch this share of the calls to pay for itself.
constexpr float kShareWorthATest = 0.3F;

// Method is no standard-layout type, since both it and its base have members.
constexpr size_t kMethodStateOffset = sizeof(Member) + sizeof(Method::shorty);

Nodes view(const NodeList& nodes) { return {nodes.data(), nodes.size()}; }

bool is_linked(const dex::Instruction& invoke) {
  return invoke.opcode == Opcode::InvokeCustom || invoke.info().has_proto();
}

}  // namespace

void MethodBuilder::build_invoke(const Instruction& instruction) {
  const std::string_view descriptor = dex::call_descriptor(pool_, instruction);
  NodeList arguments;
  uint32_t next = 0;
  if (instruction.info().has_receiver()) arguments.push_back(get_object(instruction.arguments[next++]));
  for (const std::string_view parameter : dex::Parameters(descriptor)) {
    arguments.push_back(get(instruction.arguments[next], type_of(parameter[0])));
    next += dex::register_width(parameter[0]);
  }
  const Type result = type_of(dex::return_type(descriptor)[0]);
  count_invoke(instruction, arguments);
  carried() = is_linked(instruction) ? call_linked(instruction, arguments, result)
                                     : call_resolved(instruction, arguments, result);
}

Node* MethodBuilder::call_resolved(const Instruction& instruction, NodeList& arguments, Type result) {
  const CallTarget target = environment_.resolve_invoke(method_, instruction.index, invoke_kind_of(instruction.opcode));
  if (target.method == nullptr) return call_unresolved(instruction, arguments, result);
  if (target.method->is_static()) {
    initialize(target.method->holder);
    return b_.block() != nullptr ? call_direct(target.method, view(arguments)) : nullptr;
  }
  Node*& receiver = arguments[0];
  receiver = null_check(receiver);
  if (target.named_interface != nullptr && target.dispatch != Dispatch::interface) {
    Node* interface = class_constant(target.named_interface);
    receiver = check(instance_of(receiver, interface), Reason::class_cast, receiver, {interface->meta_value(), true},
                     RuntimeCall::throw_missing_interface, {receiver, interface});
  }
  // The verifier has shown the receiver to be of the class that the instruction names, which may say more than the
  // class that declares the method.
  const Class* named = target.named_class;
  if (target.dispatch == Dispatch::vtable && named != nullptr && !named->is_interface() && !named->is_array() &&
      named != target.method->holder) {
    receiver = fold(b_.pi(receiver, {environment_.name(named), true}));
  }
  return call_dispatched(target.method, target.dispatch, arguments);
}

Node* MethodBuilder::call_unresolved(const Instruction& instruction, NodeList& arguments, Type result) {
  if (gives_up_on_unresolved()) return nullptr;
  const auto if_reference = [&](Node* argument) { return argument->type() == Type::Ref ? argument : b_.null(); };
  Node* first = arguments.empty() ? b_.null() : if_reference(arguments.front());
  Node* last = arguments.empty() ? b_.null() : if_reference(arguments.back());
  if (is_linked(instruction)) arguments.push_back(resolve_at_run_time(RuntimeCall::resolve_appendix));
  return call_entry(resolve_at_run_time(RuntimeCall::resolve_call, {first, last}, true), view(arguments), result);
}

Node* MethodBuilder::call_entry(Node* entry, Nodes arguments, Type result) {
  return route_exceptions(b_.call(entry, result, arguments, state_after()), Throws::sometimes);
}

// Method handles and call sites.

Node* MethodBuilder::call_linked(const Instruction& instruction, NodeList& arguments, Type result) {
  const std::optional<CallLink> link = environment_.resolve_link(method_, instruction);
  // Without the class that an intrinsic looks into, it has never run.
  const bool is_basic = link && link->intrinsic == HandleIntrinsic::invoke_basic;
  const auto lacks = [&](std::string_view name) { return environment_.find_boot_class(name) == nullptr; };
  const bool is_unusable = !link ||
                           (link->intrinsic != HandleIntrinsic::none && lacks("java/lang/invoke/MemberName")) ||
                           (is_basic && lacks("java/lang/invoke/LambdaForm"));
  if (is_unusable) return call_unresolved(instruction, arguments, result);
  if (instruction.info().has_receiver()) arguments[0] = null_check(arguments[0]);
  if (link->intrinsic != HandleIntrinsic::none) return call_through_handle(link->intrinsic, arguments, result);
  if (link->appendix) arguments.push_back(graph_.object(*link->appendix));
  return call_direct(link->target, view(arguments));
}

Node* MethodBuilder::call_through_handle(HandleIntrinsic intrinsic, NodeList& arguments, Type result) {
  Node* member = nullptr;
  if (intrinsic == HandleIntrinsic::invoke_basic) {
    Node* handle = arguments[0]->unrefined();
    Method* entry = handle->is(Op::Object) ? environment_.lambda_form_entry(handle->meta()) : nullptr;
    if (entry != nullptr && type_of(entry->result_type()) == result) return call_direct(entry, view(arguments));
    Node* form = load_field(jdk_field("java/lang/invoke/MethodHandle", "form"), arguments[0]);
    member = load_field(jdk_field("java/lang/invoke/LambdaForm", "vmentry"), form);
  } else {
    member = arguments.back();
    arguments.pop_back();
    const bool has_receiver = intrinsic != HandleIntrinsic::link_to_static && !arguments.empty();
    if (has_receiver && arguments[0]->type() == Type::Ref) arguments[0] = null_check(arguments[0]);
  }
  // Only the JDK's own checks say that the member is not null, and the loads must stay behind them.
  Node* target = load_record("java/lang/invoke/MemberName", "vm_target", fold(b_.pi(member, {.non_null = true})));
  const bool dispatches =
      intrinsic == HandleIntrinsic::link_to_virtual || intrinsic == HandleIntrinsic::link_to_interface;
  if (target->is_constant() && target->imm() != 0) {
    Method* callee = record_at<Method>(target->meta_value());
    if (type_of(callee->result_type()) == result || result == Type::Void) {
      return call_dispatched(callee, dispatches ? dispatch_of(callee) : Dispatch::direct, arguments);
    }
  }
  static_assert(offsetof(MethodState, entry) == 0);
  Node* entry = dispatches ? ask_runtime(RuntimeCall::select_entry, {class_of(arguments[0]), target}, true)
                           : b_.load(record_access(MemoryType::Meta, kMethodStateOffset), target);
  return call_entry(entry, view(arguments), result);
}

// Dispatch.

Node* MethodBuilder::call_dispatched(Method* callee, Dispatch dispatch, NodeList& arguments) {
  if (dispatch == Dispatch::direct) return call_direct(callee, view(arguments));
  if (Method* only = devirtualize(compilation_, b_, callee, arguments[0])) return call_direct(only, view(arguments));
  return call_by_receiver_class(
      callee, dispatch == Dispatch::vtable ? InvokeKind::virtual_call : InvokeKind::interface_call, arguments);
}

// The classes that the receiver is worth testing for, the likeliest first.
MethodBuilder::Receivers MethodBuilder::likely_receivers(Method* callee, Node* receiver) {
  Receivers likely;
  TypeProfile seen = type_profile().value_or(TypeProfile{});
  // One class is trusted at once, since the call before a hot loop has run only a few times when the loop is compiled.
  bool is_trusted = seen.total() >= kCountToTrustReceivers || seen.rows[0].count == seen.total();
  if (compilation_.options.is_ahead_of_time) is_trusted = seen.total() >= count_to_prune();
  if (Class* sole = environment_.sole_implementer(callee->holder)) {
    seen = {.rows = {{sole, 1}}, .others = 0, .nulls = 0};
    is_trusted = true;
  }
  std::sort(std::begin(seen.rows), std::end(seen.rows), [](auto a, auto b) { return a.count > b.count; });

  // A method's profile mixes all its callers', so it may show classes that cannot occur here.
  const Meta bound = type_fact(graph_, receiver).klass;
  bool has_others = seen.others != 0;
  auto total = static_cast<float>(seen.others);
  for (const TypeProfile::Row& row : seen.rows) {
    if (row.klass == nullptr || row.count == 0 || (bound != 0 && !row.klass->is_subtype_of(record_at<Class>(bound))))
      continue;
    total += static_cast<float>(row.count);
    Method* target = environment_.select_method(row.klass, callee);
    has_others |= target == nullptr;
    if (target != nullptr) likely.cases.push_back({row.klass, target, static_cast<float>(row.count)});
  }
  for (Receivers::Case& known : likely.cases) known.share /= total;
  likely.is_complete = !has_others && is_trusted && !likely.cases.empty() && may_speculate(Reason::receiver_type);
  while (!likely.is_complete && !likely.cases.empty() && likely.cases.back().share < kShareWorthATest) {
    likely.cases.pop_back();
  }
  return likely;
}

Node* MethodBuilder::call_by_receiver_class(Method* callee, InvokeKind kind, NodeList& arguments) {
  Node* receiver = arguments[0];
  const Receivers likely = likely_receivers(callee, receiver);
  if (likely.cases.empty()) return call_virtually(kind, callee, view(arguments));
  Node* klass = class_of(receiver);
  const auto is_class = [&](const Class* candidate) { return compare(Cond::eq, klass, class_constant(candidate)); };
  const auto exactly = [&](const Class* candidate) { return TypeFact{environment_.name(candidate), true, true}; };
  if (likely.is_complete && likely.cases.size() == 1) {
    const Receivers::Case& only = likely.cases[0];
    arguments[0] = guard(is_class(only.klass), Reason::receiver_type, receiver, exactly(only.klass));
    return call_direct(only.target, view(arguments));
  }

  // What one arm learns about a register does not hold in the others, nor after them.
  const Registers saved = graph_.arena().copy<Node*>(registers_);
  Join done;
  const auto finish_arm = [&](Node* result) {
    done.add(b_, callee->result_type() != BasicType::none ? result : nullptr);
    std::copy(saved.begin(), saved.end(), registers_.begin());
  };
  float remaining = 1;
  for (const Receivers::Case& known : likely.cases) {
    Block* other = nullptr;
    if (likely.is_complete && &known == &likely.cases.back()) {
      arguments[0] = guard(is_class(known.klass), Reason::receiver_type, receiver, exactly(known.klass));
    } else {
      Block* matched = graph_.new_block();
      other = graph_.new_block();
      b_.branch(is_class(known.klass), matched, other, std::min(known.share / remaining, 1 - kUnlikely));
      b_.move_to_end(matched);
      arguments[0] = b_.pi(receiver, exactly(known.klass));
    }
    remaining = std::max(remaining - known.share, kUnlikely);
    finish_arm(call_direct(known.target, view(arguments)));
    b_.move_to_end(other);
  }
  arguments[0] = receiver;
  if (!likely.is_complete) finish_arm(call_virtually(kind, callee, view(arguments)));
  return done.finish(b_);
}

Node* MethodBuilder::call_virtually(InvokeKind kind, Method* callee, Nodes arguments) {
  // Object.hashCode is native, and so many classes inherit it that it pays to look before going through the bridge.
  if (kind != InvokeKind::virtual_call || callee->holder->super != nullptr || !callee->has(flag::kNative) ||
      callee->name->view() != "hashCode") {
    return emit_invoke(kind, callee, arguments);
  }
  const size_t offset = Class::vtable_offset(callee->vtable_index) + offsetof(Entry, method);
  Node* selected = fold(b_.load(record_access(MemoryType::Meta, offset), class_of(arguments[0])));
  Block* inherited = graph_.new_block();
  Block* overridden = graph_.new_block();
  b_.branch(compare(Cond::eq, selected, b_.meta(environment_.name(callee))), inherited, overridden, kShareWorthATest);
  Join done;
  b_.move_to_end(inherited);
  done.add(b_, call_direct(callee, arguments));
  b_.move_to_end(overridden);
  done.add(b_, emit_invoke(kind, callee, arguments));
  return done.finish(b_);
}

// Known targets.

Node* MethodBuilder::emit_invoke(InvokeKind kind, Method* callee, Nodes arguments) {
  const Type result = type_of(callee->result_type());
  Node* invoke = b_.invoke(kind, environment_.name(callee), result, arguments, state_after());
  compilation_.new_invokes.push_back(invoke);
  if (result == Type::Ref) {
    invoke->set_fact(compilation_.declared_fact(callee->holder, dex::return_type(callee->descriptor->view())));
  }
  return route_exceptions(invoke, Throws::sometimes);
}

Node* MethodBuilder::call_direct(Method* callee, Nodes arguments) {
  if (compilation_.options.uses_intrinsics) {
    if (const std::optional<Node*> result = build_intrinsic(*this, callee, arguments)) return *result;
  }
  if (inlines_while_building(compilation_, callee, origin(), context_.state)) return inline_call(callee, arguments);
  return emit_invoke(callee->is_static() ? InvokeKind::static_call : InvokeKind::direct_call, callee, arguments);
}

Node* MethodBuilder::inline_call(Method* callee, Nodes arguments) {
  const CallContext context{state_after(), catcher_here(Throws::sometimes), source_};
  Exits exits =
      MethodBuilder(compilation_, b_, callee, compilation_.shape_of(callee), context).build_inlined(arguments);
  graph_.set_current_source(source_);
  if (Node* exception = exits.thrown.finish(b_)) {
    exception->add_flags(exception->is(Op::Phi) ? kNonNull : 0);
    dispatch_exception(exception);
  }
  return exits.returned.finish(b_);
}

}  // namespace hexart::compiler
