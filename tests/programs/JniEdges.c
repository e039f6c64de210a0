#include <jni.h>
#include <pthread.h>
#include <stdio.h>

#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)

static JavaVM* vm;

static void* lock_twice(void* lock) {
  JNIEnv* env;
  (*vm)->AttachCurrentThread(vm, (void**)&env, NULL);
  JNI(MonitorEnter, lock);
  JNI(MonitorEnter, lock);
  JNI(MonitorEnter, lock);
  JNI(MonitorExit, lock);
  (*vm)->DetachCurrentThread(vm);
  return NULL;
}

JNIEXPORT void Java_JniEdges_lockAndDetach(JNIEnv* env, jclass type, jobject lock) {
  pthread_t thread;
  JNI(GetJavaVM, &vm);
  pthread_create(&thread, NULL, lock_twice, JNI(NewGlobalRef, lock));
  pthread_join(thread, NULL);
}

static jmethodID call_back;

static void* call_statically(void* type) {
  JNIEnv* env;
  (*vm)->AttachCurrentThread(vm, (void**)&env, NULL);
  JNI(CallStaticVoidMethod, type, call_back);
  (*vm)->DetachCurrentThread(vm);
  return NULL;
}

JNIEXPORT void Java_JniEdges_callBackFromThread(JNIEnv* env, jclass unused, jclass type) {
  pthread_t thread;
  call_back = JNI(GetStaticMethodID, type, "callBack", "()V");
  pthread_create(&thread, NULL, call_statically, JNI(NewGlobalRef, type));
  pthread_join(thread, NULL);
}

JNIEXPORT jint Java_JniEdges_hiddenFields(JNIEnv* env, jclass unused, jobject object) {
  jclass type = JNI(GetObjectClass, object);
  return 10 * JNI(GetIntField, object, JNI(GetFieldID, type, "shared", "I")) +
         JNI(GetStaticIntField, type, JNI(GetStaticFieldID, type, "shared", "I"));
}

JNIEXPORT jobject Java_JniEdges_classRelations(JNIEnv* env, jclass unused) {
  jclass object = JNI(FindClass, "java/lang/Object");
  jclass runnable = JNI(FindClass, "java/lang/Runnable");
  jclass ints = JNI(FindClass, "[I");
  jclass box = JNI(FindClass, "java/lang/Integer");
  jclass primitive = JNI(GetStaticObjectField, box, JNI(GetStaticFieldID, box, "TYPE", "Ljava/lang/Class;"));
  char text[64];
  snprintf(text, sizeof(text), "assignable %d%d%d%d superless %d%d%d%d", JNI(IsAssignableFrom, runnable, object),
           JNI(IsAssignableFrom, ints, object), JNI(IsAssignableFrom, primitive, object),
           JNI(IsAssignableFrom, primitive, primitive), !JNI(GetSuperclass, object), !JNI(GetSuperclass, runnable),
           !JNI(GetSuperclass, primitive), !JNI(GetSuperclass, ints));
  return JNI(NewStringUTF, text);
}

JNIEXPORT jobject Java_JniEdges_greet(JNIEnv* env, jclass unused, jobject greeter) {
  jclass type = JNI(GetObjectClass, greeter);
  return JNI(CallNonvirtualObjectMethod, greeter, type, JNI(GetMethodID, type, "greet", "()Ljava/lang/String;"));
}

JNIEXPORT jobject Java_JniEdges_failure(JNIEnv* env, jclass type, jint number) {
  JNINativeMethod not_native = {"callOddName", "()V", (void*)lock_twice};
  jchar letter;
  switch (number) {
    case 0: JNI(AllocObject, JNI(FindClass, "java/lang/Number")); break;
    case 1: JNI(GetMethodID, type, "rebound", "()I"); break;
    case 2: JNI(GetMethodID, JNI(FindClass, "java/lang/Runnable"), "<init>", "()V"); break;
    case 3: JNI(RegisterNatives, type, &not_native, 1); break;
    case 4: JNI(MonitorExit, type); break;
    case 5: JNI(NewIntArray, -1); break;
    case 6: JNI(NewObjectArray, 1, type, JNI(NewStringUTF, "")); break;
    case 7: JNI(GetStringRegion, JNI(NewStringUTF, "a"), 1, 1, &letter); break;
    case 8: JNI(DefineClass, "Empty", NULL, (const jbyte*)"", 0); break;
    case 9: JNI(FindClass, "[LMissing;"); break;
  }
  jobject thrown = JNI(ExceptionOccurred);
  JNI(ExceptionClear);
  return thrown;
}

static jint registered(JNIEnv* env, jclass type) { return 2; }
JNIEXPORT jint Java_JniEdges_rebound(JNIEnv* env, jclass type) { return 1; }

JNIEXPORT void Java_JniEdges_bind(JNIEnv* env, jclass type, jboolean is_registered) {
  JNINativeMethod method = {"rebound", "()I", (void*)registered};
  is_registered ? JNI(RegisterNatives, type, &method, 1) : JNI(UnregisterNatives, type);
}

/* This name is that of a method in a class Odd_x. */
JNIEXPORT void Java_Odd_1x(JNIEnv* env, jclass type) {}

JNIEXPORT jint Java_JniEdges_lengthsOfUnconstructedString(JNIEnv* env, jclass unused) {
  jstring text = JNI(AllocObject, JNI(FindClass, "java/lang/String"));
  return JNI(GetStringLength, text) + JNI(GetStringUTFLength, text);
}

JNIEXPORT void JNI_OnUnload(JavaVM* unloading, void* reserved) {
  JNIEnv* env;
  (*unloading)->GetEnv(unloading, (void**)&env, JNI_VERSION_1_8);
  jclass type = JNI(FindClass, "JniEdges");
  JNI(SetStaticBooleanField, type, JNI(GetStaticFieldID, type, "isUnloaded", "Z"), JNI_TRUE);
}
