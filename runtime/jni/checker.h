// The tests that -Xcheck:jni makes of one call. One that fails ends the process with a report.
#pragma once

#include <string_view>

#include "runtime/jni/arguments.h"

namespace hexart {

// What a function may do that most may not.
enum JniLicence : uint32_t {
  kMayHaveException = 1U << 0,
  kMayBeCritical = 1U << 1,
};
// Its parameter of this number, counted from 1 after the JNIEnv, may be null.
constexpr uint32_t may_be_null(uint32_t parameter) { return 1U << (1 + parameter); }

enum class CallKind : uint8_t { virtual_call, nonvirtual_call, static_call, construction };
enum class Buffer : uint8_t { elements, critical_elements, chars, critical_chars, utf_chars };

// The thread is in managed state while this lives.
class JniChecker {
 public:
  // Tests the JNIEnv, and that the thread may call the function now.
  JniChecker(JNIEnv* env, const char* function, uint32_t licence);

  // References. `what` names one in the report.
  Object* object(jobject reference, std::string_view what, bool may_be_null = false) const;
  Class* klass(jobject reference, std::string_view what = "the class") const;
  // `descriptor` may also be "[" for any array, and "[?" for one of primitives.
  void instance(jobject reference, std::string_view what, std::string_view descriptor) const;
  void reference_type(jobject reference, jobjectRefType type) const;

  // Plain data.
  void pointer(const void* pointer, std::string_view what) const;
  void text(const char* text, std::string_view what) const;
  void class_name(const char* name) const;
  void release_mode(jint mode) const;

  // Members. `subject` is the object, or the class of a static member.
  Field* field(jfieldID id) const;
  Method* method(jmethodID id) const;
  const Field& field_access(jobject subject, jfieldID id, bool is_static, BasicType type) const;
  void value(jobject reference, const Member& member, std::string_view descriptor, std::string_view what) const;
  void call(CallKind kind, jobject subject, jclass named, jmethodID id, BasicType result, JniArguments arguments) const;

  // What one call gives and a later one takes back.
  void note_buffer(Buffer kind, jobject owner, const void* buffer) const;
  void release_buffer(Buffer kind, jobject owner, const void* buffer, bool keeps_it) const;
  static void note_global(jobject reference);
  // Gives the reference that is now due to be really deleted, if any: a slot rests for a while, so that a late use
  // shows.
  static jobject retire_global(jobject reference);

  // After the call.
  void count_local_references() const;

  [[noreturn]] void fail(std::string_view cause) const;
  void require(bool holds, std::string_view cause) const {
    if (!holds) fail(cause);
  }
  JniState& env() const { return *self_.jni; }

 private:
  void report(const char* severity, std::string_view cause) const;
  void check_membership(const Class* klass, const Member& member, const std::string& name) const;

  const char* function_;
  Thread& self_;
  const ManagedScope managed_;
};

// The thread is in native state, and the method has just returned.
void check_native_result(JNIEnv* env, const Method* method, jobject result);

}  // namespace hexart
