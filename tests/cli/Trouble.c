#include <jni.h>
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>

static int* volatile nowhere;
static sigjmp_buf before_fault;

JNIEXPORT void JNICALL Java_Trouble_crash(JNIEnv* env, jclass holder) { *nowhere = 1; }

static void recover(int number) { siglongjmp(before_fault, 1); }

JNIEXPORT jboolean JNICALL Java_Trouble_recoverFromFault(JNIEnv* env, jclass holder) {
  struct sigaction action = {.sa_handler = recover};
  sigaction(SIGSEGV, &action, NULL);
  if (sigsetjmp(before_fault, 1) != 0) return JNI_TRUE;
  *nowhere = 1;
  return JNI_FALSE;
}
