#include "runtime/jdk/linking.h"

#include <fmt/core.h>

#include "libdexfile/base/check.h"
#include "libdexfile/pool.h"
#include "runtime/activity.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/resolve.h"
#include "runtime/jdk/invoke/factories.h"
#include "runtime/jdk/invoke/member_name.h"
#include "runtime/jdk/invoke/signature.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/reflect/boxing.h"
#include "runtime/jdk/reflect/results.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/memory/regions.h"

namespace hexart {

// The outcome of linking one thing. A class's links form a tree that branches on the bits of a key's hash, so it needs
// neither a lock nor a size, and classes that share a pool pay only for what each of them uses.
struct Link {
  alignas(8) uint64_t key = 0;
  Ptr<Link> children[2];
  Ptr<Root> failure;
  LinkedCall call{};
  LinkedConstant constant{};
};

namespace {

constexpr const char* kNatives = "java/lang/invoke/MethodHandleNatives";
constinit KnownMethod kLinkCallSite{kNatives, "linkCallSite",
                                    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
                                    "Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};
constinit KnownMethod kLinkDynamicConstant{kNatives, "linkDynamicConstant",
                                           "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
                                           "Ljava/lang/Object;)Ljava/lang/Object;"};
constinit KnownMethod kLinkMethod{kNatives, "linkMethod",
                                  "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;"
                                  "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};
constinit KnownMethod kLinkMethodHandle{kNatives, "linkMethodHandleConstant",
                                        "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)"
                                        "Ljava/lang/invoke/MethodHandle;"};

// The keys of constants have their `ConstantKind` where these have their tag.
constexpr uint64_t kCallSiteTag = 8, kPolymorphicTag = 9;

constexpr uint64_t make_key(uint64_t tag, uint32_t index, uint64_t proto = 0) {
  return tag << 56 | proto << 32 | index;
}
constexpr uint64_t make_key(ConstantKind kind, uint32_t index) { return make_key(static_cast<uint64_t>(kind), index); }

// The pointer that leads to the key's link, or the null one where that belongs.
Ptr<Link>& find_slot(const Class* referrer, uint64_t key) {
  Ptr<Link>* slot = &referrer->state->source->links;
  for (uint64_t path = key * 0x9e37'79b9'7f4a'7c15;; path <<= 1) {
    Link* link = slot->load_acquire();
    if (link == nullptr || link->key == key) return *slot;
    slot = &link->children[path >> 63];
  }
}

const Link* find_link(const Class* referrer, uint64_t key) {
  const Link* link = find_slot(referrer, key).load_acquire();
  return link != nullptr && link->key == key ? link : nullptr;
}

const Link* find_success(const Class* referrer, uint64_t key) {
  const Link* link = find_link(referrer, key);
  return link != nullptr && link->failure == nullptr ? link : nullptr;
}

// Returns the link of whichever thread was first.
const Link* publish_link(const Class* referrer, uint64_t key, const Link& outcome) {
  Link* link = space_of(referrer).tables.make<Link>(outcome);
  link->key = key;
  while (true) {
    const Link* published = find_slot(referrer, key).publish(link);
    if (published->key == key) return published;
  }
}

// Only a LinkageError is final: running out of stack or memory says nothing about the next attempt.
Result<const Link*> link_once(Thread& self, const Class* referrer, uint64_t key, FunctionRef<Result<>(Link&)> fill) {
  const Link* link = find_link(referrer, key);
  if (link == nullptr) {
    const ActivityScope activity(Activity::call_site_linking);
    if (self.is_native_stack_low()) return throw_stack_overflow(self);
    Link outcome;
    if (!fill(outcome).ok()) {
      if (!is_pending(self, "java/lang/LinkageError") || is_building_image()) return Thrown{};
      outcome.failure = space_of(referrer).roots.add(self.take_exception());
    }
    link = publish_link(referrer, key, outcome);
  }
  if (link->failure != nullptr) return self.raise(*link->failure);
  return link;
}

Result<Object*> constant_object(Thread& self, Class* referrer, ConstantKind kind, uint32_t index) {
  const LinkedConstant* constant = HEXART_TRY(link_constant(self, referrer, kind, index));
  if (constant->object != nullptr) return constant->object->get();
  return box(self, basic_type_of(pool_of(referrer).dynamic(index).descriptor[0]), constant->primitive);
}

Result<Object*> make_method_handle(Thread& self, Class* referrer, uint32_t index) {
  const dex::Pool& pool = pool_of(referrer);
  const dex::MethodHandleRef handle = pool.method_handle(index);
  HEXART_TRY(resolve_handle_member(self, referrer, index));
  const auto link = [&](const auto& member) -> Result<Object*> {
    const Class* owner = HEXART_TRY(resolve_class(self, referrer, member.owner));
    const Handle<> name{self, HEXART_TRY(intern_string(self, member.name))};
    Object* type = HEXART_TRY(handle.is_field() ? mirror_of(resolve_type(self, referrer, member.descriptor))
                                                : resolve_method_type(self, referrer, member.descriptor));
    return kLinkMethodHandle.call<Object*>(self, referrer->mirror(), static_cast<int32_t>(handle.kind), owner->mirror(),
                                           name.get(), type);
  };
  return handle.is_field() ? link(pool.field(handle.member)) : link(pool.method(handle.member));
}

Result<Object*> make_bootstrap_argument(Thread& self, Class* referrer, dex::Constant constant) {
  using Kind = dex::Constant::Kind;
  const Value bits{static_cast<uint64_t>(constant.bits)};
  switch (constant.kind) {
    case Kind::boolean: return box(self, BasicType::boolean, bits);
    case Kind::i8: return box(self, BasicType::byte, bits);
    case Kind::u16: return box(self, BasicType::char16, bits);
    case Kind::i16: return box(self, BasicType::short16, bits);
    case Kind::i32: return box(self, BasicType::int32, bits);
    case Kind::i64: return box(self, BasicType::long64, bits);
    case Kind::f32: return box(self, BasicType::float32, bits);
    case Kind::f64: return box(self, BasicType::double64, bits);
    case Kind::null: return nullptr;
    case Kind::string: return HEXART_TRY(resolve_string(self, referrer, constant.index()))->get();
    case Kind::type: return mirror_of(resolve_class(self, referrer, constant.index()));
    case Kind::method_type: return constant_object(self, referrer, ConstantKind::method_type, constant.index());
    case Kind::method_handle: return constant_object(self, referrer, ConstantKind::method_handle, constant.index());
    case Kind::dynamic: return constant_object(self, referrer, ConstantKind::dynamic, constant.index());
  }
  HEXART_UNREACHABLE();
}

// Calls linkDynamicConstant, or linkCallSite if `results` holds the array for its appendix.
template <typename... Results>
Result<Object*> run_bootstrap(Thread& self, const KnownMethod& upcall, Class* referrer, uint32_t index,
                              const dex::BootstrapCall& call, const Results&... results) {
  const Handle<> method{self, HEXART_TRY(constant_object(self, referrer, ConstantKind::method_handle, call.bootstrap))};
  const Handle<> name{self, HEXART_TRY(intern_string(self, call.name))};
  const Handle<> type{self,
                      HEXART_TRY(call.descriptor[0] == '(' ? resolve_method_type(self, referrer, call.descriptor)
                                                           : mirror_of(resolve_type(self, referrer, call.descriptor)))};
  const auto make_argument = [&](uint32_t i) { return make_bootstrap_argument(self, referrer, call.arguments[i]); };
  Array* arguments = call.arguments.empty()
                         ? nullptr
                         : HEXART_TRY(make_array(self, kObjectClass, call.arguments.size(), make_argument));
  return upcall.call<Object*>(self, referrer->mirror(), index, method.get(), name.get(), type.get(), arguments,
                              results.get()...);
}

Result<> fill_dynamic_constant(Thread& self, Class* referrer, uint32_t index, LinkedConstant& constant) {
  const dex::BootstrapCall call = pool_of(referrer).dynamic(index);
  Object* value = HEXART_TRY(run_bootstrap(self, kLinkDynamicConstant, referrer, index, call));
  const BasicType type = basic_type_of(call.descriptor[0]);
  if (type == BasicType::reference) {
    constant.object = space_of(referrer).roots.add(value);
  } else {
    constant.primitive = HEXART_TRY(unbox(self, value, type));
  }
  return {};
}

// `upcall` returns the MemberName of an adapter, and may store an appendix in the array that it is given.
Result<> fill_from_upcall(Thread& self, const Class* referrer, LinkedCall& call,
                          FunctionRef<Result<Object*>(const Handle<Array>&)> upcall) {
  const Handle<Array> appendix{self, HEXART_TRY(kObjectClass.allocate_array(self, 1))};
  call.target = method_of_member_name(HEXART_TRY(upcall(appendix)));
  space_of(referrer).keep_alive(call.target->holder);
  HEXART_TRY(ensure_initialized(self, call.target->holder));
  if (Object* object = appendix->element(0)) call.appendix = space_of(referrer).roots.add(object);
  return {};
}

Result<> fill_call_site(Thread& self, Class* referrer, uint32_t index, LinkedCall& call) {
  const dex::BootstrapCall site = pool_of(referrer).call_site(index);
  call.target = HEXART_TRY(generate_call_site(self, {referrer, index, site}));
  if (call.target != nullptr) return {};
  // A bootstrap method is the program's code, or may call it.
  if (is_building_image()) return throw_new(self, "java/lang/InternalError", "an image cannot link this call site");
  return fill_from_upcall(self, referrer, call, [&](const Handle<Array>& appendix) {
    return run_bootstrap(self, kLinkCallSite, referrer, index, site, appendix);
  });
}

InvokeKind polymorphic_kind(const Method* referrer, uint32_t method_index) {
  const bool is_static = pool_of(referrer->holder).method(method_index).name.starts_with("linkTo");
  return is_static ? InvokeKind::static_call : InvokeKind::virtual_call;
}

Result<> fill_polymorphic(Thread& self, Method* referrer, uint32_t method_index, uint32_t proto_index,
                          LinkedCall& call) {
  const Method* method =
      HEXART_TRY(resolve_invoke(self, referrer, method_index, polymorphic_kind(referrer, method_index))).method;
  if (!method->has(flag::kPolymorphic)) {
    return throw_new(self, "java/lang/IncompatibleClassChangeError",
                     fmt::format("{} is not signature polymorphic", describe(method)));
  }
  call.intrinsic = intrinsic_of(method);
  if (call.intrinsic != HandleIntrinsic::none) return {};
  Class* caller = referrer->holder;
  return fill_from_upcall(self, caller, call, [&](const Handle<Array>& appendix) -> Result<Object*> {
    const Handle<> name{self, HEXART_TRY(intern_string(self, method->name->view()))};
    Object* type = HEXART_TRY(resolve_method_type(self, caller, pool_of(caller).proto(proto_index)));
    return kLinkMethod.call<Object*>(self, caller->mirror(), static_cast<int32_t>(dex::HandleKind::invoke_virtual),
                                     method->holder->mirror(), name.get(), type, appendix.get());
  });
}

}  // namespace

Result<const LinkedCall*> link_call_site(Thread& self, Method* referrer, uint32_t call_site_index) {
  const auto fill = [&](Link& link) { return fill_call_site(self, referrer->holder, call_site_index, link.call); };
  return &HEXART_TRY(link_once(self, referrer->holder, make_key(kCallSiteTag, call_site_index), fill))->call;
}

const LinkedCall* peek_call_site(Method* referrer, uint32_t call_site_index) {
  const Link* link = find_success(referrer->holder, make_key(kCallSiteTag, call_site_index));
  return link != nullptr ? &link->call : nullptr;
}

Result<const LinkedCall*> link_polymorphic(Thread& self, Method* referrer, uint32_t method_index,
                                           uint32_t proto_index) {
  const auto fill = [&](Link& link) { return fill_polymorphic(self, referrer, method_index, proto_index, link.call); };
  const uint64_t key = make_key(kPolymorphicTag, method_index, proto_index);
  return &HEXART_TRY(link_once(self, referrer->holder, key, fill))->call;
}

const LinkedCall* peek_polymorphic(Method* referrer, uint32_t method_index, uint32_t proto_index) {
  const uint64_t key = make_key(kPolymorphicTag, method_index, proto_index);
  if (const Link* link = find_success(referrer->holder, key)) return &link->call;
  const Method* method = peek_invoke(referrer, method_index, polymorphic_kind(referrer, method_index)).method;
  if (method == nullptr || intrinsic_of(method) == HandleIntrinsic::none) return nullptr;
  using enum HandleIntrinsic;
  static constexpr LinkedCall kIntrinsicCalls[] = {{invoke_basic, {}, {}},
                                                   {link_to_static, {}, {}},
                                                   {link_to_special, {}, {}},
                                                   {link_to_virtual, {}, {}},
                                                   {link_to_interface, {}, {}}};
  return &kIntrinsicCalls[static_cast<size_t>(intrinsic_of(method)) - 1];
}

Result<const LinkedConstant*> link_constant(Thread& self, Class* referrer, ConstantKind kind, uint32_t index) {
  const auto fill = [&](Link& link) -> Result<> {
    if (kind == ConstantKind::dynamic) return fill_dynamic_constant(self, referrer, index, link.constant);
    Object* object = HEXART_TRY(kind == ConstantKind::method_type
                                    ? resolve_method_type(self, referrer, pool_of(referrer).proto(index))
                                    : make_method_handle(self, referrer, index));
    link.constant.object = space_of(referrer).roots.add(object);
    return {};
  };
  return &HEXART_TRY(link_once(self, referrer, make_key(kind, index), fill))->constant;
}

const LinkedConstant* peek_constant(Class* referrer, ConstantKind kind, uint32_t index) {
  const Link* link = find_success(referrer, make_key(kind, index));
  return link != nullptr ? &link->constant : nullptr;
}

}  // namespace hexart
