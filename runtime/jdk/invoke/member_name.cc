// The natives of MethodHandleNatives.

#include "runtime/jdk/invoke/member_name.h"

#include <fmt/core.h>

#include "libdexfile/descriptor.h"
#include "libdexfile/pool.h"
#include "runtime/classes/access.h"
#include "runtime/classes/dispatch.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/unloading.h"
#include "runtime/jdk/invoke/signature.h"
#include "runtime/jdk/linking.h"
#include "runtime/jdk/reflect/boxing.h"
#include "runtime/jdk/reflect/members.h"
#include "runtime/jdk/reflect/results.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

using dex::HandleKind;

// MethodHandleNatives.Constants
constexpr uint32_t kIsMethod = 0x10000, kIsConstructor = 0x20000, kIsField = 0x40000;
constexpr uint32_t kCallerSensitive = 0x100000, kTrustedFinal = 0x200000;
constexpr uint32_t kKindShift = 24;
constexpr int32_t kUnconditionalLookup = 0x20;

constexpr const char* kIncompatible = "java/lang/IncompatibleClassChangeError";
constexpr const char* kMemberName = "java/lang/invoke/MemberName";
constinit KnownField<Object*> kHolder{kMemberName, "clazz"};
constinit KnownField<Object*> kName{kMemberName, "name"};
constinit KnownField<Object*> kType{kMemberName, "type"};
constinit KnownField<uint32_t> kFlags{kMemberName, "flags"};
constinit KnownField<Object*> kForm{"java/lang/invoke/MethodHandle", "form"};
constinit KnownField<Object*> kFormEntry{"java/lang/invoke/LambdaForm", "vmentry"};
constinit KnownField<Object*> kCallSiteTarget{"java/lang/invoke/CallSite", "target"};

HandleKind kind_of(Object* member_name) { return static_cast<HandleKind>(kFlags.get(member_name) >> kKindShift); }
bool is_field(Object* member_name) { return (kFlags.get(member_name) & kIsField) != 0; }
Member* target_of(Object* member_name) { return kMemberNameTarget.get(member_name); }

void bind(Object* member_name, Member* member, const Class* holder, uint32_t flags, HandleKind kind) {
  kMemberNameTarget.set(member_name, member);
  kHolder.set(member_name, holder->mirror());
  kFlags.set(member_name, flags | static_cast<uint32_t>(kind) << kKindShift);
}

void bind_field(Object* member_name, Field* field, bool is_setter) {
  const HandleKind getter = field->is_static() ? HandleKind::get_static : HandleKind::get_field;
  const HandleKind setter = field->is_static() ? HandleKind::put_static : HandleKind::put_field;
  const uint32_t flags = modifiers_of(*field) | kIsField | (is_immutable(*field) ? kTrustedFinal : 0);
  bind(member_name, field, field->holder, flags, is_setter ? setter : getter);
}

void bind_method(Object* member_name, Method* method, const Class* named, bool dispatches) {
  const uint32_t flags = modifiers_of(*method) | (method->has(flag::kConstructor) ? kIsConstructor : kIsMethod) |
                         (method->has(flag::kCallerSensitive) ? kCallerSensitive : 0);
  if (!dispatches || dispatch_of(method) == Dispatch::direct) {
    bind(member_name, method, method->holder, flags,
         method->is_static() ? HandleKind::invoke_static : HandleKind::invoke_special);
    return;
  }
  const Class* holder = reported_holder(named, method);
  bind(member_name, method, holder, flags,
       holder->is_interface() ? HandleKind::invoke_interface : HandleKind::invoke_virtual);
}

// Resolves a MemberName from its class, name and type.
class Resolution {
 public:
  Resolution(Thread& self, Local<> member_name, Class* caller, int32_t lookup_mode, bool is_speculative)
      : self_(self),
        member_name_(member_name),
        caller_(caller),
        named_(class_of_mirror(kHolder.get(member_name))),
        name_(to_mutf8(kName.get(member_name))),
        descriptor_(descriptor_of_type(kType.get(member_name))),
        constrains_loaders_(lookup_mode != kUnconditionalLookup),
        is_speculative_(is_speculative) {}

