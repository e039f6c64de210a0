// A borrowed callable: no allocation, and no heavy header.
#pragma once

#include <type_traits>
#include <utility>

namespace hexart {

template <typename Signature>
class FunctionRef;

template <typename R, typename... Args>
class FunctionRef<R(Args...)> {
 public:
  template <typename F>
  requires(!std::is_same_v<std::decay_t<F>, FunctionRef>) FunctionRef(F&& callable)
      : callable_(const_cast<void*>(static_cast<const void*>(&callable))), call_([](void* self, Args... args) -> R {
          return (*static_cast<std::remove_reference_t<F>*>(self))(std::forward<Args>(args)...);
        }) {}

  R operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  void* callable_;
  R (*call_)(void*, Args...);
};

}  // namespace hexart
