// Method.invoke and Constructor.newInstance, until the JDK has generated an accessor for the member.

#include <array>

#include "runtime/classes/dispatch.h"
#include "runtime/jdk/instantiate.h"
#include "runtime/jdk/reflect/boxing.h"
#include "runtime/jdk/reflect/members.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constexpr const char* kIllegalArgument = "java/lang/IllegalArgumentException";
constinit KnownMethod kNewTargetException{"java/lang/reflect/InvocationTargetException", "<init>",
                                          "(Ljava/lang/Throwable;)V"};

// No method takes more than 255 registers, and each value is stored as if it were wide.
using ArgumentWords = std::array<uint32_t, 257>;

// Checks and unboxes the arguments. Collects only if it throws.
Result<> unpack_arguments(Thread& self, Object* executable, Object* receiver, Array* arguments, ArgumentWords& words) {
  Array* types = reflected_parameter_types(executable);
  if (types->length != (arguments != nullptr ? arguments->length : 0) ||
      method_of_reflected(executable)->argument_words >= words.size()) {
    return throw_new(self, kIllegalArgument, "wrong number of arguments");
  }
  uint32_t* next = words.data();
  if (receiver != nullptr) *next++ = low_address(receiver);
  for (int32_t i = 0; i < types->length; ++i) {
    const Class* type = class_of_mirror(types->element(i));
    Object* argument = arguments->element(i);
    if (!type->is_primitive() && argument != nullptr && !argument->klass->is_subtype_of(type)) {
      return throw_argument_mismatch(self);
    }
    const Value value =
        type->is_primitive() ? HEXART_TRY(unbox(self, argument, type->basic_type)) : Value::of(argument);
    std::memcpy(next, &value.bits, sizeof value.bits);
    next += word_count(type->basic_type);
  }
  return {};
}

template <typename T>
Result<T> blame_target(Thread& self, const Result<T>& outcome) {
  if (outcome.ok()) return outcome;
  return self.raise(HEXART_TRY(kNewTargetException.construct(self, self.take_exception())));
}

Result<Object*> invoke_method(Thread& self, Local<> reflected, Local<> receiver, Local<Array> arguments) {
  Method* method = method_of_reflected(reflected);
  HEXART_TRY(ensure_initialized(self, method->holder));
  if (!method->is_static()) {
    if (receiver == nullptr) return throw_null_pointer(self);
    if (!receiver->klass->is_subtype_of(method->holder)) {
      return throw_new(self, kIllegalArgument, "object is not an instance of declaring class");
    }
    method = HEXART_TRY(blame_target(self, select_method(self, receiver->klass, method)));
  }
  ArgumentWords words;
  HEXART_TRY(unpack_arguments(self, reflected, method->is_static() ? nullptr : receiver.get(), arguments, words));
  const Value result = HEXART_TRY(blame_target(self, invoke(self, method, words.data())));
  return box(self, method->result_type(), result);
}

Result<Object*> new_instance(Thread& self, Local<> reflected, Local<Array> arguments) {
  Method* constructor = method_of_reflected(reflected);
  const Handle<> object{self, HEXART_TRY(instantiate(self, constructor->holder))};
  ArgumentWords words;
  HEXART_TRY(unpack_arguments(self, reflected, object, arguments, words));
  HEXART_TRY(blame_target(self, invoke(self, constructor, words.data())));
  return object.get();
}

constexpr Builtin kMethodBuiltins[] = {{"invoke0", "", builtin<invoke_method>}};
constexpr Builtin kConstructorBuiltins[] = {{"newInstance0", "", builtin<new_instance>}};
const BuiltinTable kMethodTable{"jdk/internal/reflect/NativeMethodAccessorImpl", kMethodBuiltins};
const BuiltinTable kConstructorTable{"jdk/internal/reflect/NativeConstructorAccessorImpl", kConstructorBuiltins};

}  // namespace
}  // namespace hexart
