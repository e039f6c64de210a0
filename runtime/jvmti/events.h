// Which events are enabled, and sending them.
#pragma once

#include <optional>

#include "runtime/jvmti/env.h"

namespace hexart::jvmti {

using Callbacks = jvmtiEventCallbacks;

constexpr EventSet bit_of(jvmtiEvent event) { return EventSet{1} << (event - JVMTI_MIN_EVENT_TYPE_VAL); }

// Those that some environment has enabled for the thread, or for all threads.
EventSet events_of(Thread& thread);
// The environments that want the event from this thread, or from the VM if that is null.
std::vector<std::pair<Env*, Callbacks>> listeners_of(jvmtiEvent event, Thread* thread);

// Whether the thread must not run compiled code at all.
bool must_interpret(Thread& thread);
// Brings `watched_points` up to date with the thread's state. The thread is the caller or is stopped.
void refresh(Thread& thread);

// One occurrence of an event, with the local references that go with it. The thread's exception is set aside meanwhile,
// and one that an agent leaves pending is dropped.
class Event {
 public:
  Event(Thread& self, jvmtiEvent event);
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  ~Event();

  static bool is_enabled(Thread& self, jvmtiEvent event) { return (events_of(self) & bit_of(event)) != 0; }

  // The arguments are those after the environments and the thread. Objects and records stand for themselves.
  template <typename... Params, typename... Arguments>
  void post(void (*Callbacks::*callback)(jvmtiEnv*, JNIEnv*, jthread, Params...), Arguments... arguments) {
    if (outer_scope_) send(callback, convert<jthread>(self_.java_thread.get()), convert<Params>(arguments)...);
  }
  void post_without_thread(void (*Callbacks::*callback)(jvmtiEnv*, JNIEnv*)) { send(callback); }

  // For an argument, which lasts as long as the event.
  jvalue convert_value(BasicType type, Value value);

 private:
  template <typename To, typename From>
  To convert(From value) {
    if constexpr (std::is_convertible_v<To, jobject>) {
      return static_cast<To>(local(self_, value));
    } else if constexpr (std::is_pointer_v<To>) {
      return reinterpret_cast<To>(const_cast<void*>(static_cast<const void*>(value)));
    } else {
      return static_cast<To>(value);
    }
  }

  void send(auto callback, auto... arguments) {
    for (const auto& [env, callbacks] : listeners_) {
      if (callbacks.*callback == nullptr) continue;
      {
        const NativeScope native(self_);
        (callbacks.*callback)(env, self_.jni, arguments...);
      }
      self_.take_exception();
    }
  }

  Thread& self_;
  const Handle<> exception_;
  std::vector<std::pair<Env*, Callbacks>> listeners_;
  std::optional<LocalReferences::Scope> outer_scope_;  // Empty if nobody listens.
};

}  // namespace hexart::jvmti