  Result<> resolve_field() {
    Field* field = lookup_field(named_, find_symbol(name_), find_symbol(descriptor_));
    if (field == nullptr) return fail("java/lang/NoSuchFieldError", name_);
    HEXART_TRY(check_access(*field));
    bind_field(member_name_, field, kind_of(member_name_) >= HandleKind::put_field);
    return {};
  }

  Result<> resolve_method() {
    const HandleKind kind = kind_of(member_name_);
    const bool dispatches = kind == HandleKind::invoke_virtual || kind == HandleKind::invoke_interface;
    Method* method = find_intrinsic(named_, name_);
    if (method == nullptr) method = lookup_method(named_, find_symbol(name_), find_symbol(descriptor_));
    if (method == nullptr || method->has(flag::kClassInitializer)) return fail("java/lang/NoSuchMethodError", quoted());
    HEXART_TRY(check_access(*method));
    if (method->is_static() != (kind == HandleKind::invoke_static)) {
      return fail(kIncompatible, fmt::format("Expected {} method {}",
                                             method->is_static() ? "instance not static" : "static", quoted()));
    }
    if (kind == HandleKind::invoke_special) {
      if (method->has(flag::kAbstract)) return fail("java/lang/AbstractMethodError", quoted());
      if (has_conflicting_defaults(named_, method))
        return fail(kIncompatible, "Conflicting default methods: " + quoted());
    }
    bind_method(member_name_, method, named_, dispatches);
    return {};
  }

 private:
  Result<> check_access(const Member& member) {
    if (caller_ == nullptr) return {};
    if (!HEXART_TRY(can_access_member(self_, caller_, named_, member))) {
      return fail("java/lang/IllegalAccessError",
                  fmt::format("class {} tried to access {}.{}", caller_->external_name(),
                              member.holder->external_name(), name_));
    }
    if (!constrains_loaders_) return {};
    return constrain_loaders(self_, descriptor_, caller_->loader, member.holder->loader);
  }

  std::string quoted() const { return "'" + describe_as_source(named_->name->view(), name_, descriptor_) + "'"; }

  // The JDK guesses at many pregenerated methods, and has no use for the errors.
  Thrown fail(const char* error, std::string_view message) {
    return is_speculative_ ? Thrown{} : throw_new(self_, error, message);
  }

  Thread& self_;
  Local<> member_name_;
  Class* caller_;
  const Class* named_;
  std::string name_;
  std::string descriptor_;
  bool constrains_loaders_;
  bool is_speculative_;
};

Result<Object*> resolve(Thread& self, Local<> member_name, Class* caller, int32_t lookup_mode, bool is_speculative) {
  if (target_of(member_name) != nullptr) return member_name.get();
  if (kHolder.get(member_name) == nullptr || kName.get(member_name) == nullptr || kType.get(member_name) == nullptr) {
    return throw_new(self, "java/lang/IllegalArgumentException", "nothing to resolve");
  }
  Resolution resolution(self, member_name, caller, lookup_mode, is_speculative);
  if ((is_field(member_name) ? resolution.resolve_field() : resolution.resolve_method()).ok()) return member_name.get();
  if (!is_speculative) return Thrown{};
  self.take_exception();
  return nullptr;
}

// A signature-polymorphic method stays unbound, which tells the JDK to make an invoker for it.
void init(Thread& /*self*/, Object* member_name, Object* reflected) {
  if (is_reflected_field(reflected)) {
    bind_field(member_name, field_of_reflected(reflected), false);
  } else if (Method* method = method_of_reflected(reflected); !method->has(flag::kPolymorphic)) {
    bind_member_name(member_name, method);
  }
}

