#include "runtime/classes/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/execution/engines.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/object.h"

namespace hexart {
namespace {

constexpr uint32_t kMaskedReferences = 32;

template <typename T, typename Range>
Slice<T> copy_to(Arena& arena, const Range& items) {
  if (items.empty()) return {};
  const Slice<T> copy = arena.make_slice<T>(items.size());
  std::copy(items.begin(), items.end(), copy.begin());
  return copy;
}

uint32_t member_flags(const dex::MemberDefinition& member, bool honours_hints) {
  uint32_t flags = member.flags & flag::kJavaMask;
  if ((member.flags & dex::kAccDeclaredSynchronized) != 0) flags |= flag::kDeclaredSynchronized;
  if (!honours_hints || member.hints == 0) return flags;
  static constexpr std::pair<uint16_t, uint32_t> kHintFlags[] = {
      {dex::kHintStable, flag::kStable},
      {dex::kHintForceInline, flag::kForceInline},
      {dex::kHintDontInline, flag::kDontInline},
      {dex::kHintHidden, flag::kHiddenFrame},
      {dex::kHintCallerSensitive, flag::kCallerSensitive},
      {dex::kHintLambdaFormCompiled, flag::kLambdaForm},
  };
  for (const auto& [hint, bit] : kHintFlags) flags |= (member.hints & hint) != 0 ? bit : 0;
  return flags;
}

Slice<Method> make_methods(const dex::ClassDefinition& definition, const ClassOutline& outline) {
  const auto members = definition.methods();
  const Slice<Method> methods = outline.space->records.make_slice<Method>(members.size());
  const Slice<MethodState> states = outline.space->tables.make_slice<MethodState>(members.size());
  for (uint32_t i = 0; i < methods.size; ++i) {
    const dex::MemberDefinition& member = members[i];
    Method& method = methods[i];
    method.name = outline.space->intern(member.name);
    method.descriptor = outline.space->intern(member.descriptor);
    method.shorty = outline.space->intern(dex::shorty_of(member.descriptor));
    method.flags = member_flags(member, outline.honours_hints);
    if (member.name[0] == '<') method.flags |= member.name == "<init>" ? flag::kConstructor : flag::kClassInitializer;
    if ((outline.flags & flag::kHiddenClass) != 0) method.flags |= flag::kHiddenFrame;
    method.argument_words = method.is_static() ? 0 : 1;
    for (const char letter : method.parameter_letters()) method.argument_words += dex::register_width(letter);
    method.vtable_index = Method::kNoVtableIndex;
    method.state = &states[i];
    method.state->entry = {engines.bridge, &method};
  }
  return methods;
}

Slice<Field> make_fields(const dex::ClassDefinition& definition, const ClassOutline& outline) {
  const auto injected =
      outline.space->loader == boot_loader() ? injected_fields_of(outline.name) : std::span<const InjectedField>{};
  const Slice<Field> fields = outline.space->records.make_slice<Field>(definition.fields().size() + injected.size());
  Field* next = fields.begin();
  const auto add = [&](std::string_view name, std::string_view descriptor, uint32_t flags) {
    *next++ = {{nullptr, outline.space->intern(name), outline.space->intern(descriptor), flags},
               0,
               basic_type_of(descriptor[0])};
  };
  for (const dex::MemberDefinition& member : definition.fields()) {
    add(member.name, member.descriptor, member_flags(member, outline.honours_hints));
  }
  for (const InjectedField& field : injected) add(field.name, field.descriptor, flag::kPrivate | flag::kInjected);
  return fields;
}

bool is_virtual(const Method& method) { return !method.has(flag::kStatic | flag::kPrivate | flag::kConstructor); }

// A class's virtual methods, by name and descriptor.
class VirtualMethods {
 public:
  explicit VirtualMethods(Slice<Method> methods) : slots_(std::bit_ceil(2 * methods.size + 1)) {
    for (Method& method : methods) {
      if (is_virtual(method)) slot_of(method) = &method;
    }
  }

  Method*& slot_of(const Method& like) {
    for (uint32_t i = like.name->hash ^ like.descriptor->hash;; ++i) {
      Method*& slot = slots_[i & (slots_.size() - 1)];
      if (slot == nullptr || (slot->name == like.name && slot->descriptor == like.descriptor)) return slot;
    }
  }

