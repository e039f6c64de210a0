// Native methods that the VM implements in managed state, with no JNI transition.
#pragma once

#include <cstring>
#include <span>
#include <string_view>
#include <tuple>

#include "runtime/classes/class.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/threads/thread.h"

namespace hexart {

// `arguments` are the registers of the method's frame, which the collector updates. Failure leaves an exception
// pending.
using BuiltinFunction = Value (*)(Thread& self, uint32_t* arguments);

struct Builtin {
  std::string_view name;
  std::string_view descriptor;  // Empty if the name is not overloaded.
  BuiltinFunction function;
};

namespace builtin_detail {

template <typename T>
struct Parameter {
  static T take(uint32_t*& next) {
    constexpr size_t kWords = std::is_arithmetic_v<T> && sizeof(T) == 8 ? 2 : 1;
    Value value;
    std::memcpy(&value.bits, next, 4 * kWords);
    next += kWords;
    return value.as<T>();
  }
};

template <typename T>
struct Parameter<Local<T>> {
  static Local<T> take(uint32_t*& next) { return Local<T>(reinterpret_cast<Root*>(next++)); }
};

template <>
struct Parameter<Class*> {
  static Class* take(uint32_t*& next) {
    Object* mirror = Parameter<Object*>::take(next);
    return mirror != nullptr ? class_of_mirror(mirror) : nullptr;
  }
};

template <typename T>
Value to_value(const T& result) {
  return Value::of(result);
}
inline Value to_value(Class* result) { return result != nullptr ? Value::of(result->mirror()) : Value{}; }
template <typename T>
Value to_value(const Result<T>& result) {
  return result.ok() ? to_value(result.value()) : Value{};
}
inline Value to_value(const Result<>& /*result*/) { return {}; }

template <typename R, typename... Params>
Value apply(R (*function)(Thread&, Params...), Thread& self, [[maybe_unused]] uint32_t* next) {
  // Braces fix the order of evaluation.
  const std::tuple<Thread&, Params...> arguments{self, Parameter<Params>::take(next)...};
  if constexpr (std::is_void_v<R>) {
    std::apply(function, arguments);
    return {};
  } else {
    return to_value(std::apply(function, arguments));
  }
}

}  // namespace builtin_detail

// Adapts a function that takes `Thread&`, the receiver if there is one, then the parameters. An object parameter is a
// raw pointer, or a `Local` if it must survive a collection; `Class*` stands for its java.lang.Class. The result is
// void, a value, or a `Result` of either.
template <auto Function>
Value builtin(Thread& self, uint32_t* arguments) {
  return builtin_detail::apply(Function, self, arguments);
}

// A builtin that does nothing but return a constant. Zero suits every type, void too.
template <auto Constant>
Value returns(Thread& /*self*/, uint32_t* /*arguments*/) {
  return Value::of(Constant);
}

// Defined at namespace scope, it offers builtins for one class of the boot loader. They win over JNI's.
struct BuiltinTable {
  BuiltinTable(std::string_view class_name, std::span<const Builtin> builtins) noexcept;

  std::string_view class_name;
  std::span<const Builtin> builtins;
  const BuiltinTable* next;
};

// Null if there is none.
BuiltinFunction find_builtin(const Method* method);

// Runs any native method in a frame of its own: binds it, and locks if it is synchronized. Copies the arguments before
// anything can collect.
Result<Value> invoke_native(Thread& self, Method* method, const uint32_t* arguments);

}  // namespace hexart
