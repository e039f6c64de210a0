// Calling Java from C++.
#pragma once

#include <cstring>

#include "runtime/classes/class.h"
#include "runtime/threads/thread.h"

namespace hexart {

// Runs exactly this method, however it is implemented; the caller has initialized its class. `arguments` are laid out
// as dex registers, and are copied before anything can collect.
Result<Value> invoke(Thread& self, Method* method, const uint32_t* arguments);

// The same with C++ arguments: object pointers, null, and primitives of the exact width.
template <typename R = void, typename... Args>
Result<R> call(Thread& self, Method* method, Args... args) {
  uint32_t words[2 * sizeof...(Args) + 2];
  [[maybe_unused]] uint32_t* next = words;
  (
      [&](Value value, bool wide) {
        std::memcpy(next, &value.bits, 8);
        next += wide ? 2 : 1;
      }(Value::of(args), std::is_arithmetic_v<Args> && sizeof(Args) == 8),
      ...);
  [[maybe_unused]] const Value result = HEXART_TRY(invoke(self, method, words));
  if constexpr (std::is_void_v<R>) {
    return {};
  } else {
    return result.as<R>();
  }
}

}  // namespace hexart
