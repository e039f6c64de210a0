#include "runtime/classes/initialize.h"

#include <condition_variable>

#include "libdexfile/class_definition.h"
#include "runtime/activity.h"
#include "runtime/android/layer.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/resolve.h"
#include "runtime/jdk/linking.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/preinitialized.h"
#include "runtime/jdk/throw.h"
#include "runtime/memory/regions.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

// Guards each class's `init` and `initializer`. Threads seldom wait, so one condition serves all classes.
constinit std::mutex state_mutex;

thread_local const Class* innermost_class = nullptr;

std::condition_variable& state_changed() {
  static auto* const condition = new std::condition_variable;
  return *condition;
}

void set_state(Class* klass, InitState state) {
  __atomic_store_n(reinterpret_cast<uint8_t*>(&klass->state->init), static_cast<uint8_t>(state), __ATOMIC_RELEASE);
}

// Waits for any other thread's initializer, then returns the state found. If that is `pending`, the class is now this
// thread's to initialize.
InitState claim(Thread& self, Class* klass) {
  ClassState& state = *klass->state;
  const auto is_settled = [&] { return state.init != InitState::running || state.initializer == self.lock_id; };
  for (;;) {
    {
      const std::lock_guard lock(state_mutex);
      const InitState found = state.init;
      if (found == InitState::pending) {
        state.initializer = self.lock_id;
        set_state(klass, InitState::running);
      }
      if (is_settled()) return found;
    }
    const NativeScope blocking(self);
    std::unique_lock lock(state_mutex);
    state_changed().wait(lock, is_settled);
  }
}

void finish(Class* klass, InitState outcome) {
  const std::lock_guard lock(state_mutex);
  klass->state->initializer = 0;
  set_state(klass, outcome);
  state_changed().notify_all();
}

Result<Value> value_of(Thread& self, Class* klass, dex::Constant constant) {
  using Kind = dex::Constant::Kind;
  const auto linked = [&](ConstantKind kind) -> Result<Value> {
    return Value::of(HEXART_TRY(link_constant(self, klass, kind, constant.index()))->object->get());
  };
  switch (constant.kind) {
    case Kind::null: return Value{};
    case Kind::string: return Value::of(HEXART_TRY(resolve_string(self, klass, constant.index()))->get());
    case Kind::type: return Value::of(HEXART_TRY(resolve_class(self, klass, constant.index()))->mirror());
    case Kind::method_type: return linked(ConstantKind::method_type);
    case Kind::method_handle: return linked(ConstantKind::method_handle);
    default: return Value{static_cast<uint64_t>(constant.bits)};
  }
}

Result<> initialize_supertypes(Thread& self, Class* klass) {
  if (klass->is_interface() || klass->super == nullptr) return {};
  HEXART_TRY(ensure_initialized(self, klass->super));
  // The superclass sees to its own interfaces, even if it is still under way.
  const auto initialize = [&](Class* interface) {
    return interface->has(flag::kDeclaresDefaults) ? ensure_initialized(self, interface) : Result<>();
  };
  for (Class* direct : klass->interfaces) {
    for (Class* inherited : direct->all_interfaces) HEXART_TRY(initialize(inherited));
    HEXART_TRY(initialize(direct));
  }
  return {};
}

Result<> run_initializer(Thread& self, Class* klass) {
  HEXART_TRY(set_initial_values(self, klass));
  HEXART_TRY(initialize_supertypes(self, klass));
  if (Method* initializer = class_initializer_of(klass);
      initializer != nullptr && !call_class_initializer(self, initializer).ok()) {
    return is_pending(self, "java/lang/Error") ? Thrown{} : throw_initializer_error(self);
  }
  after_class_initializer(klass);
  return extend_jdk_class(self, klass);
}

}  // namespace

Result<> set_initial_values(Thread& self, Class* klass) {
  if (klass->state->has_initial_values) return {};
  const dex::ClassDefinition& definition = definition_of(klass);
  for (uint32_t i = 0; i < definition.fields().size(); ++i) {
    const Field& field = klass->fields[i];
    if (!field.is_static()) continue;
    if (const auto constant = definition.initial_value(i)) {
      store_value(field.type, field.offset, HEXART_TRY(value_of(self, klass, *constant)));
    }
  }
  return {};
}

Class* first_uninitialized_supertype(const Class* klass) {
  if (klass->is_interface() || klass->super == nullptr) return nullptr;
  if (!klass->super->is_initialized()) return klass->super;
  for (Class* interface : klass->all_interfaces) {
    if (interface->has(flag::kDeclaresDefaults) && !interface->is_initialized()) return interface;
  }
  return nullptr;
}

Method* class_initializer_of(const Class* klass) {
  for (Method& method : klass->methods) {
    if (method.has(flag::kClassInitializer) && method.is_static() && method.argument_words == 0) return &method;
  }
  return nullptr;
}

const Class* class_being_initialized() { return innermost_class; }

Result<> initialize_class(Thread& self, Class* klass) {
  const ActivityScope activity(Activity::class_initializers);
  const ClassPins pins(klass);
  if (self.is_native_stack_low()) return throw_stack_overflow(self);
  if (is_building_image() && !may_initialize_for_image(klass)) {
    return throw_new(self, "java/lang/InternalError", "an image cannot initialize " + klass->external_name());
  }
  HEXART_TRY(reveal_class(self, klass));
  switch (claim(self, klass)) {
    case InitState::pending: break;
    case InitState::running:
    case InitState::done: return {};
    case InitState::failed:
      self.raise(*klass->state->source->initialization_error);
      return throw_wrapping(self, "java/lang/NoClassDefFoundError",
                            (tuning().mimics_art ? "" : "Could not initialize class ") + klass->external_name());
  }
  const Class* outer = std::exchange(innermost_class, klass);
  const Result<> outcome = run_initializer(self, klass);
  innermost_class = outer;
  if (!outcome.ok()) klass->state->source->initialization_error = space_of(klass).roots.add(self.exception);
  finish(klass, outcome.ok() ? InitState::done : InitState::failed);
  return outcome;
}

}  // namespace hexart
