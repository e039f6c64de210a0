// The small natives of Object, System, Runtime and the JDK's internals: clocks, counters and the machine.

#include "runtime/jdk/system.h"

#include <jni.h>

#include <algorithm>
#include <ctime>

#include "runtime/classes/loader.h"
#include "runtime/heap/arrays.h"
#include "runtime/jdk/buffers.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/jdk/unsupported.h"
#include "runtime/memory/regions.h"
#include "runtime/natives/builtin.h"
#include "runtime/threads/futex.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;
const Instant kStart = monotonic_now();

template <auto Function>
auto with_thread(Thread& /*self*/) {
  return Function();
}

Object* get_class(Thread& /*self*/, Object* object) { return object->klass->mirror(); }

// The time since `seconds` in nanoseconds, or -1 if that is too far off for the JDK to work with.
int64_t nano_time_adjustment(Thread& /*self*/, int64_t seconds) {
  constexpr int64_t kFarthest = int64_t{1} << 32;
  const int64_t now = clock_nanos(CLOCK_REALTIME);
  if (seconds <= now / kNanosPerSecond - kFarthest || seconds >= now / kNanosPerSecond + kFarthest) return -1;
  return now - seconds * kNanosPerSecond;
}

// Perf's counters are ordinary memory, which no other process can attach to.
Result<Object*> new_counter(Thread& self, const void* initial, size_t initial_size, size_t size) {
  void* memory = boot_loader()->state.allocate(size);
  std::memcpy(memory, initial, std::min(initial_size, size));
  return new_direct_buffer(self, memory, static_cast<int64_t>(size));
}

Result<Object*> create_long(Thread& self, Object* /*perf*/, Object* /*name*/, int32_t /*variability*/,
                            int32_t /*units*/, int64_t value) {
  return new_counter(self, &value, sizeof(value), sizeof(value));
}

Result<Object*> create_byte_array(Thread& self, Object* /*perf*/, Object* /*name*/, int32_t /*variability*/,
                                  int32_t /*units*/, Array* value, int32_t size) {
  if (value == nullptr) return throw_null_pointer(self);
  if (size < 0) return throw_negative_array_size(self, size);
  return new_counter(self, value->data<uint8_t>(), value->length, size);
}

bool respects_container(Thread& /*self*/) { return tuning().respects_container; }

Result<Object*> temporary_directory(Thread& self) { return new_string(self, "/tmp"); }

constexpr Builtin kObjectBuiltins[] = {{"getClass", "", builtin<get_class>}};
constexpr Builtin kSystemBuiltins[] = {
    {"arraycopy", "", builtin<array_copy>},
    {"currentTimeMillis", "", builtin<with_thread<current_time_millis>>},
    {"nanoTime", "", builtin<with_thread<monotonic_now>>},
    {"registerNatives", "", returns<0>},
};
constexpr Builtin kRuntimeBuiltins[] = {{"availableProcessors", "", builtin<with_thread<processor_count>>}};
constexpr Builtin kVmBuiltins[] = {
    {"getNanoTimeAdjustment", "", builtin<nano_time_adjustment>},
    {"initialize", "", returns<0>},
};
constexpr Builtin kSupportBuiltins[] = {{"getVMTemporaryDirectory", "", builtin<temporary_directory>}};
constexpr Builtin kAtomicLongBuiltins[] = {{"VMSupportsCS8", "", returns<true>}};
constexpr Builtin kMetricsBuiltins[] = {{"isUseContainerSupport", "", builtin<respects_container>}};
constexpr Builtin kPerfBuiltins[] = {
    {"createLong", "", builtin<create_long>},
    {"createByteArray", "", builtin<create_byte_array>},
    {"highResCounter", "", builtin<with_thread<monotonic_now>>},
    {"highResFrequency", "", returns<kNanosPerSecond>},
    {"attach", "", builtin<refuse_native_method>},
    {"registerNatives", "", returns<0>},
};
// There is no archive of classes or objects, and none is being written.
// Not zero, it stands in for the clock as the salt of the immutable collections.
int64_t seed_for_image(Thread& /*self*/) { return is_building_image() ? 0x68'65'78'61'72'74 : 0; }

constexpr Builtin kArchiveBuiltins[] = {
    {"isDumpingClassList0", "", returns<false>}, {"isDumpingArchive0", "", returns<false>},
    {"isSharingEnabled0", "", returns<false>},   {"getRandomSeedForDumping", "", builtin<seed_for_image>},
    {"defineArchivedModules", "", returns<0>},   {"initializeFromArchive", "", returns<0>},
};
// The Vector API then runs its plain Java code.
constexpr Builtin kVectorBuiltins[] = {
    {"getMaxLaneCount", "", returns<-1>},
    {"registerNatives", "", returns<0>},
};

const BuiltinTable kTables[] = {
    {"java/lang/Object", kObjectBuiltins},           {"java/lang/System", kSystemBuiltins},
    {"java/lang/Runtime", kRuntimeBuiltins},         {"java/util/concurrent/atomic/AtomicLong", kAtomicLongBuiltins},
    {"jdk/internal/misc/CDS", kArchiveBuiltins},     {"jdk/internal/misc/VM", kVmBuiltins},
    {"jdk/internal/perf/Perf", kPerfBuiltins},       {"jdk/internal/platform/CgroupMetrics", kMetricsBuiltins},
    {"jdk/internal/vm/VMSupport", kSupportBuiltins}, {"jdk/internal/vm/vector/VectorSupport", kVectorBuiltins},
};

}  // namespace

int64_t clock_nanos(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * kNanosPerSecond + time.tv_nsec;
}

int64_t current_time_millis() { return clock_nanos(CLOCK_REALTIME) / 1'000'000; }

int64_t uptime_millis(int64_t moment) { return (moment - kStart) / kNanosecondsPerMillisecond; }

// libnet and libmanagement call these.
extern "C" JNIEXPORT jlong JVM_NanoTime(JNIEnv* /*env*/, jclass /*ignored*/) { return monotonic_now(); }
extern "C" JNIEXPORT jint JVM_ActiveProcessorCount() { return static_cast<jint>(processor_count()); }

}  // namespace hexart