 private:
  std::vector<Method*> slots_;
};

bool is_open(const Method* method) { return method->has(flag::kPublic | flag::kProtected); }

// Whether a class in the package can override the method, or an earlier one in the same slot.
bool can_override(const Package* package, const Method* method, uint32_t slot) {
  while (!is_open(method) && method->holder->package != package) {
    Class* above = method->holder->super;
    if (above == nullptr || slot >= above->vtable_length || method->has(flag::kFinal)) return false;
    method = above->vtable()[slot].method;
  }
  return true;
}

// Interface methods get no slots: a call that resolves to one goes through the interface table.
std::vector<Method*> make_vtable(Slice<Method> methods, Class* super, const Package* package, uint32_t class_flags,
                                 std::vector<Override>& overrides) {
  std::vector<Method*> vtable;
  if ((class_flags & flag::kInterface) != 0) return vtable;
  if (super != nullptr) {
    VirtualMethods declared(methods);
    const auto overrider_of = [&](Method* inherited, uint32_t slot) -> Method* {
      Method* method = declared.slot_of(*inherited);
      if (method == nullptr || !can_override(package, inherited, slot)) return nullptr;
      overrides.push_back({inherited, method});
      return method;
    };
    vtable.reserve(super->vtable_length + methods.size);
    for (uint32_t i = 0; i < super->vtable_length; ++i) {
      Method* inherited = super->vtable()[i].method;
      Method* method = overrider_of(inherited, i);
      // One that narrows the access needs a slot of its own, since a later class may override this one but not it.
      if (method != nullptr && (is_open(method) || (!is_open(inherited) && inherited->vtable_index == i)))
        method->vtable_index = i;
      vtable.push_back(method != nullptr ? method : inherited);
    }
    // A final method may have no slot. Trusted classes are taken not to override one.
    for (Class* ancestor = super; ancestor != nullptr && (class_flags & flag::kTrusted) == 0;
         ancestor = ancestor->super) {
      for (Method& inherited : ancestor->methods) {
        if (inherited.vtable_index == Method::kNoVtableIndex && is_virtual(inherited))
          overrider_of(&inherited, Method::kNoVtableIndex);
      }
    }
  }
  for (Method& method : methods) {
    if (!is_virtual(method) || method.vtable_index != Method::kNoVtableIndex) continue;
    if (((method.flags | class_flags) & flag::kFinal) != 0) continue;
    method.vtable_index = vtable.size();
    vtable.push_back(&method);
  }
  return vtable;
}

// At each offset goes the widest remaining field that is aligned there, which also fills the superclass's padding.
void place_instance_fields(Class* klass) {
  constexpr std::array<uint32_t, 5> kGroupSizes = {8, 4, 4, 2, 1};
  const auto group_of = [](const Field& field) -> size_t {
    if (field.type == BasicType::reference) return 1;
    return is_wide(field.type) ? 0 : 4 - log2_size(field.type);
  };
  std::array<Field*, kGroupSizes.size()> next{};
  const auto advance = [&](size_t group, Field* from) {
    next[group] = std::find_if(from, klass->fields.end(),
                               [&](const Field& field) { return !field.is_static() && group_of(field) == group; });
  };
  for (size_t group = 0; group < next.size(); ++group) advance(group, klass->fields.begin());

  uint32_t offset = klass->super != nullptr ? klass->super->fields_end : sizeof(Object);
  const auto is_pending = [&](const Field* field) { return field != klass->fields.end(); };
  while (std::any_of(next.begin(), next.end(), is_pending)) {
    size_t group = 0;
    while (group < next.size() && (!is_pending(next[group]) || offset % kGroupSizes[group] != 0)) ++group;
    if (group == next.size()) {
      ++offset;
      continue;
    }
    next[group]->offset = offset;
    offset += kGroupSizes[group];
    advance(group, next[group] + 1);
  }
  klass->fields_end = offset;
  klass->instance_size = align_up(offset, kObjectAlignment);
}

void map_references(Class* klass) {
  std::vector<uint32_t> far;
  if (klass->super != nullptr) {
    klass->reference_mask = klass->super->reference_mask;
    far.assign(klass->super->far_references.begin(), klass->super->far_references.end());
  }
  for (const Field& field : klass->fields) {
    if (field.is_static() || field.type != BasicType::reference || is_referent_field(field)) continue;
    const uint32_t slot = (field.offset - sizeof(Object)) / sizeof(Root);
    if (slot < kMaskedReferences) {
      klass->reference_mask |= 1U << slot;
    } else {
      far.push_back(field.offset);
    }
  }
  klass->far_references = copy_to<uint32_t>(space_of(klass).records, far);
}

void place_static_fields(Class* klass) {
  const auto is_static_reference = [](const Field& field) {
    return field.is_static() && field.type == BasicType::reference;
  };
  const auto references = std::count_if(klass->fields.begin(), klass->fields.end(), is_static_reference);
  Root* root = space_of(klass).roots.add_run(references + 1);
  klass->mirror_root = root++;
  for (Field& field : klass->fields) {
    if (is_static_reference(field)) {
      field.offset = low_address(root++);
    } else if (field.is_static()) {
      // A whole word, since Unsafe updates a narrow field through the word around it.
      const uint32_t size = 4 * word_count(field.type);
      field.offset = low_address(space_of(klass).statics.allocate(size, size));
    }
  }
}

void collect_interfaces(Class* klass, std::span<Class* const> direct) {
  if (klass->super != nullptr) klass->all_interfaces = klass->super->all_interfaces;
  if (direct.empty()) return;
  klass->interfaces = copy_to<Ptr<Class>>(space_of(klass).records, direct);
  std::vector<Class*> all(klass->all_interfaces.begin(), klass->all_interfaces.end());
  const auto add = [&](Class* interface) {
    if (std::find(all.begin(), all.end(), interface) == all.end()) all.push_back(interface);
  };
  for (Class* interface : direct) {
    for (Class* inherited : interface->all_interfaces) add(inherited);
    add(interface);
  }
  if (all.size() != klass->all_interfaces.size)
    klass->all_interfaces = copy_to<Ptr<Class>>(space_of(klass).records, all);
}

void index_supertypes(Class* klass) {
  const Class* super = klass->super;
  if (super != nullptr) std::copy_n(super->display, Class::kDisplaySize, klass->display);
  const uint32_t depth = super != nullptr ? super->display_index + 1 : 0;
  const bool is_displayed =
      depth < Class::kDisplaySize && !klass->is_interface() && klass->kind != ClassKind::reference_array;
  klass->display_index = is_displayed ? depth : Class::kDisplaySize;
  if (is_displayed) klass->display[depth] = klass;

  if (is_displayed && super != nullptr && klass->all_interfaces.size == super->all_interfaces.size) {
    klass->secondary_supers = super->secondary_supers;
    klass->secondary_mask = super->secondary_mask;
    return;
  }
  std::vector<Class*> secondary(klass->all_interfaces.begin(), klass->all_interfaces.end());
  for (Class* deep = klass; deep != nullptr && deep->display_index == Class::kDisplaySize; deep = deep->super) {
    secondary.push_back(deep);
  }
  // A quarter full at most, so that the first probe nearly always decides.
  const auto table = space_of(klass).records.make_slice<Ptr<Class>>(std::bit_ceil(4 * secondary.size()));
  klass->secondary_supers = table.data;
  klass->secondary_mask = table.size - 1;
  for (Class* supertype : secondary) {
    uint32_t i = supertype->hash;
    while (table[i & klass->secondary_mask] != nullptr) ++i;
    table[i & klass->secondary_mask] = supertype;
  }
}

Class* allocate_class(ClassSpace& space, std::string_view name, Class* super, uint32_t flags,
                      std::span<Method* const> vtable) {
  auto* klass = new (space.records.allocate(Class::vtable_offset(vtable.size()))) Class{};
  klass->name = (flags & flag::kHiddenClass) != 0 ? space.intern(fmt::format("{}+0x{:016x}", name, low_address(klass)))
                                                  : space.intern(name);
  klass->hash = klass->name->hash;
  klass->loader = space.loader;
  klass->super = super;
  klass->flags = flags | (space.is_unloadable() ? flag::kUnloadable : 0);
  klass->space = space.is_unloadable() ? &space : nullptr;
  klass->basic_type = BasicType::reference;
  klass->state = space.statics.make<ClassState>();
  klass->interface_table = empty_interface_table();
  klass->vtable_length = vtable.size();
  for (size_t i = 0; i < vtable.size(); ++i) klass->vtable()[i] = {engines.bridge, vtable[i]};
  return klass;
}

bool does_nothing(const dex::ClassDefinition& definition, uint32_t method) {
  if (!definition.methods()[method].has_code()) return false;
  const Checked<dex::Code> code = definition.code(method);
  return code.ok() && code.value().size() != 0 && code.value().at(0).opcode == dex::Opcode::ReturnVoid;
}

void derive_flags(Class* klass, const dex::ClassDefinition& definition, std::span<const Override> overrides) {
  if (klass->super != nullptr) {
    klass->flags |= klass->super->flags & (flag::kFinalizable | flag::kCloneable | flag::kNamesClasses);
    klass->kind = klass->super->kind;
  }
  for (const Class* interface : klass->interfaces) klass->flags |= interface->flags & flag::kCloneable;
  for (const auto& [inherited, method] : overrides) {
    if (method->name->view() != "finalize" || method->descriptor->view() != "()V") continue;
    klass->flags &= ~flag::kFinalizable;
    if (!does_nothing(definition, method->index())) klass->flags |= flag::kFinalizable;
  }
  const auto is_concrete = [](const Method& method) { return !method.has(flag::kStatic | flag::kAbstract); };
  if (klass->is_interface() && std::any_of(klass->methods.begin(), klass->methods.end(), is_concrete)) {
    klass->flags |= flag::kDeclaresDefaults;
  }
}

}  // namespace

InterfaceEntry* empty_interface_table() {
  if (anchors.empty_interface_table == nullptr) {
    anchors.empty_interface_table = boot_loader()->records.make_slice<InterfaceEntry>(kInterfaceBuckets).data;
  }
  return anchors.empty_interface_table;
}

LaidOutClass lay_out_class(const dex::ClassDefinition& definition, const ClassOutline& outline) {
  const uint32_t flags = (definition.flags() & flag::kJavaMask) | outline.flags;
  Package* package = package_for_class(outline.space->loader, outline.name);
  const Slice<Method> methods = make_methods(definition, outline);
  std::vector<Override> overrides;
  const std::vector<Method*> vtable = make_vtable(methods, outline.super, package, flags, overrides);
  if (vtable.size() >= Method::kNoVtableIndex) return {};

  Class* klass = allocate_class(*outline.space, outline.name, outline.super, flags, vtable);
  klass->package = package;
  klass->methods = methods;
  klass->fields = make_fields(definition, outline);
  for (Method& method : klass->methods) method.holder = klass;
  for (Field& field : klass->fields) field.holder = klass;
  collect_interfaces(klass, outline.interfaces);
  derive_flags(klass, definition, overrides);
  apply_jdk_rules(klass);
  index_supertypes(klass);
  place_instance_fields(klass);
  map_references(klass);
  place_static_fields(klass);
  return {klass, std::move(overrides)};
}

Class* lay_out_array_class(Class* component, std::string_view name, Class* object, std::span<Class* const> interfaces) {
  std::vector<Method*> vtable(object->vtable_length);
  for (uint32_t i = 0; i < vtable.size(); ++i) vtable[i] = object->vtable()[i].method;
  const uint32_t flags = (component->flags & flag::kPublic) | flag::kFinal | flag::kAbstract | flag::kCloneable;
  Class* klass = allocate_class(space_of(component), name, object, flags, vtable);
  klass->kind = component->is_primitive() ? ClassKind::primitive_array : ClassKind::reference_array;
  klass->component = component;
  klass->package = component->package;
  klass->log2_element_size = log2_size(component->basic_type);
  klass->instance_size = Array::data_offset(klass->log2_element_size);
  klass->state->init = InitState::done;
  collect_interfaces(klass, interfaces);
  index_supertypes(klass);
  place_static_fields(klass);
  return klass;
}

Class* lay_out_primitive_class(Loader* boot, BasicType type, std::string_view name) {
  Class* klass = allocate_class(*boot, name, nullptr, flag::kPublic | flag::kFinal | flag::kAbstract, {});
  klass->kind = ClassKind::primitive;
  klass->basic_type = type;
  klass->package = package_for_class(boot, "java/lang/Object");
  klass->state->init = InitState::done;
  index_supertypes(klass);
  place_static_fields(klass);
  return klass;
}

}  // namespace hexart
