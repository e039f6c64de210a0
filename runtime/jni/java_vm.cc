// JNI's invocation interface, but for JNI_CreateJavaVM.

#include "runtime/jdk/boot.h"
#include "runtime/jdk/threads.h"
#include "runtime/jni/env.h"
#include "runtime/jvmti/agents.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

bool is_supported_version(jint version) {
  switch (version) {
    case JNI_VERSION_1_1:
    case JNI_VERSION_1_2:
    case JNI_VERSION_1_4:
    case JNI_VERSION_1_6:
    case JNI_VERSION_1_8:
    case JNI_VERSION_9:
    case JNI_VERSION_10: return true;
    default: return false;
  }
}

JNIEnv* env_in_native_state(Thread& self) {
  if (self.jni != nullptr) return self.jni;
  const ManagedScope managed(self);
  return &env_of(self);
}

jint get_env(JavaVM* /*vm*/, void** env, jint version) {
  *env = jvmti::make_env(version);
  if (*env != nullptr) return JNI_OK;
  if (Thread::current() == nullptr) return JNI_EDETACHED;
  if (!is_supported_version(version)) return JNI_EVERSION;
  *env = env_in_native_state(*Thread::current());
  return JNI_OK;
}

bool attach(const JavaVMAttachArgs& arguments, bool daemon) {
  if (!is_jdk_alive() || Threads::try_attach() == nullptr) return false;
  Thread& self = *Thread::current();
  self.leave_native();
  const bool attached =
      attach_java_thread(self, arguments.name != nullptr ? arguments.name : "", object_of(arguments.group), daemon)
          .ok();
  self.enter_native();
  if (!attached) Threads::detach(self);
  return attached;
}

template <bool Daemon>
jint attach_current_thread(JavaVM* /*vm*/, void** env, void* given) {
  const JavaVMAttachArgs arguments =
      given != nullptr ? *static_cast<JavaVMAttachArgs*>(given) : JavaVMAttachArgs{JNI_VERSION_1_2, nullptr, nullptr};
  if (Thread::current() == nullptr) {
    if (!is_supported_version(arguments.version)) return JNI_EVERSION;
    if (!attach(arguments, Daemon)) return JNI_ERR;
  }
  *env = env_in_native_state(*Thread::current());
  return JNI_OK;
}

jint detach_current_thread(JavaVM* /*vm*/) {
  Thread* self = Thread::current();
  if (self == nullptr) return JNI_OK;
  if (self->top_frame != nullptr) return JNI_ERR;
  {
    const ManagedScope managed(*self);
    exit_java_thread(*self);
  }
  Threads::detach(*self);
  return JNI_OK;
}

jint destroy_java_vm(JavaVM* vm) {
  void* env = nullptr;
  if (attach_current_thread<false>(vm, &env, nullptr) != JNI_OK) return JNI_ERR;
  Thread& self = *Thread::current();
  if (self.top_frame != nullptr) return JNI_ERR;
  self.leave_native();
  destroy_jdk(self);
  return JNI_OK;
}

constexpr JNIInvokeInterface_ kInterface{
    .reserved0 = nullptr,
    .reserved1 = nullptr,
    .reserved2 = nullptr,
    .DestroyJavaVM = destroy_java_vm,
    .AttachCurrentThread = attach_current_thread<false>,
    .DetachCurrentThread = detach_current_thread,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach_current_thread<true>,
};

}  // namespace

JavaVM* java_vm() {
  static constinit JavaVM vm{&kInterface};
  return &vm;
}

extern "C" JNIEXPORT jboolean JVM_IsSupportedJNIVersion(jint version) { return is_supported_version(version); }

}  // namespace hexart

jint JNI_GetCreatedJavaVMs(JavaVM** vms, jsize room, jsize* count) {
  const jsize alive = hexart::is_jdk_alive() ? 1 : 0;
  if (alive != 0 && room > 0) vms[0] = hexart::java_vm();
  if (count != nullptr) *count = alive;
  return JNI_OK;
}
