#include <jni.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)
#define STRING "Ljava/lang/String;"

static JavaVM* vm;
static jweak watched;

static jint registered(JNIEnv* env, jclass type) { return 42; }

JNIEXPORT jint JNI_OnLoad(JavaVM* loading_vm, void* reserved) {
  JNIEnv* env;
  vm = loading_vm;
  if ((*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  const JNINativeMethod method = {"registered", "()I", registered};
  return JNI(RegisterNatives, JNI(FindClass, "Jni"), &method, 1) == JNI_OK ? JNI_VERSION_1_8 : JNI_ERR;
}

JNIEXPORT jdouble Java_Jni_sum(JNIEnv* env, jclass type, jbyte b, jdouble d, jint i, jfloat f, jlong j, jshort s, jchar c,
                               jboolean z, jint i2, jlong j2) {
  return b + d + i + f + j + s + c + z + i2 + j2;
}

JNIEXPORT jlong Java_Jni_overloaded__I(JNIEnv* env, jclass type, jint value) { return value; }

JNIEXPORT jlong Java_Jni_overloaded__J_3I(JNIEnv* env, jclass type, jlong value, jintArray more) {
  return value + JNI(GetArrayLength, more);
}

JNIEXPORT jbyte Java_Jni_narrow_1_000e9(JNIEnv* env, jclass type, jint value) { return (jbyte)value; }

JNIEXPORT jboolean Java_Jni_isLocked(JNIEnv* env, jobject self) {
  jclass type = JNI(GetObjectClass, self);
  return JNI(CallStaticBooleanMethod, type, JNI(GetStaticMethodID, type, "holds", "(Ljava/lang/Object;)Z"), self);
}

static jobject call_with_list(JNIEnv* env, jclass type, jmethodID method, ...) {
  va_list list;
  va_start(list, method);
  jobject result = JNI(CallStaticObjectMethodV, type, method, list);
  va_end(list);
  return result;
}

JNIEXPORT jobject Java_Jni_callBack(JNIEnv* env, jclass unused, jint form) {
  jclass type = JNI(FindClass, "Jni$Derived");
  jmethodID mix = JNI(GetStaticMethodID, type, "mix", "(ZBCSIJFDLjava/lang/Object;)" STRING);
  jobject text = JNI(NewStringUTF, "text");
  if (form == 0) return JNI(CallStaticObjectMethod, type, mix, 1, -2, 65535, -4, 5, -(6LL << 32), 7.5f, 8.25, text);
  if (form == 1) return call_with_list(env, type, mix, 1, -2, 65535, -4, 5, -(6LL << 32), 7.5f, 8.25, text);
  const jvalue values[] = {{.z = 1}, {.b = -2},   {.c = 65535}, {.s = -4},  {.i = 5},
                           {.j = -(6LL << 32)},     {.f = 7.5f},  {.d = 8.25}, {.l = text}};
  return JNI(CallStaticObjectMethodA, type, mix, values);
}

JNIEXPORT jobject Java_Jni_names(JNIEnv* env, jclass unused, jobject object) {
  jclass base = JNI(GetSuperclass, JNI(GetObjectClass, object));
  jmethodID name = JNI(GetMethodID, base, "name", "()" STRING);
  jstring selected = JNI(CallObjectMethod, object, name);
  jstring exact = JNI(CallNonvirtualObjectMethod, object, base, name);
  char first[16], text[64];
  JNI(GetStringUTFRegion, selected, 0, JNI(GetStringLength, selected), first);
  const char* second = JNI(GetStringUTFChars, exact, NULL);
  snprintf(text, sizeof(text), "%s %s %d", first, second, JNI(IsInstanceOf, object, base));
  JNI(ReleaseStringUTFChars, exact, second);
  return JNI(NewStringUTF, text);
}

JNIEXPORT jobject Java_Jni_fill(JNIEnv* env, jclass unused) {
  jclass type = JNI(FindClass, "Jni$Derived");
  jobject object = JNI(NewObject, type, JNI(GetMethodID, type, "<init>", "(I)V"), 11);
  jint i = JNI(GetIntField, object, JNI(GetFieldID, type, "i", "I"));
  JNI(SetBooleanField, object, JNI(GetFieldID, type, "z", "Z"), JNI_TRUE);
  JNI(SetByteField, object, JNI(GetFieldID, type, "b", "B"), -i);
  JNI(SetCharField, object, JNI(GetFieldID, type, "c", "C"), -i);
  JNI(SetShortField, object, JNI(GetFieldID, type, "s", "S"), -i);
  JNI(SetLongField, object, JNI(GetFieldID, type, "j", "J"), (jlong)i << 32);
  JNI(SetFloatField, object, JNI(GetFieldID, type, "f", "F"), i / 2.0f);
  JNI(SetDoubleField, object, JNI(GetFieldID, type, "d", "D"), i / 4.0);
  JNI(SetObjectField, object, JNI(GetFieldID, type, "l", "Ljava/lang/Object;"), type);
  jfieldID total = JNI(GetStaticFieldID, type, "total", "J");
  JNI(SetStaticLongField, type, total, JNI(GetStaticLongField, type, total) - 1);
  return object;
}

JNIEXPORT jobject Java_Jni_reverse(JNIEnv* env, jclass type, jstring text) {
  jchar reversed[16];
  const jsize length = JNI(GetStringLength, text);
  const jchar* chars = JNI(GetStringChars, text, NULL);
  for (jsize i = 0; i < length; i++) reversed[i] = chars[length - 1 - i];
  JNI(ReleaseStringChars, text, chars);
  return JNI(NewString, reversed, length);
}

JNIEXPORT jint Java_Jni_utfLength(JNIEnv* env, jclass type, jstring text) { return JNI(GetStringUTFLength, text); }

JNIEXPORT jobject Java_Jni_arrays(JNIEnv* env, jclass type, jintArray values, jbyteArray critical) {
  jint middle[2];
  JNI(GetIntArrayRegion, values, 1, 2, middle);
  jintArray result = JNI(NewIntArray, 3);
  JNI(SetIntArrayRegion, result, 1, 2, middle);

  jint* elements = JNI(GetIntArrayElements, values, NULL);
  elements[0] = 10;
  JNI(ReleaseIntArrayElements, values, elements, JNI_COMMIT);
  elements[1] = 20;
  JNI(ReleaseIntArrayElements, values, elements, JNI_ABORT);

  jbyte* bytes = JNI(GetPrimitiveArrayCritical, critical, NULL);
  bytes[2] = -9;
  JNI(ReleasePrimitiveArrayCritical, critical, bytes, 0);
  return result;
}

JNIEXPORT void Java_Jni_badRegion(JNIEnv* env, jclass type, jintArray values) {
  jint out[4];
  JNI(GetIntArrayRegion, values, 1, 4, out);
}

JNIEXPORT void Java_Jni_badStore(JNIEnv* env, jclass type, jobjectArray array) {
  JNI(SetObjectArrayElement, array, 0, type);
}

static void run(JNIEnv* env, jobject task) {
  JNI(CallVoidMethod, task, JNI(GetMethodID, JNI(FindClass, "java/lang/Runnable"), "run", "()V"));
}

JNIEXPORT jobject Java_Jni_catchAndDescribe(JNIEnv* env, jclass type, jobject task) {
  run(env, task);
  if (!JNI(ExceptionCheck)) return NULL;
  jthrowable thrown = JNI(ExceptionOccurred);
  JNI(ExceptionClear);
  return JNI(CallObjectMethod, thrown, JNI(GetMethodID, JNI(GetObjectClass, thrown), "toString", "()" STRING));
}

JNIEXPORT void Java_Jni_fail(JNIEnv* env, jclass type, jstring message) {
  JNI(ThrowNew, JNI(FindClass, "java/lang/IllegalArgumentException"), JNI(GetStringUTFChars, message, NULL));
}

// Each kind of reference must follow its object through the collections that the garbage causes.
JNIEXPORT jobject Java_Jni_references(JNIEnv* env, jclass type, jobject value) {
  jobject global = JNI(NewGlobalRef, value);
  JNI(PushLocalFrame, 4);
  jobject local = JNI(NewLocalRef, value);
  for (int i = 0; i < 2000; i++) JNI(DeleteLocalRef, JNI(NewByteArray, 8192));
  for (int i = 0; i < 300; i++) JNI(NewLocalRef, global);
  local = JNI(PopLocalFrame, local);
  const int intact = JNI(IsSameObject, local, global) && JNI(IsSameObject, local, value) &&
                     JNI(GetObjectRefType, local) == JNILocalRefType && JNI(GetObjectRefType, global) == JNIGlobalRefType;
  JNI(DeleteGlobalRef, global);
  return intact ? local : NULL;
}

JNIEXPORT void Java_Jni_watch(JNIEnv* env, jclass type, jobject value) { watched = JNI(NewWeakGlobalRef, value); }
JNIEXPORT jboolean Java_Jni_isWatchedDead(JNIEnv* env, jclass type) { return JNI(IsSameObject, watched, NULL); }

JNIEXPORT jobject Java_Jni_buffer(JNIEnv* env, jclass type) {
  static char bytes[] = "abc";
  jobject buffer = JNI(NewDirectByteBuffer, bytes, 3);
  return JNI(GetDirectBufferAddress, buffer) == bytes && JNI(GetDirectBufferCapacity, buffer) == 3 ? buffer : NULL;
}

JNIEXPORT jobject Java_Jni_roundTrip(JNIEnv* env, jclass unused, jobject member) {
  jclass type = JNI(FindClass, "Jni$Derived");
  if (JNI(IsInstanceOf, member, JNI(FindClass, "java/lang/reflect/Field"))) {
    return JNI(ToReflectedField, type, JNI(FromReflectedField, member), JNI_FALSE);
  }
  return JNI(ToReflectedMethod, type, JNI(FromReflectedMethod, member), JNI_FALSE);
}

static void* run_attached(void* task) {
  JNIEnv* env;
  JavaVMAttachArgs arguments = {JNI_VERSION_1_8, "attached", NULL};
  if ((*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8) != JNI_EDETACHED) return NULL;
  if ((*vm)->AttachCurrentThreadAsDaemon(vm, (void**)&env, &arguments) != JNI_OK) return NULL;
  run(env, task);
  (*vm)->DetachCurrentThread(vm);
  return NULL;
}

JNIEXPORT void Java_Jni_onNativeThread(JNIEnv* env, jclass type, jobject task) {
  pthread_t thread;
  jobject global = JNI(NewGlobalRef, task);
  pthread_create(&thread, NULL, run_attached, global);
  pthread_join(thread, NULL);
  JNI(DeleteGlobalRef, global);
}
