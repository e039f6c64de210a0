// The environment of the running process: code may name any address, and assume whatever can be watched.
#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "compiler/build/environment.h"
#include "libdexfile/base/function_ref.h"
#include "runtime/classes/class_space.h"
#include "runtime/code/dependencies.h"
#include "runtime/code/held_code.h"

namespace hexart {
class RootPool;
}

namespace hexart::compiler {

class JitEnvironment final : public Environment {
 public:
  // `self` is in native state, and leaves it briefly to look at the heap. `keeps_names` makes `name_of` work.
  JitEnvironment(Thread& self, RootPool& roots, bool is_ahead_of_time, bool keeps_names)
      : self_(self), roots_(roots), is_ahead_of_time_(is_ahead_of_time), keeps_names_(keeps_names) {}
  JitEnvironment(const JitEnvironment&) = delete;
  JitEnvironment& operator=(const JitEnvironment&) = delete;
  ~JitEnvironment() override;

  const std::vector<Assumption>& assumptions() const { return assumptions_; }
  // Hands over the pins of all the classes that the compiler has been told about. The code may name any of them.
  ClassPins take_classes() { return std::move(pins_); }
  // Hands over the slots that were taken from the pool and that the code uses. The others go back with the environment.
  std::vector<Root*> take_constants(FunctionRef<bool(Meta)> is_used);

  bool is_subtype(Meta klass, Meta super) override;
  bool may_overlap(Meta a, Meta b) override;
  bool is_leaf(Meta klass) override;
  Meta component_type(Meta klass) override;
  bool is_removable(Meta klass) override;
  Meta class_of(Meta object) override;
  std::optional<int32_t> array_length(Meta object) override;
  std::optional<int64_t> constant_load(Meta base, bool base_is_object, const Access& access) override;
  bool has_failed(Origin origin, Reason reason) override;
  std::string name_of(Meta meta) override;

  Meta name(const Class* klass) override;
  Meta name(const Method* method) override;
  Meta name(const Field* field) override;
  Meta entry_address(const Method* method) override;
  Meta static_address(const Field* field) override;
  Meta init_state_address(const Class* klass) override;
  Meta card_table_address() override;
  Meta profile_address(const void* record) override { return low_address(record); }

  const MethodBody* body_of(Method* method) override;
  void note_included(Method* method) override;
  bool may_stand_in_for(const Method* method) override;
  bool is_debugged() override;
  const MethodProfile* profile_of(Method* method) override;
  TypeProfile read_types(const TypeProfile& types) override;
  uint32_t compiled_size(const Method* method) override;

  Class* resolve_class(Method* referrer, uint32_t type_index) override;
  Field* resolve_field(Method* referrer, uint32_t field_index, FieldUse use) override;
  CallTarget resolve_invoke(Method* referrer, uint32_t method_index, hexart::InvokeKind kind) override;
  std::optional<CallLink> resolve_link(Method* referrer, const dex::Instruction& invoke) override;
  std::optional<int64_t> resolve_constant(Method* referrer, const dex::Instruction& instruction) override;
  Class* find_class(const Class* referrer, std::string_view name) override;
  Class* find_boot_class(std::string_view name) override;
  Class* array_class_of(const Class* component) override { return component->state->array_class.load_acquire(); }

  InitState init_state(const Class* klass) override;
  Method* select_method(Class* receiver, Method* method) override;
  bool is_never_overridden(const Method* method) override;
  Class* sole_implementer(const Class* klass) override;
  void assume_sole_implementer(const Class* klass, const Class* implementer) override;

  Meta mirror_of(const Class* klass) override;
  Meta call_site_target(const Field* field, Meta object) override;
  Method* lambda_form_entry(Meta method_handle) override;

  // From now on, whatever a later class could change counts as not known.
  void assume_nothing() { may_assume_ = false; }
  // Otherwise nothing is known of a dormant class that depends on its loader.
  void collect_premises() { collects_premises_ = true; }
  std::vector<Premise> premises() const { return {premises_.begin(), premises_.end()}; }

 private:
  struct ObjectConstant {
    Root* slot;
    bool is_owned;
  };

  // The constant for what a slot that outlives the code holds.
  Meta constant_in(Root* slot);
  // These want managed state.
  Meta intern(Object* object, Root* lasting_slot, uint32_t stable_dimensions);
  Root* slot_for(Object* object, Root* lasting_slot);
  std::optional<int64_t> read(uint32_t address, MemoryType memory, bool zero_is_final, uint32_t stable_dimensions);
  std::optional<int64_t> read_field(const Field& field, Object* object, const Access& access);
  std::optional<int64_t> read_element(Meta array, const Access& access);

  void assume(const Assumption& assumption);
  bool is_off_limits(const Class* klass) const;
  // Notes an answer about a method, if that is a dormant class's.
  void rely_on(Premise::Kind kind, const Method* method, uint32_t index, uint32_t use, const void* answer);

  Thread& self_;
  RootPool& roots_;
  bool is_ahead_of_time_;
  bool keeps_names_;
  bool may_assume_ = true;
  bool collects_premises_ = false;
  // A class is pinned before the compiler learns of it, unless a pinned one keeps it loaded, and before it is named.
  ClassPins pins_;
  SymbolLoan symbols_;
  std::set<Premise> premises_;
  std::vector<ObjectConstant> constants_;
  // For some array constants: how many levels of their elements change only from zero.
  std::unordered_map<Meta, uint32_t> stable_dimensions_;
  std::vector<Assumption> assumptions_;
  std::unordered_map<Meta, std::string> names_;
};

}  // namespace hexart::compiler
