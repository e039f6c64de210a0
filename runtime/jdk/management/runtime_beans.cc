// The natives behind the beans of the run time, class loading and compilation, and what libmanagement needs to load.

#include <jni.h>
#include <unistd.h>

#include <array>

#include "runtime/jdk/strings.h"
#include "runtime/jdk/system.h"
#include "runtime/jdk/unsupported.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"
#include "runtime/stats.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

constexpr const char* kVmManagement = "sun/management/VMManagementImpl";

int64_t uptime(Thread& /*self*/) { return uptime_millis(monotonic_now()); }
int64_t start_time(Thread& self) { return current_time_millis() - uptime(self); }
int32_t process_id(Thread& /*self*/) { return getpid(); }
Result<Object*> version(Thread& self) { return new_string(self, "3.0"); }
Result<Array*> arguments(Thread& self) { return new_string_array(self, options().vm_arguments); }
int64_t compile_time(Thread& /*self*/) { return stats.jit_microseconds / 1000; }
int64_t class_count(Thread& /*self*/) { return stats.classes; }
int64_t unloaded_class_count(Thread& /*self*/) { return stats.classes_unloaded; }
bool is_verbose_class(Thread& /*self*/) { return options().verbose_class; }
bool is_verbose_gc(Thread& /*self*/) { return options().verbose_gc; }
void set_verbose_class(Thread& /*self*/, bool is_verbose) { options().verbose_class = is_verbose; }

// All but diagnostic commands.
void declare_support(Thread& /*self*/) {
  for (const char* name : {"compTimeMonitoringSupport", "threadContentionMonitoringSupport",
                           "currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport", "objectMonitorUsageSupport",
                           "synchronizerUsageSupport", "threadAllocatedMemorySupport", "gcNotificationSupport"}) {
    KnownStatic<bool>(kVmManagement, name).set(true);
  }
}

constexpr Builtin kVmBuiltins[] = {
    {"getVersion0", "", builtin<version>},
    {"initOptionalSupportFields", "", builtin<declare_support>},
    {"getTotalCompileTime", "", builtin<compile_time>},
    {"getTotalClassCount", "", builtin<class_count>},
    {"getUnloadedClassCount", "", builtin<unloaded_class_count>},
    {"getVerboseClass", "", builtin<is_verbose_class>},
    {"getVerboseGC", "", builtin<is_verbose_gc>},
    {"getProcessId", "", builtin<process_id>},
    {"getVmArguments0", "", builtin<arguments>},
    {"getStartupTime", "", builtin<start_time>},
    {"getUptime0", "", builtin<uptime>},
};
constexpr Builtin kClassLoadingBuiltins[] = {{"setVerboseClass", "", builtin<set_verbose_class>}};
const BuiltinTable kTables[] = {{kVmManagement, kVmBuiltins},
                                {"sun/management/ClassLoadingImpl", kClassLoadingBuiltins}};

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
