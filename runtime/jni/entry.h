// Turns a function in the style of runtime/natives/builtin.h into one that the JDK's C code can call.
//
// The C function takes a JNIEnv* where the original takes `Thread&`, and runs it in managed state. `Object*`, `Array*`
// and `Local` stand for a jobject, `Class*` for a jclass, and `bool` for a jboolean; any other type passes unchanged.
// A failed `Result` returns zero and leaves the exception pending.
#pragma once

#include "runtime/jdk/mirrors.h"
#include "runtime/jni/env.h"

namespace hexart {
namespace jni_detail {

template <typename T>
struct Convert {
  using C = T;
  static T in(C value) { return value; }
  static C out(JniState& /*env*/, T value) { return value; }
};

template <>
struct Convert<void> {
  using C = void;
};

template <>
struct Convert<bool> {
  using C = jboolean;
  static bool in(C value) { return value != 0; }
  static C out(JniState& /*env*/, bool value) { return value; }
};

template <typename T>
requires std::is_same_v<T, Object> || std::is_same_v<T, Array>
struct Convert<T*> {
  using C = jobject;
  static T* in(C reference) { return static_cast<T*>(object_of(reference)); }
  static C out(JniState& env, T* object) { return env.locals.add(object); }
};

template <>
struct Convert<Class*> {
  using C = jobject;
  static Class* in(C reference) { return reference != nullptr ? class_of_mirror(object_of(reference)) : nullptr; }
  static C out(JniState& env, Class* klass) { return klass != nullptr ? env.locals.add(klass->mirror()) : nullptr; }
};

inline constinit Root null_slot;

template <typename T>
struct Convert<Local<T>> {
  using C = jobject;
  static Local<T> in(C reference) { return Local<T>(reference != nullptr ? slot_of(reference) : &null_slot); }
};

template <typename T>
struct Convert<Result<T>> {
  using C = typename Convert<T>::C;
  static C out(JniState& env, const Result<T>& result) {
    if constexpr (!std::is_void_v<T>) return result.ok() ? Convert<T>::out(env, result.value()) : C{};
  }
};

template <auto Function, typename Signature = decltype(Function)>
struct Adapter;

template <auto Function, typename R, typename... Params>
struct Adapter<Function, R (*)(Thread&, Params...)> {
  static typename Convert<R>::C call(JNIEnv* env, typename Convert<Params>::C... arguments) {
    Thread& self = thread_of(env);
    const ManagedScope managed(self);
    if constexpr (std::is_void_v<R>) {
      Function(self, Convert<Params>::in(arguments)...);
    } else {
      return Convert<R>::out(state_of(env), Function(self, Convert<Params>::in(arguments)...));
    }
  }

  static typename Convert<R>::C call_static(JNIEnv* env, jclass /*holder*/, typename Convert<Params>::C... arguments) {
    return call(env, arguments...);
  }
};

}  // namespace jni_detail

template <auto Function>
constexpr auto jni_entry = &jni_detail::Adapter<Function>::call;

}  // namespace hexart

// Exports a function from libjvm.so. Use these in namespace hexart itself. The second is for a JVM_* function that
// libjava registers as a static native method: it drops the jclass that such a method gets.
#define HEXART_JVM(name, ...) HEXART_EXPORT_AS(name, ::hexart::jni_detail::Adapter<__VA_ARGS__>::call)
#define HEXART_JVM_STATIC(name, ...) HEXART_EXPORT_AS(name, ::hexart::jni_detail::Adapter<__VA_ARGS__>::call_static)

// A C function cannot be a template, but a template can define it as a friend, and so deduce its parameters.
#define HEXART_EXPORT_AS(name, ...)                                                        \
  extern "C" JNIEXPORT decltype(__VA_ARGS__) name;                                         \
  template <typename Signature>                                                            \
  struct Export##name;                                                                     \
  template <typename R, typename... Params>                                                \
  struct Export##name<R(Params...)> {                                                      \
    [[gnu::used]] friend R name(Params... arguments) { return __VA_ARGS__(arguments...); } \
  };                                                                                       \
  template struct Export##name<decltype(name)>;                                            \
  [[gnu::used]] constexpr auto kInstantiate##name = &name
