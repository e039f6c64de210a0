// What a native method runs.
#pragma once

#include <ffi.h>

#include "runtime/natives/builtin.h"

namespace hexart {

// With the JNIEnv and the receiver or class.
constexpr uint32_t kMaxPlainArguments = 8;

struct NativeBinding {
  BuiltinFunction builtin;  // If this is set, nothing else is.
  void* function;
  // Null for a plain function: one whose few arguments each fit a machine word, and which has no floating-point result.
  ffi_cif* interface;
};

// Finds the builtin, else the function that JNI's naming rule gives, or throws UnsatisfiedLinkError.
Result<NativeBinding*> bind_native(Thread& self, Method* method);

// JNI's RegisterNatives, which leaves a builtin in place. A null function unbinds the method.
void register_native(Method* method, void* function);

}  // namespace hexart
