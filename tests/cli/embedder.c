// Embeds the VM: embedder CLASS_PATH destroy|exit|return. With LIBJVM defined it loads that file, else it is linked.
#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef LIBJVM
#define ENTRY(name) ((__typeof__(&name))dlsym(dlopen(LIBJVM, RTLD_NOW), #name))
#else
#define ENTRY(name) name
#endif

static JavaVM* vm;
static sigjmp_buf before_fault;
static int* volatile nowhere;

static void recover(int number) { siglongjmp(before_fault, 1); }
static void hear_exit(jint status) { printf("exit hook %d\n", status); }
static void say_goodbye(void) { puts("host's atexit"); }

static jint call(JNIEnv* env, const char* name, jint argument) {
  jclass guest = (*env)->FindClass(env, "Guest");
  return (*env)->CallStaticIntMethod(env, guest, (*env)->GetStaticMethodID(env, guest, name, "(I)I"), argument);
}

static void* visit(void* unused) {
  JNIEnv* env;
  (*vm)->AttachCurrentThread(vm, (void**)&env, NULL);
  printf("visitor %d\n", call(env, "countNulls", 10));
  (*vm)->DetachCurrentThread(vm);
  return NULL;
}

static jsize count_vms(void) {
  JavaVM* found;
  jsize count;
  ENTRY(JNI_GetCreatedJavaVMs)(&found, 1, &count);
  return count;
}

int main(int argc, char** argv) {
  setvbuf(stdout, NULL, _IONBF, 0);
  atexit(say_goodbye);
  signal(SIGSEGV, recover);
  char class_path[4096];
  snprintf(class_path, sizeof(class_path), "-Djava.class.path=%s", argv[1]);
  JavaVMOption options[] = {{class_path}, {"-Xmx32m"}, {"-Xunheard-of"}, {"exit", hear_exit}, {"-Xstats:stats.json"}};
  JavaVMInitArgs arguments = {JNI_VERSION_10, 5, options, JNI_TRUE};
  JNIEnv* env;
  printf("before %d\n", count_vms());
  printf("created %d\n", ENTRY(JNI_CreateJavaVM)(&vm, (void**)&env, &arguments));
  JavaVM* other;
  printf("again %d, count %d\n", ENTRY(JNI_CreateJavaVM)(&other, (void**)&other, &arguments), count_vms());

  printf("main %d\n", call(env, "countNulls", 300000));
  if (sigsetjmp(before_fault, 1) == 0) *nowhere = 1;
  puts("the host's fault was its own");
  pthread_t visitor;
  pthread_create(&visitor, NULL, visit, NULL);
  pthread_join(visitor, NULL);

  if (strcmp(argv[2], "exit") == 0) call(env, "exit", 7);
  if (strcmp(argv[2], "destroy") == 0) {
    call(env, "leaveWork", 0);
    printf("destroyed %d\n", (*vm)->DestroyJavaVM(vm));
    printf("after %d, attach %d\n", count_vms(), (*vm)->AttachCurrentThread(vm, (void**)&env, NULL));
  }
  return 0;
}
