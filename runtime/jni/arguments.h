// The values that native code passes to Java code.
#pragma once

#include <cstdarg>

#include "runtime/classes/class.h"
#include "runtime/jni/env.h"

namespace hexart {

// The arguments of a call, from either of the two forms in which JNI passes them.
class JniArguments {
 public:
  explicit JniArguments(const jvalue* values) : values_(values) {}
  explicit JniArguments(va_list* list) : list_(list) {}

  jobject next_reference() { return take<jobject>(&jvalue::l); }

  Value next(BasicType type) {
    switch (type) {
      case BasicType::boolean: return Value::of(take<jint>(&jvalue::z) != 0);
      case BasicType::byte: return Value::of(take<jint>(&jvalue::b));
      case BasicType::char16: return Value::of(take<jint>(&jvalue::c));
      case BasicType::short16: return Value::of(take<jint>(&jvalue::s));
      case BasicType::int32: return Value::of(take<jint>(&jvalue::i));
      case BasicType::long64: return Value::of(take<jlong>(&jvalue::j));
      case BasicType::float32: return Value::of(take<jdouble>(&jvalue::f));
      case BasicType::double64: return Value::of(take<jdouble>(&jvalue::d));
      default: return Value::of(object_of(next_reference()));
    }
  }

 private:
  template <typename Promoted, typename T>
  T take(T jvalue::*member) {
    return list_ != nullptr ? static_cast<T>(va_arg(*list_, Promoted)) : values_++->*member;
  }

  const jvalue* values_ = nullptr;
  va_list* list_ = nullptr;
};

struct VaList {
  va_list list;
  ~VaList() { va_end(list); }
};

// Whether the object, which may be null, suits a declaration in the class `holder`. Loads nothing, and never collects.
bool suits_declaration(const Object* object, const Class* holder, std::string_view descriptor);

}  // namespace hexart
