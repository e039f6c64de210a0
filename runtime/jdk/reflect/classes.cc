// The natives of java.lang.Class that describe a class and its members.

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/activity.h"
#include "runtime/classes/access.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/arrays.h"
#include "runtime/jdk/reflect/members.h"
#include "runtime/jdk/reflect/results.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constexpr uint32_t kClassModifiers = 0x7fff & ~dex::kAccSuper;
constexpr uint32_t kVisibility = flag::kPublic | flag::kPrivate | flag::kProtected;

constinit KnownField<int32_t> kCachedModifiers{"java/lang/Class", "vm_modifiers"};
constinit KnownField<Object*> kCachedName{"java/lang/Class", "name"};
constinit KnownClass kFieldClass{"java/lang/reflect/Field"};
constinit KnownClass kMethodClass{"java/lang/reflect/Method"};
constinit KnownClass kConstructorClass{"java/lang/reflect/Constructor"};

constexpr const char* kComponent = "java/lang/reflect/RecordComponent";
constinit KnownClass kComponentClass{kComponent};
constinit KnownField<Object*> kComponentHolder{kComponent, "clazz"};
constinit KnownField<Object*> kComponentName{kComponent, "name"};
constinit KnownField<Object*> kComponentType{kComponent, "type"};
constinit KnownField<Object*> kComponentAccessor{kComponent, "accessor"};
constinit KnownField<Object*> kComponentSignature{kComponent, "signature"};
constinit KnownField<Object*> kComponentAnnotations{kComponent, "annotations"};
constinit KnownField<Object*> kComponentTypeAnnotations{kComponent, "typeAnnotations"};

// Empty for an array or a primitive class.
const dex::ClassDetails& details_of(const Class* klass) {
  const ActivityScope activity(Activity::reflection);
  static const auto* const kNone = new dex::ClassDetails;
  return klass->state->source != nullptr ? definition_of(klass).details() : *kNone;
}

// What `lister` says about a nested class. Null if nothing.
const dex::InnerClass* find_inner_entry(const Class* lister, const Class* inner) {
  for (const dex::InnerClass& entry : details_of(lister).inner_classes) {
    if (entry.inner == definition_of(inner).name()) return &entry;
  }
  return nullptr;
}

// The type of a class.

bool is_instance(Thread& /*self*/, Class* klass, Object* object) {
  return object != nullptr && object->klass->is_subtype_of(klass);
}

Result<bool> is_assignable_from(Thread& self, Class* klass, Class* other) {
  if (other == nullptr) return throw_null_pointer(self);
  return other->is_subtype_of(klass);
}

bool is_interface(Thread& /*self*/, Class* klass) { return klass->is_interface(); }
bool is_array(Thread& /*self*/, Class* klass) { return klass->is_array(); }
bool is_primitive(Thread& /*self*/, Class* klass) { return klass->is_primitive(); }
bool is_hidden(Thread& /*self*/, Class* klass) { return klass->has(flag::kHiddenClass); }
bool is_record(Thread& /*self*/, Class* klass) { return details_of(klass).record_components.has_value(); }

Class* get_superclass(Thread& /*self*/, Class* klass) { return klass->is_interface() ? nullptr : klass->super.get(); }

Result<Array*> get_interfaces(Thread& self, Class* klass) {
  return make_array(self, kClassClass, klass->interfaces.size,
                    [&](uint32_t i) { return mirror_of(klass->interfaces[i].get()); });
}

uint32_t get_modifiers(Thread& /*self*/, Class* klass) {
  const auto modifiers = static_cast<uint32_t>(modifiers_of(*klass));
  kCachedModifiers.set(klass->mirror(), static_cast<int32_t>(modifiers + 1));
  return modifiers;
}

Result<Class*> get_primitive_class(Thread& self, Object* name) {
  const std::string text = to_mutf8(name);
  for (const char letter : std::string_view("ZBCSIJFDV")) {
    Class* klass = primitive_class(basic_type_of(letter));
    if (klass->name->view() == text) return klass;
  }
  return throw_new(self, "java/lang/ClassNotFoundException", text);
}

// Names and origin.

Result<Object*> init_class_name(Thread& self, Class* klass) {
  Object* name = HEXART_TRY(intern_string(self, klass->external_name()));
  kCachedName.set(klass->mirror(), name);
  return name;
}

Result<Object*> get_generic_signature(Thread& self, Class* klass) {
  return string_or_null(self, details_of(klass).signature);
}

Result<Object*> get_signers(Thread& self, Object* mirror) {
  Array* signers = kMirrorSigners.get(mirror);
  if (signers == nullptr) return nullptr;
  return clone_object(self, signers);
}

