// An agent's jvmtiEnv, and how the functions of its table are written.
#pragma once

#include <jvmti.h>

#include <cstdlib>
#include <mutex>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "runtime/jni/table.h"
#include "runtime/jvmti/thread_state.h"

namespace hexart::jvmti {

template <typename T = void>
using Outcome = Expected<T, jvmtiError>;

struct Tag {
  Root* object;  // Weak.
  jlong value;
};

// Never freed, since an event may be on its way to one that has just been disposed of. Guarded by `tables_mutex`.
struct Env : jvmtiEnv {
  jvmtiCapabilities capabilities{};
  jvmtiEventCallbacks callbacks{};
  EventSet events = 0;  // Those enabled for every thread.
  const void* storage = nullptr;
  std::unordered_multimap<int32_t, Tag> tags{};  // By identity hash.
};

// Never held across a safepoint or a call of an agent. Whoever also needs the list of threads locks that first.
std::mutex& tables_mutex();
// Those that have not been disposed of.
std::vector<Env*>& all_envs();

inline constinit std::atomic<jvmtiPhase> phase{JVMTI_PHASE_ONLOAD};

// Results, which the agent frees with Deallocate.

template <typename T>
T* allocate(size_t count) {
  return static_cast<T*>(std::calloc(count + 1, sizeof(T)));
}
char* copy_text(std::string_view text);

template <typename T>
void give_list(const std::vector<T>& items, jint& count, T*& list) {
  count = static_cast<jint>(items.size());
  list = allocate<T>(items.size());
  std::copy(items.begin(), items.end(), list);
}

inline jobject local(Thread& self, Object* object) { return env_of(self).locals.add(object); }
inline jobject local(Thread& self, const Class* klass) { return local(self, klass->mirror()); }

// The table.
//
// A function returns an `Outcome<>` or nothing. It may start with a `Thread&`, which makes it run in managed state, and
// then with an `Env&`. A reference stands for a pointer that must not be null; a `Class*`, `Method*` or `Field*` is
// checked; `Local<>` is a jobject; anything else passes unchanged.

using Table = jvmtiInterface_1_;

namespace detail {

template <typename T>
struct Convert : jni_detail::Convert<T> {
  static jvmtiError check(typename jni_detail::Convert<T>::C value) {
    if constexpr (std::is_same_v<T, Method*>) return value != nullptr ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_METHODID;
    if constexpr (std::is_same_v<T, Field*>) return value != nullptr ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_FIELDID;
    if constexpr (std::is_same_v<T, Class*>) {
      return kClassClass.is_instance(object_of(value)) ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_CLASS;
    }
    return JVMTI_ERROR_NONE;
  }
};

template <typename T>
struct Convert<T&> {
  using C = T*;
  static T& in(C pointer) { return *pointer; }
  static jvmtiError check(C pointer) { return pointer != nullptr ? JVMTI_ERROR_NONE : JVMTI_ERROR_NULL_POINTER; }
};

template <typename... Params>
jvmtiError check_and_call(auto function, typename Convert<Params>::C... arguments) {
  for (const jvmtiError error : {JVMTI_ERROR_NONE, Convert<Params>::check(arguments)...}) {
    if (error != JVMTI_ERROR_NONE) return error;
  }
  if constexpr (std::is_void_v<decltype(function(Convert<Params>::in(arguments)...))>) {
    function(Convert<Params>::in(arguments)...);
    return JVMTI_ERROR_NONE;
  } else {
    const Outcome<> outcome = function(Convert<Params>::in(arguments)...);
    return outcome.ok() ? JVMTI_ERROR_NONE : outcome.error();
  }
}

// Calls `work` in managed state, if the calling thread can be in that.
jvmtiError run_managed(FunctionRef<jvmtiError(Thread&)> work);

template <auto Function, typename Signature = decltype(Function)>
struct Adapter;

template <auto Function, typename R, typename... Params>
struct Adapter<Function, R (*)(Params...)> {
  static jvmtiError call(jvmtiEnv* /*env*/, typename Convert<Params>::C... arguments) {
    return check_and_call<Params...>(Function, arguments...);
  }
};

template <auto Function, typename R, typename... Params>
struct Adapter<Function, R (*)(Env&, Params...)> {
  static jvmtiError call(jvmtiEnv* env, typename Convert<Params>::C... arguments) {
    const auto bound = [&](Params... given) { return Function(*static_cast<Env*>(env), given...); };
    return check_and_call<Params...>(bound, arguments...);
  }
};

template <auto Function, typename R, typename... Params>
struct Adapter<Function, R (*)(Thread&, Params...)> {
  static jvmtiError call(jvmtiEnv* /*env*/, typename Convert<Params>::C... arguments) {
    return run_managed([&](Thread& self) {
      return check_and_call<Params...>([&](Params... given) { return Function(self, given...); }, arguments...);
    });
  }
};

template <auto Function, typename R, typename... Params>
struct Adapter<Function, R (*)(Thread&, Env&, Params...)> {
  static jvmtiError call(jvmtiEnv* env, typename Convert<Params>::C... arguments) {
    return run_managed([&](Thread& self) {
      const auto bound = [&](Params... given) { return Function(self, *static_cast<Env*>(env), given...); };
      return check_and_call<Params...>(bound, arguments...);
    });
  }
};

}  // namespace detail

template <auto Function, typename Slot>
void provide(Slot& slot) {
  set_slot(slot, detail::Adapter<Function>::call);
}

void add_class_functions(Table& table);
void add_event_functions(Table& table);
void add_execution_functions(Table& table);
void add_frame_functions(Table& table);
void add_object_functions(Table& table);
void add_raw_monitor_functions(Table& table);
void add_thread_functions(Table& table);

// These undo all that an environment has done, as it is disposed of.
void forget_events(Env& env);
void forget_tags(Env& env);

}  // namespace hexart::jvmti
