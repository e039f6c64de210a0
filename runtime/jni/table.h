// Filling in JNI's function table.
#pragma once

#include "runtime/jni/entry.h"

namespace hexart {

using JniTable = JNINativeInterface_;

// -Wcast-function-type checks that the two differ only in the types that their pointers point to.
template <typename Slot, typename Function>
void set_slot(Slot& slot, Function* function) {
  slot = reinterpret_cast<Slot>(function);
}

template <auto Function, typename Slot>
void adapt(Slot& slot) {
  set_slot(slot, jni_entry<Function>);
}

// Each primitive type's name in JNI's functions, the type that stands for it in ours, and its `BasicType`.
#define HEXART_JNI_PRIMITIVES(X) \
  X(Boolean, bool, boolean)      \
  X(Byte, jbyte, byte)           \
  X(Char, jchar, char16)         \
  X(Short, jshort, short16)      \
  X(Int, jint, int32)            \
  X(Long, jlong, long64)         \
  X(Float, jfloat, float32)      \
  X(Double, jdouble, double64)

void add_object_functions(JniTable& table);
void add_member_functions(JniTable& table);
void add_array_functions(JniTable& table);
void add_string_functions(JniTable& table);

}  // namespace hexart