void set_signers(Thread& /*self*/, Class* klass, Array* signers) {
  if (klass->state->source != nullptr) kMirrorSigners.set(klass->mirror(), signers);
}

// Nested classes, nests and sealing.

Result<Object*> get_simple_binary_name(Thread& self, Class* klass) {
  const dex::InnerClass* entry = find_inner_entry(klass, klass);
  if (entry == nullptr || entry->simple_name.empty()) return nullptr;
  return intern_string(self, entry->simple_name);
}

Result<Class*> get_declaring_class(Thread& self, Class* klass) {
  const dex::InnerClass* entry = find_inner_entry(klass, klass);
  if (entry == nullptr || entry->outer.empty()) return nullptr;
  Class* outer = HEXART_TRY(load_class(self, klass->loader, entry->outer));
  // A shrinker may have dropped the outer class's half of the relation from a dex file.
  if (klass->has(flag::kFromDex)) return outer;
  const dex::InnerClass* listed = find_inner_entry(outer, klass);
  if (listed != nullptr && listed->outer == entry->outer && !klass->has(flag::kHiddenClass)) return outer;
  return throw_new(
      self, "java/lang/IncompatibleClassChangeError",
      fmt::format("{} and {} disagree on InnerClasses attribute", outer->external_name(), klass->external_name()));
}

Result<Array*> get_declared_classes(Thread& self, Class* klass) {
  std::vector<std::string_view> names;
  for (const dex::InnerClass& entry : details_of(klass).inner_classes) {
    if (entry.outer == klass->name->view()) names.push_back(entry.inner);
  }
  return load_class_array(self, klass->loader, names);
}

Result<Array*> get_enclosing_method(Thread& self, Class* klass) {
  const std::optional<dex::EnclosingMethod>& method = details_of(klass).enclosing_method;
  if (!method) return nullptr;
  return make_array(self, kObjectClass, 3, [&](uint32_t i) {
    if (i == 0) return mirror_of(load_class(self, klass->loader, method->owner));
    return string_or_null(self, i == 1 ? method->name : method->descriptor);
  });
}

// Leaves out the classes that fail to load, unless it is the VM that failed.
Result<std::vector<Class*>> load_listed(Thread& self, Loader* loader, std::span<const std::string_view> names) {
  std::vector<Class*> classes;
  for (const std::string_view name : names) {
    const Result<Class*> loaded = load_class(self, loader, name);
    if (loaded.ok()) {
      classes.push_back(loaded.value());
    } else if (is_pending(self, "java/lang/VirtualMachineError")) {
      return Thrown{};
    }
    self.take_exception();
  }
  return classes;
}

Result<Array*> get_nest_members(Thread& self, Class* klass) {
  Class* host = HEXART_TRY(nest_host_of(self, klass));
  const std::vector<Class*> listed = HEXART_TRY(load_listed(self, host->loader, details_of(host).nest_members));
  std::vector<Class*> members{host};
  for (Class* member : listed) {
    if (HEXART_TRY(nest_host_of(self, member)) == host) members.push_back(member);
  }
  return make_class_array(self, members);
}

Result<Array*> get_permitted_subclasses(Thread& self, Class* klass) {
  const auto& names = details_of(klass).permitted_subclasses;
  if (!names) return nullptr;
  const std::vector<Class*> permitted = HEXART_TRY(load_listed(self, klass->loader, *names));
  return make_class_array(self, permitted);
}

// Members.

// The members whose flags under `mask` are exactly `wanted`.
template <typename T>
Result<Array*> reflect_members(Thread& self, const KnownClass& reflected_class, Slice<T> members, uint32_t mask,
                               uint32_t wanted, bool public_only, Result<Object*> (*reflect)(Thread&, T*)) {
  std::vector<T*> chosen;
  for (T& member : members) {
    const bool is_visible = !member.has(flag::kInjected) && (!public_only || member.has(flag::kPublic));
    if (is_visible && (member.flags & mask) == wanted) chosen.push_back(&member);
  }
  // Android resolves a member's types only when asked for them, so one that names a missing class spoils no other.
  std::vector<uint32_t> kept;
  const auto reflect_or_skip = [&](uint32_t i) -> Result<Object*> {
    const Result<Object*> member = reflect(self, chosen[i]);
    if (member.ok()) kept.push_back(i);
    if (member.ok() || !chosen[i]->holder->has(flag::kFromDex) || !is_pending(self, "java/lang/LinkageError")) {
      return member;
    }
    self.take_exception();
    return nullptr;
  };
  const Handle<Array> all{self, HEXART_TRY(make_array(self, reflected_class, chosen.size(), reflect_or_skip))};
  if (kept.size() == chosen.size()) return all.get();
  return make_array(self, reflected_class, kept.size(),
                    [&](uint32_t i) -> Result<Object*> { return all->element(static_cast<int32_t>(kept[i])); });
}

