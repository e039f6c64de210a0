// JNI's functions on fields and methods. A jfieldID is a `Field*`, and a jmethodID a `Method*`.

#include "runtime/jdk/reflect/members.h"

#include <alloca.h>
#include <fmt/core.h>

#include "runtime/classes/dispatch.h"
#include "runtime/classes/initialize.h"
#include "runtime/jdk/instantiate.h"
#include "runtime/jdk/throw.h"
#include "runtime/jni/arguments.h"
#include "runtime/jni/table.h"
#include "runtime/natives/binding.h"

namespace hexart {
namespace {

template <bool IsStatic>
Result<Field*> get_field_id(Thread& self, Class* klass, const char* name, const char* descriptor) {
  HEXART_TRY(ensure_initialized(self, klass));
  // A static field does not hide one of instances, nor the other way round.
  for (const Class* ancestor = klass; ancestor != nullptr; ancestor = ancestor->super) {
    Field* field = lookup_field(ancestor, find_symbol(name), find_symbol(descriptor));
    if (field != nullptr && field->is_static() == IsStatic) return field;
  }
  return throw_new(self, "java/lang/NoSuchFieldError", name);
}

template <bool IsStatic>
Result<Method*> get_method_id(Thread& self, Class* klass, const char* name, const char* descriptor) {
  HEXART_TRY(ensure_initialized(self, klass));
  Method* method = lookup_method(klass, find_symbol(name), find_symbol(descriptor));
  if (method == nullptr || method->is_static() != IsStatic ||
      (method->has(flag::kConstructor) && method->holder != klass)) {
    return throw_new(self, "java/lang/NoSuchMethodError", name);
  }
  return method;
}

// For a static field, `object` is a class and plays no part.
uint32_t address_of(Object* object, const Field* field) {
  return field->is_static() ? field->offset : low_address(object) + field->offset;
}

template <typename T>
T get_field(Thread& /*self*/, Object* object, Field* field) {
  return load_value(field->type, address_of(object, field), field->is_volatile()).as<T>();
}

template <typename T>
void set_field(Thread& /*self*/, Object* object, Field* field, T value) {
  store_value(field->type, address_of(object, field), Value::of(value), field->is_volatile());
}

Result<Value> invoke_with(Thread& self, Method* method, Object* receiver, JniArguments& arguments) {
  // One spare word lets every value be copied whole.
  auto* words = static_cast<uint32_t*>(alloca(4 * (method->argument_words + 1)));
  uint32_t* next = words;
  if (!method->is_static()) *next++ = low_address(receiver);
  for (const char letter : method->parameter_letters()) {
    const Value value = arguments.next(basic_type_of(letter));
    std::memcpy(next, &value.bits, 8);
    next += word_count(basic_type_of(letter));
  }
  return invoke(self, method, words);
}

// The kinds of call. `subject` is the receiver or the class.
using CallKind = Result<Value> (*)(Thread& self, Local<> subject, Method* method, JniArguments& arguments);

Result<Value> call_exact(Thread& self, Local<> subject, Method* method, JniArguments& arguments) {
  if (subject == nullptr) return throw_null_pointer(self);
  return invoke_with(self, method, subject, arguments);
}

Result<Value> call_virtual(Thread& self, Local<> subject, Method* method, JniArguments& arguments) {
  if (subject == nullptr) return throw_null_pointer(self);
  return call_exact(self, subject, HEXART_TRY(select_method(self, subject->klass, method)), arguments);
}

Result<Value> call_static(Thread& self, Local<> /*subject*/, Method* method, JniArguments& arguments) {
  // Only a debugger has the ID of a method whose class is yet to be initialized. An initializer that is under way may
  // be waiting for this very call, so it is not waited for.
  if (method->holder->state->init == InitState::pending) HEXART_TRY(ensure_initialized(self, method->holder));
  return invoke_with(self, method, nullptr, arguments);
}

Result<Value> call_constructor(Thread& self, Local<> subject, Method* method, JniArguments& arguments) {
  const Handle<> object{self, HEXART_TRY(instantiate(self, class_of_mirror(subject)))};
  HEXART_TRY(invoke_with(self, method, object, arguments));
  return Value::of(object.get());
}

template <CallKind Kind, typename T>
Result<T> call_as(Thread& self, Local<> subject, Method* method, JniArguments arguments) {
  [[maybe_unused]] const Value result = HEXART_TRY(Kind(self, subject, method, arguments));
  if constexpr (std::is_void_v<T>) {
    return {};
  } else {
    return result.as<T>();
  }
}

// The three forms of one call. `Ignored` is the jclass of a nonvirtual call.
template <CallKind Kind, typename T, typename... Ignored>
struct CallForms {
  using C = typename jni_detail::Convert<T>::C;