Result<> expand(Thread& self, Object* member_name) {
  const Member* member = target_of(member_name);
  if (member == nullptr) return throw_new(self, "java/lang/InternalError", "nothing to expand");
  const Handle<> held{self, member_name};
  if (kHolder.get(held) == nullptr) kHolder.set(held, member->holder->mirror());
  if (kName.get(held) == nullptr) HEXART_TRY(fill(held, kName, intern_string(self, member->name->view())));
  if (kType.get(held) == nullptr) HEXART_TRY(fill(held, kType, new_string(self, member->descriptor->view())));
  return {};
}

int64_t field_offset(Thread& /*self*/, Object* member_name) {
  const auto* field = static_cast<Field*>(target_of(member_name));
  if (field->is_static()) expose_static_field(*field);
  return field->offset;
}

// The offset of a static field is its address.
Object* static_field_base(Thread& /*self*/, Object* /*member_name*/) { return nullptr; }

// The JDK's own search takes the base for the field's class.
Result<Object*> static_field_at(Thread& self, Object* /*base*/, int64_t address, Class* /*type*/) {
  Field* found = nullptr;
  for_each_class([&](const Class* klass) {
    for (Field& field : klass->fields) {
      if (field.is_static() && field.offset == address) found = &field;
    }
  });
  if (found == nullptr) return throw_new(self, "java/lang/InternalError", "no static field has that address");
  const ClassPins pins(found->holder);
  return reflect_field(self, found);
}

// For the JDK's assertions: an index that is negative unless there is a field or a dispatch, and a target.
Result<Array*> get_vm_info(Thread& self, Local<> member_name) {
  const HandleKind kind = kind_of(member_name);
  const bool is_direct = kind >= HandleKind::invoke_static && kind <= HandleKind::new_invoke_special;
  return make_array(self, kObjectClass, 2, [&](uint32_t i) -> Result<Object*> {
    if (i == 0) return box(self, BasicType::long64, Value::of<int64_t>(is_direct ? -1 : 0));
    return is_field(member_name) ? kHolder.get(member_name) : member_name.get();
  });
}

void set_call_site_target(Thread& /*self*/, Object* site, Object* target) {
  store_value(BasicType::reference, low_address(site) + kCallSiteTarget.offset(), Value::of(target), true);
}

constexpr Builtin kBuiltins[] = {
    {"registerNatives", "", returns<0>},
    {"init", "", builtin<init>},
    {"expand", "", builtin<expand>},
    {"resolve", "", builtin<resolve>},
    {"objectFieldOffset", "", builtin<field_offset>},
    {"staticFieldOffset", "", builtin<field_offset>},
    {"staticFieldBase", "", builtin<static_field_base>},
    {"getMemberVMInfo", "", builtin<get_vm_info>},
    {"setCallSiteTargetNormal", "", builtin<set_call_site_target>},
    {"setCallSiteTargetVolatile", "", builtin<set_call_site_target>},
    // Compiled code keeps nothing in a call site's context, and the VM offers no constants to compare.
    {"clearCallSiteContext", "", returns<0>},
    {"getNamedCon", "", returns<0>},
};
const BuiltinTable kTable{"java/lang/invoke/MethodHandleNatives", kBuiltins};

constexpr Builtin kVarHandleBuiltins[] = {{"getStaticFieldFromBaseAndOffset", "", builtin<static_field_at>}};
const BuiltinTable kVarHandleTable{"java/lang/invoke/VarHandles", kVarHandleBuiltins};

}  // namespace

void bind_member_name(Object* member_name, Method* method) { bind_method(member_name, method, method->holder, true); }

Method* method_of_member_name(Object* member_name) { return static_cast<Method*>(target_of(member_name)); }

const Class* reported_holder(const Class* named, const Method* method) {
  return method->holder->is_interface() && !named->is_interface() ? named : method->holder.get();
}

Method* lambda_form_entry(Object* method_handle) {
  return method_of_member_name(kFormEntry.get(kForm.get(method_handle)));
}

}  // namespace hexart
