// Finding members by name, and the method that a call selects.
#pragma once

#include <mutex>

#include "runtime/classes/class.h"

namespace hexart {

class Thread;

// The JVM's lookups through superclasses and interfaces. Null if there is no such member.
Field* lookup_field(const Class* klass, const Symbol* name, const Symbol* descriptor);
Method* lookup_method(const Class* klass, const Symbol* name, const Symbol* descriptor);

// True if a lookup in `klass` that ends at this interface method could as well end at another default method.
bool has_conflicting_defaults(const Class* klass, const Method* method);

enum class Dispatch : uint8_t { direct, vtable, interface };

// How a virtual or interface call to `method` finds its target.
inline Dispatch dispatch_of(const Method* method) {
  if (method->has(flag::kStatic | flag::kPrivate | flag::kFinal | flag::kConstructor)) return Dispatch::direct;
  if (method->holder->is_interface()) return Dispatch::interface;
  return method->holder->has(flag::kFinal) ? Dispatch::direct : Dispatch::vtable;
}

// Null until `select_interface_entry` has been called for this pair.
inline Entry* find_interface_entry(const Class* receiver, const Method* method) {
  InterfaceEntry* link = receiver->interface_table.load_acquire() + method->interface_bucket();
  for (; link != nullptr; link = link->next.load_acquire()) {
    if (link->key.load_acquire() == method) return &link->entry;
  }
  return nullptr;
}

// Throws if the receiver lacks the interface, or if its method is missing, abstract or not public.
Result<Entry*> select_interface_entry(Thread& self, Class* receiver, Method* method);

// What a virtual or interface call to `method` runs. It may be abstract: calling that throws.
Result<Method*> select_method(Thread& self, Class* receiver, Method* method);
// The same without side effects. Null where the call would throw.
Method* peek_selected_method(Class* receiver, Method* method);

// Throws what a call to a method flagged abstract throws.
Thrown throw_abstract_method(Thread& self, const Method* method);

// Guards the facts about the class hierarchy in `ClassState` and `MethodState`. Never held across a safepoint.
std::mutex& hierarchy_mutex();

}  // namespace hexart
