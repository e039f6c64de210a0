// JNI's functions on references, classes, exceptions and monitors.

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/base/check.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/instantiate.h"
#include "runtime/jdk/libraries.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/jni/table.h"
#include "runtime/threads/monitor.h"

namespace hexart {
namespace {

constinit KnownField<Object*> kClassModule{"java/lang/Class", "module"};
constinit KnownField<Object*> kThreadName{"java/lang/Thread", "name"};
constinit KnownMethod kPrintStackTrace{"java/lang/Throwable", "printStackTrace", "()V"};

template <jobjectRefType Type>
RootPool& global_pool() {
  static RootPool& pool =
      *new RootPool(Type == JNIGlobalRefType ? RootPool::Strength::strong : RootPool::Strength::weak);
  return pool;
}

template <jobjectRefType Type>
jobject new_global(Thread& /*self*/, Object* object) {
  return object != nullptr ? make_reference(global_pool<Type>().add(object), Type) : nullptr;
}

template <jobjectRefType Type>
void delete_global(Thread& /*self*/, jobject reference) {
  if (reference != nullptr && type_of(reference) == Type) global_pool<Type>().remove(slot_of(reference));
}

Object* new_local(Thread& /*self*/, Object* object) { return object; }
void delete_local(Thread& self, jobject reference) { self.jni->locals.remove(reference); }

// Local references take room as they need it.
jint ensure_local_capacity(Thread& self, jint capacity) {
  if (capacity < 0) return JNI_ERR;
  if (checks_jni) self.jni->locals.reserve(capacity);
  return JNI_OK;
}

jint push_local_frame(Thread& self, jint capacity) {
  if (capacity >= 0) self.jni->locals.push_frame();
  return ensure_local_capacity(self, capacity);
}

Object* pop_local_frame(Thread& self, Object* result) {
  self.jni->locals.pop_frame();
  return result;
}

jobjectRefType reference_type(JNIEnv* /*env*/, jobject reference) {
  return reference != nullptr ? type_of(reference) : JNIInvalidRefType;
}

bool is_same_object(Thread& /*self*/, Object* first, Object* second) { return first == second; }

Result<Class*> define(Thread& self, const char* name, Object* loader, const uint8_t* bytes, jsize size) {
  if (size < 0) return throw_new(self, "java/lang/ClassFormatError", "negative length");
  return define_class(self, loader_of(loader), std::span(bytes, size), {.expected_name = name != nullptr ? name : ""});
}

Result<Class*> find_class(Thread& self, const char* name) {
  if (name == nullptr) return throw_new(self, "java/lang/NoClassDefFoundError", "no class name given");
  Loader* loader = HEXART_TRY(loader_for_native_code(self));
  // The specification has no descriptors here, but HotSpot takes them and the JDK's agent for debuggers gives one.
  const bool is_descriptor = name[0] == 'L' && dex::is_valid_field_descriptor(name);
  Class* klass = HEXART_TRY(load_class(self, loader, is_descriptor ? dex::name_of_descriptor(name) : name));
  HEXART_TRY(ensure_initialized(self, klass));
  return klass;
}

Class* superclass(Thread& /*self*/, Class* klass) { return klass->is_interface() ? nullptr : klass->super.get(); }
Class* class_of(Thread& /*self*/, Object* object) { return object->klass; }
bool is_assignable(Thread& /*self*/, Class* from, Class* to) { return from->is_subtype_of(to); }

bool is_instance(Thread& /*self*/, Object* object, Class* klass) {
  return object == nullptr || object->klass->is_subtype_of(klass);
}

Result<Object*> module_of_mirror(Thread& self, Object* mirror) {
  if (mirror == nullptr) return throw_null_pointer(self);
  if (!kClassClass.is_instance(mirror)) return throw_new(self, "java/lang/IllegalArgumentException", "not a class");
  return kClassModule.get(mirror);
}

jint throw_object(Thread& self, Object* throwable) {
  if (throwable == nullptr) return JNI_ERR;
  self.raise(throwable);
  return JNI_OK;
}

jint throw_with_message(Thread& self, Class* klass, const char* message) {
  const Result<Object*> text = message != nullptr ? new_string(self, message) : nullptr;
  if (!text.ok()) return JNI_ERR;
  throw_new(self, klass, text.value());
  return self.exception->klass == klass ? JNI_OK : JNI_ERR;
}

Object* pending_exception(Thread& self) { return self.exception; }
void clear_exception(Thread& self) { self.take_exception(); }

// Needs no change of state: the collector may move the exception, but never makes it null.
jboolean has_exception(JNIEnv* env) { return thread_of(env).exception.load_acquire() != nullptr; }

void describe_exception(Thread& self) {
  if (!self.has_exception()) return;
  fmt::print(stderr, "Exception in thread \"{}\" ", to_mutf8(kThreadName.get(self.java_thread)));
  if (!kPrintStackTrace.call(self, self.take_exception()).ok()) self.take_exception();
}

void fatal_error(JNIEnv* /*env*/, const char* message) { fatal(fmt::format("native code gave up: {}", message)); }

jint enter_monitor(Thread& self, Object* object) {
  if (object == nullptr) {
    throw_null_pointer(self);
    return JNI_ERR;
  }
  self.jni->monitors.emplace_back(object);
  monitor_enter(self, object);
  return JNI_OK;
}

jint exit_monitor(Thread& self, Object* object) {
  if (object != nullptr && monitor_exit(self, object)) {
    std::vector<Root>& entered = self.jni->monitors;
    const auto latest = std::find(entered.rbegin(), entered.rend(), object);
    if (latest != entered.rend()) entered.erase(std::next(latest).base());
    return JNI_OK;
  }
  object == nullptr ? throw_null_pointer(self) : throw_illegal_monitor_state(self);
  return JNI_ERR;
}

jint get_version(JNIEnv* /*env*/) { return JNI_VERSION_10; }

jint get_java_vm(JNIEnv* /*env*/, JavaVM** out) {
  *out = java_vm();
  return JNI_OK;
}

}  // namespace

void add_object_functions(JniTable& table) {
  table.GetVersion = get_version;
  table.GetJavaVM = get_java_vm;

  adapt<new_global<JNIGlobalRefType>>(table.NewGlobalRef);
  adapt<delete_global<JNIGlobalRefType>>(table.DeleteGlobalRef);
  adapt<new_global<JNIWeakGlobalRefType>>(table.NewWeakGlobalRef);
  adapt<delete_global<JNIWeakGlobalRefType>>(table.DeleteWeakGlobalRef);
  adapt<new_local>(table.NewLocalRef);
  adapt<delete_local>(table.DeleteLocalRef);
  adapt<ensure_local_capacity>(table.EnsureLocalCapacity);
  adapt<push_local_frame>(table.PushLocalFrame);
  adapt<pop_local_frame>(table.PopLocalFrame);
  table.GetObjectRefType = reference_type;
  adapt<is_same_object>(table.IsSameObject);

  adapt<define>(table.DefineClass);
  adapt<find_class>(table.FindClass);
  adapt<superclass>(table.GetSuperclass);
  adapt<class_of>(table.GetObjectClass);
  adapt<is_assignable>(table.IsAssignableFrom);
  adapt<is_instance>(table.IsInstanceOf);
  adapt<module_of_mirror>(table.GetModule);
  adapt<instantiate>(table.AllocObject);

  adapt<throw_object>(table.Throw);
  adapt<throw_with_message>(table.ThrowNew);
  adapt<pending_exception>(table.ExceptionOccurred);
  adapt<clear_exception>(table.ExceptionClear);
  table.ExceptionCheck = has_exception;
  adapt<describe_exception>(table.ExceptionDescribe);
  table.FatalError = fatal_error;

  adapt<enter_monitor>(table.MonitorEnter);
  adapt<exit_monitor>(table.MonitorExit);
}

}  // namespace hexart
