// Names the JDK's classes and members from C++. Declare one as a constinit global beside its use: it is looked up
// once, when first needed. A JDK that lacks it is a fatal error.
#pragma once

#include "runtime/classes/class.h"
#include "runtime/execution/invoke.h"
#include "runtime/object.h"

namespace hexart {

class KnownClass {
 public:
  explicit constexpr KnownClass(const char* name) : name_(name) {}

  Result<Class*> load(Thread& self) const;
  // Loads and initializes.
  Result<Class*> get(Thread& self) const;
  // Null if it is not loaded yet. Never collects.
  Class* peek() const {
    Class* klass = cached_.load_acquire();
    return klass != nullptr ? klass : find();
  }
  bool is_instance(const Object* object) const {
    const Class* klass = peek();
    return object != nullptr && klass != nullptr && object->klass->is_subtype_of(klass);
  }
  // A zeroed instance of the initialized class, on which no constructor has run.
  Result<Object*> allocate(Thread& self) const;
  Result<Array*> allocate_array(Thread& self, int32_t length) const;

 private:
  Class* find() const;

  const char* name_;
  mutable Ptr<Class> cached_;
};

class KnownFieldBase {
 public:
  constexpr KnownFieldBase(const char* holder, const char* name) : holder_(holder), name_(name) {}

  // The holder is loaded. Never collects.
  uint32_t offset() const {
    const uint32_t offset = __atomic_load_n(&offset_, __ATOMIC_RELAXED);
    return offset != 0 ? offset : find();
  }

 private:
  uint32_t find() const;

  const char* holder_;
  const char* name_;
  mutable uint32_t offset_ = 0;
};

// `T` is a primitive, `Object*`, `Array*`, or the `Ptr` to metadata that an injected field holds.
template <typename T>
class KnownField : public KnownFieldBase {
 public:
  using KnownFieldBase::KnownFieldBase;

  T get(Object* object) const { return object->get<T>(offset()); }
  void set(Object* object, T value) const { object->set<T>(offset(), value); }
};

template <typename T>
class KnownStatic : public KnownFieldBase {
 public:
  using KnownFieldBase::KnownFieldBase;

  T get() const { return at_address<Object>(offset())->template get<T>(0); }
  void set(T value) const { at_address<Object>(offset())->template set<T>(0, value); }
};

class KnownMethod {
 public:
  constexpr KnownMethod(const char* holder, const char* name, const char* descriptor)
      : holder_(holder), name_(name), descriptor_(descriptor) {}

  // Initializes the holder.
  Result<Method*> get(Thread& self) const;

  // Calls it as Java would, dispatching on a receiver. Raw object arguments are safe: they are kept in handles while
  // the class initializes. Pass `handle.get()`, not the handle.
  template <typename R = void, typename... Args>
  Result<R> call(Thread& self, Args... args) const {
    return call_held<R>(self, hold(self, args)...);
  }

  // Allocates the holder and runs this constructor.
  template <typename... Args>
  Result<Object*> construct(Thread& self, Args... args) const {
    return construct_held(self, hold(self, args)...);
  }

 private:
  template <typename T>
  static auto hold(Thread& self, T argument) {
    if constexpr (std::is_pointer_v<T>) {
      return Handle<>(self, argument);
    } else {
      return argument;
    }
  }
  template <typename T>
  static auto release(const T& held) {
    if constexpr (std::is_same_v<T, Handle<>>) {
      return held.get();
    } else {
      return held;
    }
  }

  template <typename R, typename... Held>
  Result<R> call_held(Thread& self, const Held&... held) const {
    const Object* receiver[] = {as_receiver(release(held))..., nullptr};
    Method* method = HEXART_TRY(select(self, receiver[0] != nullptr ? receiver[0]->klass.get() : nullptr));
    return hexart::call<R>(self, method, release(held)...);
  }

  template <typename... Held>
  Result<Object*> construct_held(Thread& self, const Held&... held) const {
    Method* constructor = HEXART_TRY(get(self));
    const Handle<> object{self, HEXART_TRY(holder_.allocate(self))};
    HEXART_TRY(hexart::call(self, constructor, object.get(), release(held)...));
    return object.get();
  }

  static const Object* as_receiver(Object* first_argument) { return first_argument; }
  template <typename T>
  static const Object* as_receiver(T) {
    return nullptr;
  }
  Result<Method*> select(Thread& self, Class* receiver) const;

  KnownClass holder_;
  const char* name_;
  const char* descriptor_;
  mutable Ptr<Method> cached_;
};

}  // namespace hexart
