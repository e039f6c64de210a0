// The part of java.lang.management that programs commonly use: the run time, heap usage, and counts of classes and
// threads. There are no beans for memory pools or collectors.

#include <jni.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "runtime/heap/heap.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/system.h"
#include "runtime/jdk/unsupported.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"
#include "runtime/stats.h"
#include "runtime/threads/futex.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

constexpr const char* kVmManagement = "sun/management/VMManagementImpl";
constinit KnownStatic<bool> kHasCurrentThreadCpuTime{kVmManagement, "currentThreadCpuTimeSupport"};
constinit KnownStatic<bool> kHasCompileTime{kVmManagement, "compTimeMonitoringSupport"};
constinit KnownField<bool> kIsDaemon{"java/lang/Thread", "daemon"};
constinit KnownMethod kAllThreads{"java/lang/Thread", "getThreads", "()[Ljava/lang/Thread;"};
constinit KnownMethod kNewUsage{"java/lang/management/MemoryUsage", "<init>", "(JJJJ)V"};
constinit KnownClass kPoolBean{"java/lang/management/MemoryPoolMXBean"};
constinit KnownClass kManagerBean{"java/lang/management/MemoryManagerMXBean"};

const int64_t kStartNanos = monotonic_now();

int64_t uptime(Thread& /*self*/) { return (monotonic_now() - kStartNanos) / 1'000'000; }
int64_t start_time(Thread& self) { return current_time_millis() - uptime(self); }
int32_t process_id(Thread& /*self*/) { return getpid(); }
Result<Object*> version(Thread& self) { return new_string(self, "3.0"); }
Result<Array*> arguments(Thread& self) { return new_string_array(self, options().vm_arguments); }
int64_t compile_time(Thread& /*self*/) { return stats.jit_microseconds / 1000; }
int64_t class_count(Thread& /*self*/) { return stats.classes; }
bool is_verbose_class(Thread& /*self*/) { return options().verbose_class; }
bool is_verbose_gc(Thread& /*self*/) { return options().verbose_gc; }
Result<Array*> all_threads(Thread& self) { return kAllThreads.call<Array*>(self); }

void declare_support(Thread& /*self*/) {
  kHasCurrentThreadCpuTime.set(true);
  kHasCompileTime.set(true);
}

template <bool OnlyDaemons>
int32_t count_threads(Thread& /*self*/) {
  int32_t count = 0;
  Threads::for_each([&](Thread& thread) {
    if (thread.java_thread != nullptr && (!OnlyDaemons || kIsDaemon.get(thread.java_thread))) ++count;
  });
  return count;
}

// The JDK asks only about the current thread, since that is all that `declare_support` offers.
int64_t thread_cpu_time(Thread& /*self*/) { return clock_nanos(CLOCK_THREAD_CPUTIME_ID); }

int64_t thread_user_time(Thread& /*self*/) {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return (int64_t{usage.ru_utime.tv_sec} * 1'000'000 + usage.ru_utime.tv_usec) * 1000;
}

Result<Object*> memory_usage(Thread& self, Object* /*bean*/, bool of_heap) {
  constexpr int64_t kUndefined = -1;
  if (!of_heap) return kNewUsage.construct(self, kUndefined, int64_t{0}, int64_t{0}, kUndefined);
  const HeapUsage usage = heap_usage();
  return kNewUsage.construct(self, kUndefined, usage.used, usage.committed, usage.maximum);
}

template <KnownClass& Bean>
Result<Array*> no_beans(Thread& self) {
  return Bean.allocate_array(self, 0);
}

constexpr Builtin kVmBuiltins[] = {
    {"getVersion0", "", builtin<version>},
    {"initOptionalSupportFields", "", builtin<declare_support>},
    {"isThreadCpuTimeEnabled", "", returns<true>},
    {"isThreadContentionMonitoringEnabled", "", returns<false>},
    {"isThreadAllocatedMemoryEnabled", "", returns<false>},
    {"getTotalCompileTime", "", builtin<compile_time>},
    {"getTotalClassCount", "", builtin<class_count>},
    {"getUnloadedClassCount", "", returns<0>},
    {"getVerboseClass", "", builtin<is_verbose_class>},
    {"getVerboseGC", "", builtin<is_verbose_gc>},
    {"getProcessId", "", builtin<process_id>},
    {"getVmArguments0", "", builtin<arguments>},
    {"getStartupTime", "", builtin<start_time>},
    {"getUptime0", "", builtin<uptime>},
    {"getLiveThreadCount", "", builtin<count_threads<false>>},
    {"getDaemonThreadCount", "", builtin<count_threads<true>>},
};
constexpr Builtin kMemoryBuiltins[] = {
    {"getMemoryUsage0", "", builtin<memory_usage>},
    {"getMemoryPools0", "", builtin<no_beans<kPoolBean>>},
    {"getMemoryManagers0", "", builtin<no_beans<kManagerBean>>},
};
constexpr Builtin kThreadBuiltins[] = {
    {"getThreads", "", builtin<all_threads>},
    {"getThreadTotalCpuTime0", "", builtin<thread_cpu_time>},
    {"getThreadUserCpuTime0", "", builtin<thread_user_time>},
};

const BuiltinTable kTables[] = {
    {kVmManagement, kVmBuiltins},
    {"sun/management/MemoryImpl", kMemoryBuiltins},
    {"sun/management/ThreadImpl", kThreadBuiltins},
};

// libmanagement reaches the VM through a table of functions, each of which takes a JNIEnv first.
using ManagementFunction = int64_t (*)();

int64_t interface_version() { return 0x2003'0000; }

}  // namespace

extern "C" JNIEXPORT const ManagementFunction* JVM_GetManagement(jint /*version*/) {
  static constexpr auto kFunctions = [] {
    constexpr size_t kVersionSlot = 2;
    std::array<ManagementFunction, 48> functions{};
    functions.fill(refuse_native_call);
    functions[kVersionSlot] = interface_version;
    return functions;
  }();
  return kFunctions.data();
}

}  // namespace hexart
