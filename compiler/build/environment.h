// All that the compiler may learn from the runtime, and the names by which code refers to what it finds there.
//
// Class, Field and Method records never change, so the compiler reads them freely. Whatever does change (their states,
// resolution caches, profiles, the heap) is reached only through here. An answer stays true while the code is valid;
// the implementation records the assumptions that this takes. Null or empty always means "not known now".
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "compiler/ir/oracle.h"
#include "runtime/classes/method_body.h"
#include "runtime/classes/resolve.h"
#include "runtime/jdk/linking.h"
#include "runtime/profile/method_profile.h"

namespace hexart::dex {
struct Instruction;
}

namespace hexart::compiler {

// The record that `Environment::name` named.
template <typename Record>
Record* record_at(Meta meta) {
  return at_address<Record>(meta);
}

// What an invoke-custom or invoke-polymorphic was linked to: see LinkedCall.
struct CallLink {
  HandleIntrinsic intrinsic;
  Method* target;
  std::optional<Meta> appendix;  // An object constant.
};

class Environment : public Oracle {
 public:
  // Names.

  virtual Meta name(const Class* klass) = 0;
  virtual Meta name(const Method* method) = 0;
  virtual Meta name(const Field* field) = 0;
  virtual Meta entry_address(const Method* method) = 0;
  virtual Meta static_address(const Field* field) = 0;
  // Of the class's InitState.
  virtual Meta init_state_address(const Class* klass) = 0;
  virtual Meta card_table_address() = 0;
  // Of a part of a MethodProfile.
  virtual Meta profile_address(const void* record) = 0;

  // Methods.

  virtual const MethodBody* body_of(Method* method) = 0;
  // Says that the method's instructions become part of the code.
  virtual void note_included(Method* /*method*/) {}
  // False if a debugger wants to see the method run, which neither a copy nor an intrinsic would let it.
  virtual bool may_stand_in_for(const Method* /*method*/) { return true; }
  // Every exception must then be thrown by way of the runtime.
  virtual bool is_debugged() { return false; }
  virtual const MethodProfile* profile_of(Method* method) = 0;
  // A copy of a part of that profile, whose classes stay loaded.
  virtual TypeProfile read_types(const TypeProfile& types) = 0;
  // Bytes of machine code that the method compiled to, or 0.
  virtual uint32_t compiled_size(const Method* method) = 0;

  // Resolution. None of these loads a class.

  virtual Class* resolve_class(Method* referrer, uint32_t type_index) = 0;
  virtual Field* resolve_field(Method* referrer, uint32_t field_index, FieldUse use) = 0;
  virtual CallTarget resolve_invoke(Method* referrer, uint32_t method_index, hexart::InvokeKind kind) = 0;
  virtual std::optional<CallLink> resolve_link(Method* referrer, const dex::Instruction& invoke) = 0;
  // The value of a const-string, const-class, const-method-* or const-dynamic*: bits, or an object constant.
  virtual std::optional<int64_t> resolve_constant(Method* referrer, const dex::Instruction& instruction) = 0;
  // The class that a name in one of the referrer's descriptors stands for.
  virtual Class* find_class(const Class* referrer, std::string_view name) = 0;
  virtual Class* find_boot_class(std::string_view name) = 0;
  virtual Class* array_class_of(const Class* component) = 0;

  // Classes.

  // Only `done` is for good.
  virtual InitState init_state(const Class* klass) = 0;
  // What a virtual or interface call runs on an instance of exactly this class.
  virtual Method* select_method(Class* receiver, Method* method) = 0;
  virtual bool is_never_overridden(const Method* method) = 0;
  // The one instantiable class at or below this one so far. It may not stay the only one, unless that is assumed.
  virtual Class* sole_implementer(const Class* klass) = 0;
  virtual void assume_sole_implementer(const Class* klass, const Class* implementer) = 0;

  // Object constants.

  virtual Meta mirror_of(const Class* klass) = 0;
  // What the field holds for now, if it is the target of a call site; else 0. It may change at any time.
  virtual Meta call_site_target(const Field* field, Meta object) = 0;
  virtual Method* lambda_form_entry(Meta method_handle) = 0;
};

}  // namespace hexart::compiler
