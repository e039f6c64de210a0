#include "compiler/build/jit_environment.h"

#include <algorithm>

#include "libdexfile/bytecode/instruction.h"
#include "libdexfile/pool.h"
#include "runtime/classes/final_fields.h"
#include "runtime/classes/loader.h"
#include "runtime/code/compiled_code.h"
#include "runtime/heap/root_pool.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/memory/regions.h"
#include "runtime/object.h"
#include "runtime/profile/method_profile.h"
#include "runtime/threads/thread.h"

namespace hexart::compiler {
namespace {

constexpr Speculation speculation_of(Reason reason) { return static_cast<Speculation>(reason); }
static_assert(speculation_of(Reason::null_check) == Speculation::not_null &&
              speculation_of(Reason::predicate) == Speculation::loop_predicate);

// An object of an image never moves, so its own address names it, with this bit set. Any other is named by a slot.
constexpr Meta kImmovable = 1;

Object* object_in(Meta constant) {
  return (constant & kImmovable) != 0 ? at_address<Object>(constant - kImmovable) : record_at<Root>(constant)->get();
}

bool is_call_site_target(const Field& field) {
  return field.name->view() == "target" && field.holder->name->view() == "java/lang/invoke/CallSite";
}

// Adoption sets the others.
bool is_settled_in_mirror(const Field& field, Object* object) {
  if (object == nullptr || object->klass != kClassClass.peek() || !is_dormant(class_of_mirror(object))) return true;
  return field.name->view() == "vm_class" || field.name->view() == "componentType";
}

// Null unless the field is the one in which a MemberName keeps its target.
const Member* member_named_by(const Field& field, Object* object) {
  return field.has(flag::kInjected) && field.name->view() == "vm_target" && field.holder->loader == boot_loader()
             ? kMemberNameTarget.get(object).get()
             : nullptr;
}

template <typename T>
int64_t load_atomically(uint32_t address) {
  return __atomic_load_n(at_address<T>(address), __ATOMIC_ACQUIRE);
}

int64_t load_bits(uint32_t address, MemoryType memory) {
  switch (memory) {
    case MemoryType::I8: return load_atomically<int8_t>(address);
    case MemoryType::U8: return load_atomically<uint8_t>(address);
    case MemoryType::I16: return load_atomically<int16_t>(address);
    case MemoryType::U16: return load_atomically<uint16_t>(address);
    case MemoryType::I32: return load_atomically<int32_t>(address);
    case MemoryType::I64:
    case MemoryType::F64: return load_atomically<int64_t>(address);
    default: return load_atomically<uint32_t>(address);
  }
}

}  // namespace

JitEnvironment::~JitEnvironment() {
  const ManagedScope managed(self_);
  for (const ObjectConstant& constant : constants_) {
    if (constant.is_owned) roots_.remove(constant.slot);
  }
}

std::vector<Root*> JitEnvironment::take_constants(FunctionRef<bool(Meta)> is_used) {
  std::vector<Root*> slots;
  for (ObjectConstant& constant : constants_) {
    if (!constant.is_owned || !is_used(low_address(constant.slot))) continue;
    constant.is_owned = false;
    slots.push_back(constant.slot);
  }
  return slots;
}

// Classes.

bool JitEnvironment::is_subtype(Meta klass, Meta super) {
  return record_at<Class>(klass)->is_subtype_of(record_at<Class>(super));
}

bool JitEnvironment::may_overlap(Meta a, Meta b) {
  const Class* first = record_at<Class>(a);
  const Class* second = record_at<Class>(b);
  while (first->is_array() && second->is_array()) first = first->component, second = second->component;
  const auto could_implement = [](const Class* klass, const Class* other) {
    return other->is_interface() && !klass->is_array() && !klass->is_primitive() && !klass->has(flag::kFinal);
  };
  return could_implement(first, second) || could_implement(second, first);
}

bool JitEnvironment::is_leaf(Meta klass) {
  const Class* element = record_at<Class>(klass);
  while (element->is_array()) element = element->component;
  if (element->is_primitive() || element->has(flag::kFinal)) return true;
  // An abstract class with no subclass has no instances, and is about to get a subclass.
  if (!element->is_instantiable()) return false;
  const std::lock_guard lock(hierarchy_mutex());
  if (!may_assume_ || element->state->has_subtypes) return false;
  assume({Assumption::Kind::no_subtypes, element});
  return true;
}

Meta JitEnvironment::component_type(Meta klass) {
  const Class* array = record_at<Class>(klass);
  return array->kind == ClassKind::reference_array ? name(array->component.get()) : 0;
}

bool JitEnvironment::is_removable(Meta klass) {
  const Class* record = record_at<Class>(klass);
  return record->is_array() || (record->kind == ClassKind::instance && !record->has(flag::kFinalizable));
}

InitState JitEnvironment::init_state(const Class* klass) {
  return static_cast<InitState>(load_atomically<uint8_t>(init_state_address(klass)));
}

bool JitEnvironment::is_never_overridden(const Method* method) {
  const std::lock_guard lock(hierarchy_mutex());
  if (!may_assume_ || method->state->overridden) return false;
  assume({Assumption::Kind::not_overridden, method});
  return true;
}

Class* JitEnvironment::sole_implementer(const Class* klass) {
  const ManagedScope managed(self_);
  const std::lock_guard lock(hierarchy_mutex());
  Class* sole = !may_assume_ || klass->state->has_many_implementers ? nullptr : klass->state->sole_implementer.get();
  if (sole == nullptr || is_off_limits(sole)) return nullptr;
  pins_.add(sole);
  return sole;
}

Method* JitEnvironment::select_method(Class* receiver, Method* method) {
  if (is_off_limits(receiver)) return nullptr;
  Method* selected = peek_selected_method(receiver, method);
  // Selecting for an interface puts constraints on loaders.
  if (selected != nullptr && is_dormant(receiver) && dispatch_of(method) == Dispatch::interface) {
    premises_.insert({Premise::Kind::selection, low_address(method), low_address(receiver), 0, low_address(selected)});
  }
  return selected;
}

void JitEnvironment::assume_sole_implementer(const Class* klass, const Class* implementer) {
  assume({Assumption::Kind::sole_implementer, klass, implementer});
}

void JitEnvironment::assume(const Assumption& assumption) {
  const bool is_about_method =
      assumption.kind == Assumption::Kind::not_overridden || assumption.kind == Assumption::Kind::not_watched;
  pins_.add(is_about_method ? static_cast<const Method*>(assumption.subject)->holder.get()
                            : static_cast<const Class*>(assumption.subject));
  if (std::find(assumptions_.begin(), assumptions_.end(), assumption) == assumptions_.end()) {
    assumptions_.push_back(assumption);
  }
}

bool JitEnvironment::is_off_limits(const Class* klass) const { return !collects_premises_ && is_dormant(klass); }

void JitEnvironment::rely_on(Premise::Kind kind, const Method* method, uint32_t index, uint32_t use,
                             const void* answer) {
  if (answer != nullptr && is_dormant(method->holder))
    premises_.insert({kind, low_address(method), index, use, low_address(answer)});
}

// Object constants.

Meta JitEnvironment::intern(Object* object, Root* lasting_slot, uint32_t stable_dimensions) {
  if (object == nullptr) return 0;
  pins_.add(object->klass);
  const Class* mirrored = object->klass == kClassClass.peek() ? class_of_mirror(object) : nullptr;
  if (mirrored != nullptr) pins_.add(mirrored);
  // Adoption gives a class another mirror.
  const bool is_provisional = mirrored != nullptr && is_dormant(mirrored);
  if (is_provisional) lasting_slot = mirrored->mirror_root;
  const Meta name = is_in_image(object) && !is_provisional ? low_address(object) | kImmovable
                                                           : low_address(slot_for(object, lasting_slot));
  if (stable_dimensions > 0) stable_dimensions_[name] = std::max(stable_dimensions_[name], stable_dimensions);
  return name;
}

Root* JitEnvironment::slot_for(Object* object, Root* lasting_slot) {
  // Objects move between queries, so there is nothing to hash.
  for (const ObjectConstant& constant : constants_) {
    if (constant.slot->get() == object) return constant.slot;
  }
  const bool is_owned = lasting_slot == nullptr;
  return constants_.emplace_back(ObjectConstant{is_owned ? roots_.add(object) : lasting_slot, is_owned}).slot;
}

Meta JitEnvironment::constant_in(Root* slot) {
  const ManagedScope managed(self_);
  return intern(*slot, slot, 0);
}

Meta JitEnvironment::mirror_of(const Class* klass) {
  pins_.add(klass);
  return constant_in(klass->mirror_root);
}

Meta JitEnvironment::class_of(Meta object) {
  const ManagedScope managed(self_);
  return name(object_in(object)->klass.get());
}

std::optional<int32_t> JitEnvironment::array_length(Meta object) {
  const ManagedScope managed(self_);
  if (!object_in(object)->klass->is_array()) return std::nullopt;
  return static_cast<Array*>(object_in(object))->length;
}

Meta JitEnvironment::call_site_target(const Field* field, Meta object) {
  if (!is_call_site_target(*field)) return 0;
  const ManagedScope managed(self_);
  Object* site = object_in(object);
  return site->klass->is_subtype_of(field->holder) ? intern(site->get<Object*>(field->offset), nullptr, 0) : 0;
}

Method* JitEnvironment::lambda_form_entry(Meta method_handle) {
  const Class* handle_class = find_boot_class("java/lang/invoke/MethodHandle");
  const ManagedScope managed(self_);
  Object* handle = object_in(method_handle);
  if (!handle->klass->is_subtype_of(handle_class)) return nullptr;
  Method* entry = hexart::lambda_form_entry(handle);
  if (entry != nullptr) pins_.add(entry->holder);
  return entry;
}

std::optional<int64_t> JitEnvironment::read(uint32_t address, MemoryType memory, bool zero_is_final,
                                            uint32_t stable_dimensions) {
  const int64_t bits = load_bits(address, memory);
  if (bits == 0 && !zero_is_final) return std::nullopt;
  if (memory != MemoryType::Ref) return bits;
  return intern(at_address<Object>(static_cast<uint32_t>(bits)), nullptr, stable_dimensions);
}

std::optional<int64_t> JitEnvironment::read_field(const Field& field, Object* object, const Access& access) {
  bool is_final = field.has(flag::kTrustedFinal);
  if (field.is_static()) {
    is_final &= field.holder->is_initialized();
  } else if (object == nullptr || !object->klass->is_subtype_of(field.holder)) {
    return std::nullopt;  // A load on a path that cannot be taken.
  }
  if (!is_settled_in_mirror(field, object)) return std::nullopt;
  if (const Member* target = member_named_by(field, object)) pins_.add(target->holder);
  is_final = is_final && !is_assigned_late(field);
  if (is_call_site_target(field)) {
    const Class* constant_site = find_boot_class("java/lang/invoke/ConstantCallSite");
    is_final = constant_site != nullptr && object->klass->is_subtype_of(constant_site);
  }
  const bool is_stable = field.has(flag::kStable);
  if (!is_final && !is_stable && !(access.flags & kImmutable)) return std::nullopt;
  const auto dimensions = static_cast<uint32_t>(is_stable ? field.descriptor->view().find_first_not_of('[') : 0);
  return read(low_address(object) + field.offset, access.memory, is_final, dimensions);
}

std::optional<int64_t> JitEnvironment::read_element(Meta array, const Access& access) {
  const auto stable = stable_dimensions_.find(array);
  if (stable == stable_dimensions_.end()) return std::nullopt;
  const auto* object = static_cast<const Array*>(object_in(array));
  const Class* klass = object->klass;
  if (!klass->is_array() || (klass->kind == ClassKind::reference_array) != (access.memory == MemoryType::Ref)) {
    return std::nullopt;
  }
  const int64_t position = int64_t{access.offset} - klass->instance_size;
  const int64_t end = int64_t{object->length} << klass->log2_element_size;
  if (position < 0 || position + byte_size(access.memory) > end) return std::nullopt;
  return read(low_address(object) + access.offset, access.memory, false, stable->second - 1);
}

std::optional<int64_t> JitEnvironment::constant_load(Meta base, bool base_is_object, const Access& access) {
  if (base == 0 || access.alias == kAliasVm || (access.flags & (kVolatile | kOpaque)) != 0) return std::nullopt;
  if (access.alias >= kFirstFieldAlias) {
    const Field& field = *record_at<Field>(access.alias);
    if (!field.has(flag::kFinal | flag::kStable | flag::kInjected)) return std::nullopt;
    const ManagedScope managed(self_);
    return read_field(field, base_is_object ? object_in(base) : nullptr, access);
  }
  if (access.alias != kAliasAny) {
    if (!base_is_object) return std::nullopt;
    const ManagedScope managed(self_);
    return read_element(base, access);
  }
  if (base_is_object || (access.flags & kImmutable) == 0) return std::nullopt;
  const uint32_t address = base + access.offset;
  if (access.memory == MemoryType::Ref) return constant_in(at_address<Root>(address));
  return load_bits(address, access.memory);
}

// Names.

Meta JitEnvironment::name(const Class* klass) {
  pins_.add(klass);
  if (keeps_names_) names_.try_emplace(low_address(klass), klass->external_name());
  return low_address(klass);
}

Meta JitEnvironment::name(const Method* method) {
  pins_.add(method->holder);
  if (keeps_names_) names_.try_emplace(low_address(method), describe(method));
  return low_address(method);
}

Meta JitEnvironment::name(const Field* field) {
  pins_.add(field->holder);
  if (keeps_names_) names_.try_emplace(low_address(field), field->holder->external_name() + '.' + field->name->c_str());
  return low_address(field);
}

Meta JitEnvironment::entry_address(const Method* method) {
  pins_.add(method->holder);
  const Meta address = low_address(&method->state->entry);
  if (keeps_names_) names_.try_emplace(address, describe(method));
  return address;
}

Meta JitEnvironment::static_address(const Field* field) {
  pins_.add(field->holder);
  return field->offset;
}

Meta JitEnvironment::init_state_address(const Class* klass) {
  pins_.add(klass);
  return low_address(&klass->state->init);
}

Meta JitEnvironment::card_table_address() {
  if (keeps_names_) names_.try_emplace(low_address(card_table), "cards");
  return low_address(card_table);
}

std::string JitEnvironment::name_of(Meta meta) {
  const auto found = names_.find(meta);
  return found != names_.end() ? found->second : std::string();
}

// Methods.

const MethodBody* JitEnvironment::body_of(Method* method) {
  return is_off_limits(method->holder) ? nullptr : peek_method_body(method);
}

void JitEnvironment::note_included(Method* method) {
  rely_on(Premise::Kind::body, method, 0, 0, method);
  if (jvmti::is_on) assume({Assumption::Kind::not_watched, method});
}

bool JitEnvironment::may_stand_in_for(const Method* method) {
  if (!jvmti::is_on) return true;
  if (jvmti::is_watched(method)) return false;
  assume({Assumption::Kind::not_watched, method});
  return true;
}

bool JitEnvironment::is_debugged() { return jvmti::is_on; }

const MethodProfile* JitEnvironment::profile_of(Method* method) { return method->state->profile.load_acquire(); }

TypeProfile JitEnvironment::read_types(const TypeProfile& types) {
  const ManagedScope managed(self_);
  TypeProfile copy = types;
  // A dormant class cannot be pinned, yet a loader could adopt it and die meanwhile.
  if (!is_ahead_of_time_) copy.merge_into_others(is_dormant);
  for (const TypeProfile::Row& row : copy.rows) {
    if (row.klass != nullptr) pins_.add(row.klass);
  }
  return copy;
}

uint32_t JitEnvironment::compiled_size(const Method* method) {
  const ManagedScope managed(self_);
  const CompiledCode* code = method->state->code.load_acquire();
  return code != nullptr ? code->size : 0;
}

bool JitEnvironment::has_failed(Origin origin, Reason reason) {
  // Hoisted guards often fail once, which only a JIT learns from cheaply. The passes peel the loop instead.
  if (is_ahead_of_time_ && reason == Reason::hoisted) return true;
  const MethodProfile* profile = profile_of(record_at<Method>(origin.method));
  return profile != nullptr && profile->has_failed(origin.pc, speculation_of(reason));
}

// Resolution.

Class* JitEnvironment::resolve_class(Method* referrer, uint32_t type_index) {
  Class* klass = peek_class(referrer->holder, type_index);
  rely_on(Premise::Kind::type, referrer, type_index, 0, klass);
  return klass;
}

Field* JitEnvironment::resolve_field(Method* referrer, uint32_t field_index, FieldUse use) {
  Field* field = peek_field(referrer, field_index, use);
  rely_on(Premise::Kind::field, referrer, field_index, (use.is_static ? 1 : 0) | (use.is_write ? 2 : 0), field);
  return field;
}

CallTarget JitEnvironment::resolve_invoke(Method* referrer, uint32_t method_index, hexart::InvokeKind kind) {
  const CallTarget target = peek_invoke(referrer, method_index, kind);
  rely_on(Premise::Kind::invoke, referrer, method_index, static_cast<uint32_t>(kind), target.method);
  if (collects_premises_) {
    rely_on(Premise::Kind::type, referrer, pool_of(referrer->holder).method(method_index).owner, 0, target.named_class);
  }
  return target;
}

std::optional<CallLink> JitEnvironment::resolve_link(Method* referrer, const dex::Instruction& invoke) {
  const LinkedCall* linked = invoke.opcode == dex::Opcode::InvokeCustom
                                 ? peek_call_site(referrer, invoke.index)
                                 : peek_polymorphic(referrer, invoke.index, invoke.proto);
  if (linked == nullptr) return std::nullopt;
  if (is_dormant(referrer->holder) && invoke.opcode != dex::Opcode::InvokeCustom) return std::nullopt;
  rely_on(Premise::Kind::call_site, referrer, invoke.index, 0, linked->target.get());
  CallLink link{linked->intrinsic, linked->target, std::nullopt};
  if (linked->appendix != nullptr) link.appendix = constant_in(linked->appendix);
  return link;
}

std::optional<int64_t> JitEnvironment::resolve_constant(Method* referrer, const dex::Instruction& instruction) {
  ConstantKind kind = ConstantKind::dynamic;
  switch (instruction.opcode) {
    case dex::Opcode::ConstString:
      if (Root* slot = peek_string(referrer->holder, instruction.index)) return constant_in(slot);
      return std::nullopt;
    case dex::Opcode::ConstClass:
      if (const Class* klass = resolve_class(referrer, instruction.index)) return mirror_of(klass);
      return std::nullopt;
    case dex::Opcode::ConstMethodHandle: kind = ConstantKind::method_handle; break;
    case dex::Opcode::ConstMethodType: kind = ConstantKind::method_type; break;
    default: break;
  }
  const LinkedConstant* linked = peek_constant(referrer->holder, kind, instruction.index);
  if (linked == nullptr || is_dormant(referrer->holder)) return std::nullopt;
  return linked->object != nullptr ? constant_in(linked->object) : static_cast<int64_t>(linked->primitive.bits);
}

Class* JitEnvironment::find_class(const Class* referrer, std::string_view name) {
  if (Class* klass = find_loaded_class(referrer->loader, name)) return klass;
  // Only the JDK may define a class in a java.* package, so every loader means the same by such a name.
  const std::string_view element = name.substr(name.find_first_not_of('['));
  const bool is_shared =
      name[0] == '[' ? element.size() == 1 || element.starts_with("Ljava/") : name.starts_with("java/");
  return is_shared ? find_boot_class(name) : nullptr;
}

Class* JitEnvironment::find_boot_class(std::string_view name) {
  if (name[0] != '[') return find_loaded_class(boot_loader(), name);
  if (name.size() == 2) return primitive_array_class(basic_type_of(name[1]));
  const Class* component = find_boot_class(name[1] == 'L' ? name.substr(2, name.size() - 3) : name.substr(1));
  return component != nullptr ? array_class_of(component) : nullptr;
}

}  // namespace hexart::compiler
