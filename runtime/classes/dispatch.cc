#include "runtime/classes/dispatch.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/classes/access.h"
#include "runtime/classes/layout.h"
#include "runtime/classes/loader.h"
#include "runtime/execution/engines.h"
#include "runtime/jdk/throw.h"
#include "runtime/threads/process_barrier.h"

namespace hexart {
namespace {

constexpr const char* kIncompatible = "java/lang/IncompatibleClassChangeError";

bool is_inherited(const Method* method) { return method != nullptr && !method->has(flag::kPrivate | flag::kStatic); }

struct InterfaceLookup {
  Method* method = nullptr;  // A default method if there is one.
  bool is_ambiguous = false;
};

// Chooses among the maximally specific methods of the class's interfaces.
InterfaceLookup lookup_in_interfaces(const Class* klass, const Symbol* name, const Symbol* descriptor) {
  std::vector<Method*> specific;
  // Backwards, an interface comes before all those that it extends.
  for (uint32_t i = klass->all_interfaces.size; i-- > 0;) {
    const Class* interface = klass->all_interfaces[i];
    Method* method = interface->declared_method(name, descriptor);
    const auto hides_it = [&](const Method* other) { return other->holder->is_subtype_of(interface); };
    if (is_inherited(method) && std::none_of(specific.begin(), specific.end(), hides_it)) specific.push_back(method);
  }
  if (specific.empty()) return {};
  const auto is_default = [](const Method* method) { return !method->has(flag::kAbstract); };
  const auto first = std::find_if(specific.begin(), specific.end(), is_default);
  if (first == specific.end()) return {specific.back(), false};
  return {*first, std::any_of(first + 1, specific.end(), is_default)};
}

// Depth first, but only down a branch that has the field, since a hierarchy may have very many paths.
Field* lookup_field_in_interfaces(const Class* klass, const Symbol* name, const Symbol* descriptor) {
  const auto declares = [&](const Class* interface) { return interface->declared_field(name, descriptor) != nullptr; };
  for (const Class* direct : klass->interfaces) {
    if (declares(direct)) return direct->declared_field(name, descriptor);
    if (std::any_of(direct->all_interfaces.begin(), direct->all_interfaces.end(), declares)) {
      return lookup_field_in_interfaces(direct, name, descriptor);
    }
  }
  return nullptr;
}

InterfaceLookup select_for_interface(const Class* receiver, const Method* method) {
  for (const Class* ancestor = receiver; ancestor != nullptr; ancestor = ancestor->super) {
    Method* candidate = ancestor->declared_method(method->name, method->descriptor);
    if (is_inherited(candidate)) return {candidate, false};
  }
  return lookup_in_interfaces(receiver, method->name, method->descriptor);
}

bool is_callable(const InterfaceLookup& selected) {
  return !selected.is_ambiguous && selected.method->has(flag::kPublic) && !selected.method->has(flag::kAbstract);
}

Thrown throw_not_callable(Thread& self, const Class* receiver, const Method* method, const InterfaceLookup& selected) {
  if (selected.is_ambiguous) {
    return throw_new(
        self, kIncompatible,
        fmt::format("Conflicting default methods: {}.{}", receiver->external_name(), method->name->view()));
  }
  const std::string signature = describe_as_source({}, method->name->view(), method->descriptor->view());
  if (!selected.method->has(flag::kPublic)) {
    return throw_new(
        self, "java/lang/IllegalAccessError",
        fmt::format("'{}' of class {} is not public", signature, selected.method->holder->external_name()));
  }
  return throw_new(self, "java/lang/AbstractMethodError",
                   fmt::format("Receiver class {} does not define or inherit an implementation of the resolved method "
                               "'abstract {}' of interface {}.",
                               receiver->external_name(), signature, method->holder->external_name()));
}

Entry* add_interface_entry(Class* receiver, Method* key, Method* target) {
  ClassSpace& space = space_of(receiver);
  const std::lock_guard lock(space.mutex);
  if (Entry* entry = find_interface_entry(receiver, key)) return entry;
  if (receiver->interface_table == empty_interface_table()) {
    receiver->interface_table.store_release(space.tables.make_slice<InterfaceEntry>(kInterfaceBuckets).data);
  }
  InterfaceEntry* last = receiver->interface_table.get() + key->interface_bucket();
  while (last->next != nullptr) last = last->next;
  auto* link = last->key == nullptr ? last : static_cast<InterfaceEntry*>(space.tables.allocate(sizeof *last));
  link->entry = {engines.bridge, target};
  // Compiled code orders its load of the entry after that of the key only by a branch, which a processor may predict.
  if (link == last) publish_to_all_processors();
  link->key.store_release(key);
  if (link != last) last->next.store_release(link);
  return &link->entry;
}

}  // namespace

Field* lookup_field(const Class* klass, const Symbol* name, const Symbol* descriptor) {
  for (; klass != nullptr; klass = klass->super) {
    if (Field* field = klass->declared_field(name, descriptor)) return field->has(flag::kInjected) ? nullptr : field;
    if (Field* field = lookup_field_in_interfaces(klass, name, descriptor)) return field;
  }
  return nullptr;
}

Method* lookup_method(const Class* klass, const Symbol* name, const Symbol* descriptor) {
  for (const Class* ancestor = klass; ancestor != nullptr; ancestor = ancestor->super) {
    Method* method = ancestor->declared_method(name, descriptor);
    if (method == nullptr) continue;
    if (ancestor == klass) return method;
    if (method->has(flag::kConstructor)) return nullptr;
    // An interface sees only the public instance methods of Object.
    if (!klass->is_interface() || (method->has(flag::kPublic) && !method->is_static())) return method;
  }
  return lookup_in_interfaces(klass, name, descriptor).method;
}

bool has_conflicting_defaults(const Class* klass, const Method* method) {
  return method->holder != klass && method->holder->is_interface() &&
         lookup_in_interfaces(klass, method->name, method->descriptor).is_ambiguous;
}

Result<Entry*> select_interface_entry(Thread& self, Class* receiver, Method* method) {
  if (Entry* entry = find_interface_entry(receiver, method)) return entry;
  if (!receiver->is_subtype_of(method->holder)) {
    return throw_new(self, kIncompatible,
                     fmt::format("Class {} does not implement the requested interface {}", receiver->external_name(),
                                 method->holder->external_name()));
  }
  const InterfaceLookup selected = select_for_interface(receiver, method);
  if (!is_callable(selected)) return throw_not_callable(self, receiver, method, selected);
  HEXART_TRY(
      constrain_loaders(self, method->descriptor->view(), method->holder->loader, selected.method->holder->loader));
  return add_interface_entry(receiver, method, selected.method);
}

Method* peek_selected_method(Class* receiver, Method* method) {
  if (!receiver->is_subtype_of(method->holder)) return nullptr;
  switch (dispatch_of(method)) {
    case Dispatch::direct: return method;
    case Dispatch::vtable:
      // An interface has no vtable, and selects Object's own methods.
      return receiver->is_interface() ? method : receiver->vtable()[method->vtable_index].method.get();
    case Dispatch::interface: break;
  }
  if (const Entry* entry = find_interface_entry(receiver, method)) return entry->method;
  const InterfaceLookup selected = select_for_interface(receiver, method);
  if (selected.method == nullptr || !is_callable(selected)) return nullptr;
  const bool loaders_agree =
      try_constrain_loaders(method->descriptor->view(), method->holder->loader, selected.method->holder->loader)
          .empty();
  return loaders_agree ? selected.method : nullptr;
}

Result<Method*> select_method(Thread& self, Class* receiver, Method* method) {
  switch (dispatch_of(method)) {
    case Dispatch::direct: return method;
    case Dispatch::vtable: return receiver->vtable()[method->vtable_index].method.get();
    case Dispatch::interface: break;
  }
  return HEXART_TRY(select_interface_entry(self, receiver, method))->method.get();
}

Thrown throw_abstract_method(Thread& self, const Method* method) {
  return throw_new(self, "java/lang/AbstractMethodError",
                   fmt::format("'{}'", describe_as_source(method->holder->name->view(), method->name->view(),
                                                          method->descriptor->view())));
}

}  // namespace hexart