Result<Array*> get_declared_fields(Thread& self, Class* klass, bool public_only) {
  return reflect_members(self, kFieldClass, klass->fields, 0, 0, public_only, reflect_field);
}

Result<Array*> get_declared_methods(Thread& self, Class* klass, bool public_only) {
  return reflect_members(self, kMethodClass, klass->methods, flag::kConstructor | flag::kClassInitializer, 0,
                         public_only, reflect_method);
}

Result<Array*> get_declared_constructors(Thread& self, Class* klass, bool public_only) {
  return reflect_members(self, kConstructorClass, klass->methods, flag::kConstructor, flag::kConstructor, public_only,
                         reflect_method);
}

Result<Object*> reflect_component(Thread& self, Class* record, const dex::RecordComponent& component) {
  const Class* type = HEXART_TRY(load_class_by_descriptor(self, record->loader, component.descriptor));
  const Handle<> object{self, HEXART_TRY(kComponentClass.allocate(self))};
  kComponentHolder.set(object, record->mirror());
  kComponentType.set(object, type->mirror());
  HEXART_TRY(fill(object, kComponentName, intern_string(self, component.name)));
  HEXART_TRY(fill(object, kComponentSignature, string_or_null(self, component.signature)));
  HEXART_TRY(fill(object, kComponentAnnotations, bytes_or_null(self, component.annotations)));
  HEXART_TRY(fill(object, kComponentTypeAnnotations, bytes_or_null(self, component.type_annotations)));
  if (Method* accessor = record->declared_method(component.name, fmt::format("(){}", component.descriptor))) {
    HEXART_TRY(fill(object, kComponentAccessor, reflect_method(self, accessor)));
  }
  return object.get();
}

Result<Array*> get_record_components(Thread& self, Class* klass) {
  const auto& components = details_of(klass).record_components;
  if (!components) return nullptr;
  return make_array(self, kComponentClass, components->size(),
                    [&](uint32_t i) { return reflect_component(self, klass, (*components)[i]); });
}

constexpr Builtin kBuiltins[] = {
    {"registerNatives", "", returns<0>},
    {"isInstance", "", builtin<is_instance>},
    {"isAssignableFrom", "", builtin<is_assignable_from>},
    {"isInterface", "", builtin<is_interface>},
    {"isArray", "", builtin<is_array>},
    {"isPrimitive", "", builtin<is_primitive>},
    {"isHidden", "", builtin<is_hidden>},
    {"isRecord0", "", builtin<is_record>},
    {"getSuperclass", "", builtin<get_superclass>},
    {"getInterfaces0", "", builtin<get_interfaces>},
    {"getModifiers", "", builtin<get_modifiers>},
    {"getPrimitiveClass", "", builtin<get_primitive_class>},
    {"initClassName", "", builtin<init_class_name>},
    {"getGenericSignature0", "", builtin<get_generic_signature>},
    {"getProtectionDomain0", "", builtin<protection_domain_of>},
    {"getSigners", "", builtin<get_signers>},
    {"setSigners", "", builtin<set_signers>},
    {"getSimpleBinaryName0", "", builtin<get_simple_binary_name>},
    {"getDeclaringClass0", "", builtin<get_declaring_class>},
    {"getDeclaredClasses0", "", builtin<get_declared_classes>},
    {"getEnclosingMethod0", "", builtin<get_enclosing_method>},
    {"getNestHost0", "", builtin<nest_host_of>},
    {"getNestMembers0", "", builtin<get_nest_members>},
    {"getPermittedSubclasses0", "", builtin<get_permitted_subclasses>},
    {"getDeclaredFields0", "", builtin<get_declared_fields>},
    {"getDeclaredMethods0", "", builtin<get_declared_methods>},
    {"getDeclaredConstructors0", "", builtin<get_declared_constructors>},
    {"getRecordComponents0", "", builtin<get_record_components>},
};
const BuiltinTable kTable{"java/lang/Class", kBuiltins};

}  // namespace

int32_t modifiers_of(const Class& klass) {
  const Class* element = &klass;
  while (element->is_array()) element = element->component;
  const dex::InnerClass* entry = find_inner_entry(element, element);
  const uint32_t flags = (entry != nullptr ? entry->flags : element->flags) & kClassModifiers;
  return static_cast<int32_t>(klass.is_array() ? (flags & kVisibility) | flag::kFinal | flag::kAbstract : flags);
}

}  // namespace hexart
