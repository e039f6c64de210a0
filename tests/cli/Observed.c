#include <jni.h>

static int* volatile nowhere;

__attribute__((noinline)) static int unexported(int seed) { return seed != 0 ? seed : *nowhere; }

JNIEXPORT jint JNICALL Java_Observed_crashIfZero(JNIEnv* env, jclass holder, jint seed) { return unexported(seed) + 1; }
