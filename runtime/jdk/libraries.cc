#include "runtime/jdk/libraries.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdarg>
#include <cstdio>
#include <mutex>

#include "runtime/android/layer.h"
#include "runtime/classes/loader.h"
#include "runtime/execution/frame.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/jni/entry.h"

namespace hexart {
namespace {

constinit KnownMethod kFindNative{"java/lang/ClassLoader", "findNative",
                                  "(Ljava/lang/ClassLoader;Ljava/lang/String;)J"};
constinit KnownMethod kSystemLoader{"java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"};
constinit KnownClass kNativeLibraries{"jdk/internal/loader/NativeLibraries"};
constinit KnownMethod kLoadingClass{"jdk/internal/loader/NativeLibraries", "getFromClass", "()Ljava/lang/Class;"};

void* java_library = nullptr;

}  // namespace

Checked<> load_java_library(const std::string& jdk_home) {
  java_library = dlopen((jdk_home + "/lib/libjava.so").c_str(), RTLD_LAZY);
  if (java_library == nullptr) return Error{dlerror()};
  return {};
}

void* find_java_library_entry(const char* name) { return dlsym(java_library, name); }

Result<void*> find_library_entry(Thread& self, Loader* loader, const std::string& name) {
  if (loader == boot_loader()) {
    if (void* entry = find_java_library_entry(name.c_str())) return entry;
  }
  Object* text = HEXART_TRY(new_string(self, name));
  const int64_t address = HEXART_TRY(kFindNative.call<int64_t>(self, loader->object->get(), text));
  return reinterpret_cast<void*>(static_cast<uintptr_t>(address));
}

Result<Loader*> loader_for_native_code(Thread& self) {
  const Class* holder = nullptr;
  walk_stack(self, [&](const JavaFrame& frame) {
    holder = frame.method->holder;
    return false;
  });
  // JNI_OnLoad searches on behalf of the class that is loading the library, and JNI_OnUnload for no class.
  if (holder != nullptr && holder == kNativeLibraries.peek()) {
    Object* loading = HEXART_TRY(kLoadingClass.call<Object*>(self));
    holder = loading != nullptr ? class_of_mirror(loading) : nullptr;
  }
  return holder != nullptr ? holder->loader.get() : loader_of(HEXART_TRY(kSystemLoader.call<Object*>(self)));
}

// What the libraries call in native state, with no JNIEnv.
extern "C" {

JNIEXPORT void* JVM_LoadLibrary(const char* path, jboolean must_load) {
  void* library = dlopen(path, RTLD_LAZY);
  if (library == nullptr && must_load != 0) {
    const std::string message = fmt::format("{}: {}{}", path, dlerror(), explain_unloadable_library());
    Thread& self = *Thread::current();
    const ManagedScope managed(self);
    throw_new(self, "java/lang/UnsatisfiedLinkError", message);
  }
  return library;
}

JNIEXPORT void JVM_UnloadLibrary(void* library) { dlclose(library); }
JNIEXPORT void* JVM_FindLibraryEntry(void* library, const char* name) { return dlsym(library, name); }
JNIEXPORT char* JVM_NativePath(char* path) { return path; }

JNIEXPORT std::mutex* JVM_RawMonitorCreate() { return new std::mutex; }
JNIEXPORT void JVM_RawMonitorDestroy(std::mutex* mutex) { delete mutex; }
JNIEXPORT void JVM_RawMonitorExit(std::mutex* mutex) { mutex->unlock(); }

JNIEXPORT jint JVM_RawMonitorEnter(std::mutex* mutex) {
  mutex->lock();
  return 0;
}

// Unlike vsnprintf, it reports text that does not fit as an error.
JNIEXPORT int jio_vsnprintf(char* out, size_t size, const char* format, va_list arguments) {
  if (static_cast<ptrdiff_t>(size) <= 0) return -1;
  const int length = std::vsnprintf(out, size, format, arguments);
  return static_cast<size_t>(length) < size ? length : -1;
}

JNIEXPORT int jio_vfprintf(FILE* file, const char* format, va_list arguments) {
  return std::vfprintf(file, format, arguments);
}

JNIEXPORT int jio_snprintf(char* out, size_t size, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vsnprintf(out, size, format, arguments);
  va_end(arguments);
  return length;
}

JNIEXPORT int jio_fprintf(FILE* file, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vfprintf(file, format, arguments);
  va_end(arguments);
  return length;
}

}  // extern "C"

}  // namespace hexart
