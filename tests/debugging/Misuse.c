#include <jni.h>
#include <pthread.h>
#include <string.h>

static JNIEnv* kept_env;
static jobject kept_argument;
static jobject kept_local;

static void* use_kept_env(void* vm) {
  JNIEnv* own;
  if (vm != NULL) (*(JavaVM*)vm)->AttachCurrentThread(vm, (void**)&own, NULL);
  return (*kept_env)->FindClass(kept_env, "java/lang/String");
}

static void* use_kept_local(void* vm) {
  JNIEnv* own;
  (*(JavaVM*)vm)->AttachCurrentThread(vm, (void**)&own, NULL);
  return (*own)->GetObjectClass(own, kept_local);
}

static void on_new_thread(void* (*body)(void*), JavaVM* vm) {
  pthread_t thread;
  pthread_create(&thread, NULL, body, vm);
  pthread_join(thread, NULL);
}

#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)
#define ON(name) if (strcmp(mistake, name) == 0)

JNIEXPORT jobject Java_Misuse_commit(JNIEnv* env, jclass klass, jstring text, jobject object, jintArray numbers) {
  char mistake[64];
  JNI(GetStringUTFRegion, text, 0, JNI(GetStringLength, text), mistake);
  JavaVM* vm;
  JNI(GetJavaVM, &vm);
  jfieldID counter = JNI(GetStaticFieldID, klass, "counter", "I");
  jfieldID size = JNI(GetFieldID, klass, "size", "J");
  jfieldID name = JNI(GetFieldID, klass, "name", "Ljava/lang/String;");
  jmethodID count = JNI(GetStaticMethodID, klass, "count", "(Ljava/lang/String;)I");
  jmethodID hash = JNI(GetMethodID, klass, "hashCode", "()I");
  jobject local = JNI(NewLocalRef, object);
  jobject global = JNI(NewGlobalRef, object);
  jint* elements = JNI(GetIntArrayElements, numbers, NULL);

  ON("keep") kept_env = env, kept_argument = object, kept_local = local;
  ON("unattached") on_new_thread(use_kept_env, NULL);
  ON("foreign-env") on_new_thread(use_kept_env, vm);
  ON("foreign-local") kept_local = local, on_new_thread(use_kept_local, vm);
  ON("pending") JNI(FindClass, "Missing"), JNI(GetArrayLength, numbers);
  ON("critical") JNI(GetPrimitiveArrayCritical, numbers, NULL), JNI(NewStringUTF, "text");
  ON("critical-return") return JNI(GetStringCritical, text, NULL), NULL;
  ON("deleted-local") JNI(DeleteLocalRef, local), JNI(NewLocalRef, text), JNI(GetObjectClass, local);
  ON("deleted-global") JNI(DeleteGlobalRef, global), JNI(NewGlobalRef, text), JNI(GetObjectClass, global);
  ON("stale-local") JNI(GetObjectClass, kept_local);
  ON("stale-argument") JNI(GetObjectClass, kept_argument);
  ON("popped") JNI(PushLocalFrame, 1), local = JNI(NewLocalRef, text), JNI(PopLocalFrame, NULL), JNI(MonitorEnter, local);
  ON("not-pushed") JNI(PopLocalFrame, NULL);
  ON("invalid") JNI(GetObjectClass, (jobject)0x1234);
  ON("wrong-delete") JNI(DeleteGlobalRef, local);
  ON("null") JNI(GetObjectClass, NULL);
  ON("null-name") JNI(GetFieldID, klass, NULL, "I");
  ON("not-class") JNI(GetSuperclass, object);
  ON("not-string") JNI(GetStringLength, object);
  ON("not-array") JNI(GetArrayLength, object);
  ON("array-type") JNI(GetByteArrayElements, numbers, NULL);
  ON("not-throwable") JNI(ThrowNew, klass, "text");
  ON("dotted") JNI(FindClass, "java.lang.String");
  ON("utf") JNI(NewStringUTF, "caf\xe9");
  ON("field-id") JNI(GetIntField, object, (jfieldID)count);
  ON("field-type") JNI(GetIntField, object, size);
  ON("field-holder") JNI(GetLongField, text, size);
  ON("field-static") JNI(GetIntField, object, counter);
  ON("field-value") JNI(SetObjectField, object, name, numbers);
  ON("method-id") JNI(CallIntMethod, object, NULL);
  ON("method-instance") JNI(CallStaticIntMethod, klass, hash);
  ON("method-holder") JNI(CallStaticIntMethod, JNI(GetObjectClass, text), count, text);
  ON("method-result") JNI(CallStaticObjectMethod, klass, count, text);
  ON("method-argument") JNI(CallStaticIntMethodA, klass, count, &(jvalue){.l = object});
  ON("not-constructor") JNI(NewObject, klass, hash);
  ON("mode") JNI(ReleaseIntArrayElements, numbers, elements, 3);
  ON("pointer") JNI(ReleaseIntArrayElements, numbers, elements + 1, 0);
  ON("owner") JNI(ReleaseIntArrayElements, JNI(NewIntArray, 4), elements, 0);
  ON("released-twice") JNI(ReleaseIntArrayElements, numbers, elements, JNI_ABORT);
  ON("result") return object;
  ON("reserved") JNI(EnsureLocalCapacity, 5000);
  for (int i = 0; i < 5000; ++i) {
    ON("leak") JNI(NewStringUTF, "text");
    ON("reserved") JNI(NewStringUTF, "text");
    ON("tidy") JNI(DeleteLocalRef, JNI(NewStringUTF, "text")), JNI(DeleteGlobalRef, JNI(NewGlobalRef, text));
  }

  JNI(ReleaseIntArrayElements, numbers, elements, JNI_COMMIT);
  JNI(ReleaseIntArrayElements, numbers, elements, 0);
  JNI(DeleteGlobalRef, global);
  return text;
}