  static C with(JNIEnv* env, jobject subject, Method* method, JniArguments arguments) {
    return jni_entry<call_as<Kind, T>>(env, subject, method, arguments);
  }
  static C with_dots(JNIEnv* env, jobject subject, Ignored... /*ignored*/, Method* method, ...) {
    VaList arguments;
    va_start(arguments.list, method);
    return with(env, subject, method, JniArguments(&arguments.list));
  }
  static C with_list(JNIEnv* env, jobject subject, Ignored... /*ignored*/, Method* method, va_list list) {
    VaList arguments;
    va_copy(arguments.list, list);
    return with(env, subject, method, JniArguments(&arguments.list));
  }
  static C with_array(JNIEnv* env, jobject subject, Ignored... /*ignored*/, Method* method, const jvalue* values) {
    return with(env, subject, method, JniArguments(values));
  }

  static void add(auto& dots, auto& list, auto& array) {
    set_slot(dots, with_dots);
    set_slot(list, with_list);
    set_slot(array, with_array);
  }
};

Result<> register_one(Thread& self, Class* klass, const JNINativeMethod& native) {
  Method* method = lookup_method(klass, find_symbol(native.name), find_symbol(native.signature));
  if (method == nullptr || !method->has(flag::kNative)) {
    return throw_new(
        self, "java/lang/NoSuchMethodError",
        fmt::format("{}.{}{} is not a native method", klass->external_name(), native.name, native.signature));
  }
  register_native(method, native.fnPtr);
  return {};
}

jint register_natives(Thread& self, Class* klass, const JNINativeMethod* natives, jint count) {
  for (jint i = 0; i < count; ++i) {
    if (!register_one(self, klass, natives[i]).ok()) return JNI_ERR;
  }
  return JNI_OK;
}

jint unregister_natives(Thread& /*self*/, Class* klass) {
  for (Method& method : klass->methods) {
    if (method.has(flag::kNative)) register_native(&method, nullptr);
  }
  return JNI_OK;
}

Result<Method*> from_reflected_method(Thread& self, Object* executable) {
  Method* method = method_of_reflected(executable);
  HEXART_TRY(ensure_initialized(self, method->holder));
  return method;
}

Result<Field*> from_reflected_field(Thread& self, Object* reflected) {
  Field* field = field_of_reflected(reflected);
  HEXART_TRY(ensure_initialized(self, field->holder));
  return field;
}

Result<Object*> to_reflected_method(Thread& self, jclass /*holder*/, Method* method, bool /*is_static*/) {
  return reflect_method(self, method);
}

Result<Object*> to_reflected_field(Thread& self, jclass /*holder*/, Field* field, bool /*is_static*/) {
  return reflect_field(self, field);
}

}  // namespace

void add_member_functions(JniTable& table) {
  adapt<get_field_id<false>>(table.GetFieldID);
  adapt<get_field_id<true>>(table.GetStaticFieldID);
  adapt<get_method_id<false>>(table.GetMethodID);
  adapt<get_method_id<true>>(table.GetStaticMethodID);
  adapt<register_natives>(table.RegisterNatives);
  adapt<unregister_natives>(table.UnregisterNatives);
  adapt<from_reflected_method>(table.FromReflectedMethod);
  adapt<from_reflected_field>(table.FromReflectedField);
  adapt<to_reflected_method>(table.ToReflectedMethod);
  adapt<to_reflected_field>(table.ToReflectedField);

#define HEXART_FORMS(name) table.name, table.name##V, table.name##A
#define HEXART_ADD_CALLS(Name, T)                                                    \
  CallForms<call_virtual, T>::add(HEXART_FORMS(Call##Name##Method));                 \
  CallForms<call_exact, T, jclass>::add(HEXART_FORMS(CallNonvirtual##Name##Method)); \
  CallForms<call_static, T>::add(HEXART_FORMS(CallStatic##Name##Method));
#define HEXART_ADD_MEMBERS(Name, T, type)            \
  HEXART_ADD_CALLS(Name, T)                          \
  adapt<get_field<T>>(table.Get##Name##Field);       \
  adapt<set_field<T>>(table.Set##Name##Field);       \
  adapt<get_field<T>>(table.GetStatic##Name##Field); \
  adapt<set_field<T>>(table.SetStatic##Name##Field);

  HEXART_JNI_PRIMITIVES(HEXART_ADD_MEMBERS)
  HEXART_ADD_MEMBERS(Object, Object*, reference)
  HEXART_ADD_CALLS(Void, void)
  CallForms<call_constructor, Object*>::add(HEXART_FORMS(NewObject));
}

}  // namespace hexart
