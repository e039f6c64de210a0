// The function table of -Xcheck:jni: each entry tests its arguments, and then calls the plain one.
//
// jni.h gives C++ a type for each kind of reference, so most tests follow from a function's signature. A row below adds
// only what that does not say.
#include <fmt/core.h>

#include "libdexfile/descriptor.h"
#include "runtime/jni/checker.h"
#include "runtime/jni/table.h"

namespace hexart {
namespace {

using Check = const JniChecker&;

constexpr uint32_t kCleansUp = kMayHaveException;
constexpr uint32_t kOpensOrClosesRegion = kMayBeCritical;

// What a reference of a C++ type must be an instance of.
template <typename T>
constexpr std::string_view kDescriptorOf;
template <>
constexpr std::string_view kDescriptorOf<jclass> = "Ljava/lang/Class;";
template <>
constexpr std::string_view kDescriptorOf<jstring> = "Ljava/lang/String;";
template <>
constexpr std::string_view kDescriptorOf<jthrowable> = "Ljava/lang/Throwable;";
template <>
constexpr std::string_view kDescriptorOf<jarray> = "[";
template <>
constexpr std::string_view kDescriptorOf<jobjectArray> = "[Ljava/lang/Object;";

template <BasicType Element>
constexpr char kArrayDescriptor[] = {'[', static_cast<char>(Element), '\0'};
#define HEXART_DESCRIBE_ARRAY(Name, T, type)                                                    \
  template <>                                                                                   \
  constexpr std::string_view kDescriptorOf<decltype(JniTable().New##Name##Array(nullptr, 0))> = \
      kArrayDescriptor<BasicType::type>;
HEXART_JNI_PRIMITIVES(HEXART_DESCRIBE_ARRAY)

// The JNIEnv is the first.
constexpr std::string_view kArgumentNames[] = {"argument 2", "argument 3", "argument 4", "argument 5", "argument 6"};

template <typename T>
void check_argument(Check check, T argument, uint32_t number, uint32_t licence) {
  [[maybe_unused]] const bool is_optional = (licence & may_be_null(number)) != 0;
  [[maybe_unused]] const std::string_view what = kArgumentNames[number - 1];
  if constexpr (std::is_same_v<T, const char*>) {
    if (argument != nullptr || !is_optional) check.text(argument, what);
  } else if constexpr (std::is_convertible_v<T, jobject>) {
    if (check.object(argument, what, is_optional) != nullptr && !kDescriptorOf<T>.empty()) {
      check.instance(argument, what, kDescriptorOf<T>);
    }
  }
}

constexpr auto kNothing = [](Check /*check*/, auto... /*arguments*/) {};

// `Before` gets the arguments, and `After` the result and then the arguments.
template <auto Slot, auto Before, auto After, typename Signature = decltype(Slot)>
struct CheckedFunction;

template <auto Slot, auto Before, auto After, typename R, typename... Params>
struct CheckedFunction<Slot, Before, After, R (*JniTable::*)(JNIEnv*, Params...)> {
  static inline const char* name;
  static inline uint32_t licence;

  static R call(JNIEnv* env, Params... arguments) {
    {
      const JniChecker check(env, name, licence);
      [[maybe_unused]] uint32_t number = 0;
      (check_argument(check, arguments, ++number, licence), ...);
      Before(check, arguments...);
    }
    if constexpr (std::is_pointer_v<R>) {
      const R result = (jni_functions().*Slot)(env, arguments...);
      const JniChecker check(env, name, kMayHaveException | kMayBeCritical);
      After(check, result, arguments...);
      check.count_local_references();
      return result;
    } else {
      return (jni_functions().*Slot)(env, arguments...);
    }
  }
};

template <auto Slot, auto Before = kNothing, auto After = kNothing>
void wrap(JniTable& table, const char* name, uint32_t licence) {
  using Function = CheckedFunction<Slot, Before, After>;
  Function::name = name;
  Function::licence = licence;
  table.*Slot = Function::call;
}

#define HEXART_CHECKED(name, licence, ...) wrap<&JniTable::name __VA_OPT__(, ) __VA_ARGS__>(table, #name, licence)

// References.

constexpr auto kNotesGlobal = [](Check /*check*/, jobject result, jobject /*source*/) {
  JniChecker::note_global(result);
};

template <jobjectRefType Type>
void delete_global(JNIEnv* env, jobject reference) {
  jobject due = nullptr;
  {
    const JniChecker check(env, Type == JNIGlobalRefType ? "DeleteGlobalRef" : "DeleteWeakGlobalRef", kCleansUp);
    check.object(reference, "the reference", true);
    check.reference_type(reference, Type);
    due = JniChecker::retire_global(reference);
  }
  const JniTable& plain = jni_functions();
  (type_of(due) == JNIGlobalRefType ? plain.DeleteGlobalRef : plain.DeleteWeakGlobalRef)(env, due);
}

void check_local(Check check, jobject reference) { check.reference_type(reference, JNILocalRefType); }

void check_frame_is_pushed(Check check, jobject /*result*/) {
  check.require(check.env().locals.has_pushed_frame(), "no local frame has been pushed");
}

// Classes and members.

void check_class_name(Check check, const char* name) { check.class_name(name); }

void check_definition(Check check, const char* name, jobject loader, const jbyte* bytes, jsize /*size*/) {
  check.class_name(name);
  if (loader != nullptr) check.instance(loader, "the loader", "Ljava/lang/ClassLoader;");
  check.pointer(bytes, "the buffer");
}

void check_throwable_class(Check check, jclass klass, const char* /*message*/) {
  check.require(check.klass(klass)->is_subtype_of(kThrowableClass.peek()), "the class is not a Throwable");
}

void check_natives(Check check, jclass /*klass*/, const JNINativeMethod* natives, jint count) {
  if (count > 0) check.pointer(natives, "the table");
  for (jint i = 0; i < count; ++i) {
    check.text(natives[i].name, fmt::format("the name in entry {}", i));
    check.text(natives[i].signature, fmt::format("the signature in entry {}", i));
  }
}

void check_executable(Check check, jobject given) {
  check.instance(given, "the method", "Ljava/lang/reflect/Executable;");
}
void check_reflected_field(Check check, jobject given) {
  check.instance(given, "the field", "Ljava/lang/reflect/Field;");
}
void check_method_id(Check check, jclass /*klass*/, jmethodID id, jboolean /*is_static*/) { check.method(id); }
void check_field_id(Check check, jclass /*klass*/, jfieldID id, jboolean /*is_static*/) { check.field(id); }

template <bool IsStatic, BasicType Type>
constexpr auto kAccessesField = [](Check check, jobject subject, jfieldID id, [[maybe_unused]] auto... value) {
  [[maybe_unused]] const Field& field = check.field_access(subject, id, IsStatic, Type);
  if constexpr (Type == BasicType::reference) (check.value(value, field, field.descriptor->view(), "the value"), ...);
};

// The three forms of one call. `Named` is the jclass of a nonvirtual call.
template <CallKind Kind, BasicType Type, auto ListSlot, auto ArraySlot, typename Subject, typename... Named>
struct CheckedCalls {
  static inline std::array<const char*, 3> names;

  static auto checked(JNIEnv* env, const char* name, Subject subject, Named... named, jmethodID id,
                      JniArguments arguments, auto plain) {
    const std::array<jclass, 2> classes{named...};
    JniChecker(env, name, 0).call(Kind, subject, classes[0], id, Type, arguments);
    if constexpr (Type == BasicType::reference) {
      jobject result = plain();
      JniChecker(env, name, kMayHaveException).count_local_references();
      return result;
    } else {
      return plain();
    }
  }

  static auto from_list(JNIEnv* env, const char* name, Subject subject, Named... named, jmethodID id, va_list list) {
    VaList copy;
    va_copy(copy.list, list);
    return checked(env, name, subject, named..., id, JniArguments(&copy.list),
                   [&] { return (jni_functions().*ListSlot)(env, subject, named..., id, list); });
  }

  static auto with_dots(JNIEnv* env, Subject subject, Named... named, jmethodID id, ...) {
    VaList arguments;
    va_start(arguments.list, id);
    return from_list(env, names[0], subject, named..., id, arguments.list);
  }
  static auto with_list(JNIEnv* env, Subject subject, Named... named, jmethodID id, va_list list) {
    return from_list(env, names[1], subject, named..., id, list);
  }
  static auto with_array(JNIEnv* env, Subject subject, Named... named, jmethodID id, const jvalue* values) {
    if (const JniChecker check(env, names[2], 0); !check.method(id)->parameter_letters().empty()) {
      check.pointer(values, "the array of arguments");
    }
    return checked(env, names[2], subject, named..., id, JniArguments(values),
                   [&] { return (jni_functions().*ArraySlot)(env, subject, named..., id, values); });
  }

  static void add(JniTable& table, auto dots_slot, std::array<const char*, 3> given_names) {
    names = given_names;
    table.*dots_slot = with_dots;
    table.*ListSlot = with_list;
    table.*ArraySlot = with_array;
  }
};

#define HEXART_CHECKED_CALLS(name, kind, type, ...)                                                        \
  CheckedCalls<CallKind::kind, BasicType::type, &JniTable::name##V, &JniTable::name##A, __VA_ARGS__>::add( \
      table, &JniTable::name, {#name, #name "V", #name "A"})

// Arrays and strings.

void check_element_class(Check check, jsize /*length*/, jclass element, jobject /*initial*/) {
  check.require(!check.klass(element)->is_primitive(), "the class is primitive");
}

void check_chars(Check check, const jchar* chars, jsize length) {
  if (length > 0) check.pointer(chars, "the buffer");
}

constexpr auto kCopiesRegion = [](Check check, jobject /*owner*/, jsize /*start*/, jsize count, const void* buffer) {
  if (count > 0) check.pointer(buffer, "the buffer");
};

void check_primitive_array(Check check, jarray array, jboolean* /*is_copy*/) {
  check.instance(array, "the array", "[?");
}

template <Buffer Kind>
void lends(Check check, const void* buffer, jobject owner, jboolean* /*is_copy*/) {
  check.note_buffer(Kind, owner, buffer);
}

template <Buffer Kind>
void returns_chars(Check check, jobject owner, const void* buffer) {
  check.release_buffer(Kind, owner, buffer, false);
}

// A critical region has no copy to commit, and ends whatever the mode.
template <Buffer Kind>
void returns_elements(Check check, jobject owner, const void* buffer, jint mode) {
  check.release_mode(mode);
  check.release_buffer(Kind, owner, buffer, mode == JNI_COMMIT && Kind == Buffer::elements);
}

void check_references(JniTable& table) {
  HEXART_CHECKED(NewGlobalRef, may_be_null(1), kNothing, kNotesGlobal);
  HEXART_CHECKED(NewWeakGlobalRef, may_be_null(1), kNothing, kNotesGlobal);
  table.DeleteGlobalRef = delete_global<JNIGlobalRefType>;
  table.DeleteWeakGlobalRef = delete_global<JNIWeakGlobalRefType>;
  HEXART_CHECKED(NewLocalRef, may_be_null(1));
  HEXART_CHECKED(DeleteLocalRef, kCleansUp | may_be_null(1), check_local);
  HEXART_CHECKED(EnsureLocalCapacity, 0);
  HEXART_CHECKED(PushLocalFrame, kCleansUp);
  HEXART_CHECKED(PopLocalFrame, kCleansUp | may_be_null(1), check_frame_is_pushed);
  HEXART_CHECKED(GetObjectRefType, may_be_null(1));
  HEXART_CHECKED(IsSameObject, may_be_null(1) | may_be_null(2));
}

void check_objects(JniTable& table) {
  HEXART_CHECKED(GetVersion, 0);
  HEXART_CHECKED(GetJavaVM, 0);
  HEXART_CHECKED(DefineClass, may_be_null(1) | may_be_null(2), check_definition);
  HEXART_CHECKED(FindClass, 0, check_class_name);
  HEXART_CHECKED(GetSuperclass, 0);
  HEXART_CHECKED(GetObjectClass, 0);
  HEXART_CHECKED(IsAssignableFrom, 0);
  HEXART_CHECKED(IsInstanceOf, may_be_null(1));
  HEXART_CHECKED(GetModule, may_be_null(1));
  HEXART_CHECKED(AllocObject, 0);
  HEXART_CHECKED(Throw, 0);
  HEXART_CHECKED(ThrowNew, may_be_null(2), check_throwable_class);
  HEXART_CHECKED(ExceptionOccurred, kMayHaveException);
  HEXART_CHECKED(ExceptionCheck, kMayHaveException | kMayBeCritical);
  HEXART_CHECKED(ExceptionClear, kMayHaveException);
  HEXART_CHECKED(ExceptionDescribe, kMayHaveException);
  HEXART_CHECKED(MonitorEnter, 0);
  HEXART_CHECKED(MonitorExit, kCleansUp);
}

void check_members(JniTable& table) {
  HEXART_CHECKED(GetFieldID, 0);
  HEXART_CHECKED(GetStaticFieldID, 0);
  HEXART_CHECKED(GetMethodID, 0);
  HEXART_CHECKED(GetStaticMethodID, 0);
  HEXART_CHECKED(RegisterNatives, 0, check_natives);
  HEXART_CHECKED(UnregisterNatives, 0);
  HEXART_CHECKED(FromReflectedMethod, 0, check_executable);
  HEXART_CHECKED(FromReflectedField, 0, check_reflected_field);
  HEXART_CHECKED(ToReflectedMethod, 0, check_method_id);
  HEXART_CHECKED(ToReflectedField, 0, check_field_id);

#define HEXART_CHECK_CALLS(Name, type)                                                        \
  HEXART_CHECKED_CALLS(Call##Name##Method, virtual_call, type, jobject);                      \
  HEXART_CHECKED_CALLS(CallNonvirtual##Name##Method, nonvirtual_call, type, jobject, jclass); \
  HEXART_CHECKED_CALLS(CallStatic##Name##Method, static_call, type, jclass);
#define HEXART_CHECK_MEMBERS(Name, T, type)                                                 \
  HEXART_CHECK_CALLS(Name, type)                                                            \
  HEXART_CHECKED(Get##Name##Field, 0, kAccessesField<false, BasicType::type>);              \
  HEXART_CHECKED(Set##Name##Field, may_be_null(3), kAccessesField<false, BasicType::type>); \
  HEXART_CHECKED(GetStatic##Name##Field, 0, kAccessesField<true, BasicType::type>);         \
  HEXART_CHECKED(SetStatic##Name##Field, may_be_null(3), kAccessesField<true, BasicType::type>);

  HEXART_JNI_PRIMITIVES(HEXART_CHECK_MEMBERS)
  HEXART_CHECK_MEMBERS(Object, Object*, reference)
  HEXART_CHECK_CALLS(Void, none)
  HEXART_CHECKED_CALLS(NewObject, construction, reference, jclass);
}

void check_arrays(JniTable& table) {
  HEXART_CHECKED(GetArrayLength, 0);
  HEXART_CHECKED(NewObjectArray, may_be_null(3), check_element_class);
  HEXART_CHECKED(GetObjectArrayElement, 0);
  HEXART_CHECKED(SetObjectArrayElement, may_be_null(3));
  HEXART_CHECKED(GetPrimitiveArrayCritical, kOpensOrClosesRegion, check_primitive_array,
                 lends<Buffer::critical_elements>);
  HEXART_CHECKED(ReleasePrimitiveArrayCritical, kOpensOrClosesRegion | kCleansUp,
                 returns_elements<Buffer::critical_elements>);
  HEXART_CHECKED(NewDirectByteBuffer, 0);
  HEXART_CHECKED(GetDirectBufferAddress, may_be_null(1));
  HEXART_CHECKED(GetDirectBufferCapacity, may_be_null(1));

#define HEXART_CHECK_ARRAYS(Name, T, type)                                        \
  HEXART_CHECKED(New##Name##Array, 0);                                            \
  HEXART_CHECKED(Get##Name##ArrayRegion, 0, kCopiesRegion);                       \
  HEXART_CHECKED(Set##Name##ArrayRegion, 0, kCopiesRegion);                       \
  HEXART_CHECKED(Get##Name##ArrayElements, 0, kNothing, lends<Buffer::elements>); \
  HEXART_CHECKED(Release##Name##ArrayElements, kCleansUp, returns_elements<Buffer::elements>);
  HEXART_JNI_PRIMITIVES(HEXART_CHECK_ARRAYS)
}

// Its pointer may have been freed already, so it is not to be read as text.
void release_utf_chars(JNIEnv* env, jstring string, const char* chars) {
  {
    const JniChecker check(env, "ReleaseStringUTFChars", kCleansUp);
    check_argument(check, string, 1, 0);
    returns_chars<Buffer::utf_chars>(check, string, chars);
  }
  jni_functions().ReleaseStringUTFChars(env, string, chars);
}

void check_strings(JniTable& table) {
  HEXART_CHECKED(NewString, 0, check_chars);
  HEXART_CHECKED(NewStringUTF, may_be_null(1));
  HEXART_CHECKED(GetStringLength, 0);
  HEXART_CHECKED(GetStringUTFLength, 0);
  HEXART_CHECKED(GetStringChars, 0, kNothing, lends<Buffer::chars>);
  HEXART_CHECKED(GetStringCritical, kOpensOrClosesRegion, kNothing, lends<Buffer::critical_chars>);
  HEXART_CHECKED(GetStringUTFChars, 0, kNothing, lends<Buffer::utf_chars>);
  HEXART_CHECKED(ReleaseStringChars, kCleansUp, returns_chars<Buffer::chars>);
  HEXART_CHECKED(ReleaseStringCritical, kOpensOrClosesRegion | kCleansUp, returns_chars<Buffer::critical_chars>);
  table.ReleaseStringUTFChars = release_utf_chars;
  HEXART_CHECKED(GetStringRegion, 0, kCopiesRegion);
  HEXART_CHECKED(GetStringUTFRegion, 0, kCopiesRegion);
}

}  // namespace

const JNINativeInterface_& checked_jni_functions() {
  static const JniTable functions = [] {
    JniTable table = jni_functions();
    for (const auto add : {check_references, check_objects, check_members, check_arrays, check_strings}) add(table);
    return table;
  }();
  return functions;
}

}  // namespace hexart
