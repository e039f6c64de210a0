// The natives behind ThreadMXBean.

#include <algorithm>

#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/management/snapshot.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constexpr const char* kThreadInfo = "java/lang/management/ThreadInfo";
constinit KnownClass kInfoClass{kThreadInfo};
constinit KnownClass kThreadClass{"java/lang/Thread"};
constinit KnownClass kObjectClass{"java/lang/Object"};
constinit KnownMethod kNewInfo{kThreadInfo, "<init>",
                               "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ"
                               "[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V"};
constinit KnownMethod kAllThreads{"java/lang/Thread", "getThreads", "()[Ljava/lang/Thread;"};

// The JDK answers -1 itself for what is turned off, so these two switch nothing.
constinit std::atomic<bool> shows_processor_time = true;
constinit std::atomic<bool> shows_allocation = true;

template <std::atomic<bool>& Switch>
bool is_on(Thread& /*self*/) {
  return Switch;
}

template <std::atomic<bool>& Switch>
void turn(Thread& /*self*/, bool on) {
  Switch = on;
}

Result<Array*> array_of(Thread& self, const KnownClass& element, std::span<Root* const> objects) {
  Array* array = HEXART_TRY(element.allocate_array(self, static_cast<int32_t>(objects.size())));
  for (int32_t i = 0; i < array->length; ++i) array->set_element(i, *objects[i]);
  return array;
}

int64_t milliseconds_of(const Stalls& stalls) {
  return times_stalls ? stalls.total() / kNanosecondsPerMillisecond : -1;
}

// A negative depth means the whole stack.
Result<Object*> new_thread_info(Thread& self, const Snapshot& snapshot, const ThreadSnapshot& thread, int32_t depth) {
  constexpr int32_t kInNative = 0x40'0000;
  const size_t frame_count = std::min<size_t>(thread.frames.size(), static_cast<uint32_t>(depth));
  const Handle<> trace{self, HEXART_TRY(new_stack_trace(self, std::span(thread.frames).first(frame_count)))};
  std::vector<Root*> monitors;
  for (const ThreadSnapshot::HeldMonitor& held : thread.monitors) {
    if (held.depth < static_cast<int32_t>(frame_count)) monitors.push_back(held.object);
  }
  const Handle<Array> objects{self, HEXART_TRY(array_of(self, kObjectClass, monitors))};
  const Handle<> synchronizers{self, HEXART_TRY(array_of(self, kObjectClass, thread.synchronizers))};
  Array* depths = HEXART_TRY(allocate_array(self, primitive_array_class(BasicType::int32), objects->length));
  for (int32_t i = 0; i < depths->length; ++i) depths->data<int32_t>()[i] = thread.monitors[i].depth;

  const ThreadUsage& usage = thread.usage;
  return kNewInfo.construct(self, thread.thread->get(),
                            static_cast<int32_t>(thread.status) | (thread.is_in_jni ? kInNative : 0),
                            thread.blocker != nullptr ? thread.blocker->get() : nullptr,
                            thread.owner ? snapshot.threads()[*thread.owner].thread->get() : nullptr,
                            usage.blocked.count, milliseconds_of(usage.blocked), usage.waited.count,
                            milliseconds_of(usage.waited), trace.get(), objects.get(), depths, synchronizers.get());
}

std::vector<int64_t> to_vector(Array* ids) {
  if (ids == nullptr) return {};
  return {ids->data<int64_t>(), ids->data<int64_t>() + ids->length};
}

Result<> fill_infos(Thread& self, const Snapshot& snapshot, std::span<const int64_t> ids, int32_t depth,
                    Local<Array> infos) {
  for (int32_t i = 0; i < infos->length; ++i) {
    const ThreadSnapshot* thread = snapshot.find(ids[i]);
    Object* info = thread != nullptr ? HEXART_TRY(new_thread_info(self, snapshot, *thread, depth)) : nullptr;
    infos->set_element(i, info);
  }
  return {};
}

Result<> thread_infos(Thread& self, Array* id_array, int32_t depth, Local<Array> infos) {
  const std::vector<int64_t> ids = to_vector(id_array);
  const Snapshot snapshot(self, depth == 0 ? Snapshot::Detail::states : Snapshot::Detail::frames, ids);
  return fill_infos(self, snapshot, ids, depth, infos);
}

// With no ids, of all threads.
Result<Array*> dump_threads(Thread& self, Array* id_array, bool with_monitors, bool with_synchronizers, int32_t depth) {
  const bool wants_all = id_array == nullptr;
  std::vector<int64_t> ids = to_vector(id_array);
  Snapshot snapshot(self, with_monitors ? Snapshot::Detail::monitors : Snapshot::Detail::frames, ids);
  if (with_synchronizers) snapshot.find_synchronizers(self);
  if (wants_all) {
    for (const ThreadSnapshot& thread : snapshot.threads()) ids.push_back(thread.id);
  }
  const Handle<Array> infos{self, HEXART_TRY(kInfoClass.allocate_array(self, static_cast<int32_t>(ids.size())))};
  HEXART_TRY(fill_infos(self, snapshot, ids, depth, infos.local()));
  return infos.get();
}

template <bool CountsSynchronizers>
Result<Array*> deadlocked_threads(Thread& self) {
  const Snapshot snapshot(self, Snapshot::Detail::states);
  std::vector<Root*> threads;
  for (const std::vector<size_t>& ring : snapshot.deadlocks(CountsSynchronizers)) {
    for (const size_t position : ring) threads.push_back(snapshot.threads()[position].thread);
  }
  if (threads.empty()) return nullptr;
  return array_of(self, kThreadClass, threads);
}

int64_t total_time(Thread& thread) { return processor_time(thread, Modes::user_and_system); }
int64_t user_time(Thread& thread) { return processor_time(thread, Modes::user); }

// Zero stands for the caller.
template <int64_t (*Measure)(Thread&)>
int64_t measure_one(Thread& self, int64_t id) {
  if (id == 0) return Measure(self);
  int64_t result = -1;
  for_each_live_thread([&](Thread& thread) {
    if (id_of(thread.java_thread) == id) result = Measure(thread);
  });
  return result;
}

template <int64_t (*Measure)(Thread&)>
void measure_each(Thread& self, Array* ids, Array* results) {
  for (int32_t i = 0; i < ids->length; ++i) {
    results->data<int64_t>()[i] = measure_one<Measure>(self, ids->data<int64_t>()[i]);
  }
}

void reset_stall_times(Thread& /*self*/, int64_t id) {
  for_each_live_thread([&](Thread& thread) {
    if (id != 0 && id_of(thread.java_thread) != id) return;
    usage_of(thread).blocked.nanoseconds = usage_of(thread).waited.nanoseconds = 0;
  });
}

int32_t daemon_count(Thread& /*self*/) {
  int32_t count = 0;
  for_each_live_thread([&](Thread& thread) { count += is_daemon(thread.java_thread) ? 1 : 0; });
  return count;
}

Result<Array*> all_threads(Thread& self) { return kAllThreads.call<Array*>(self); }
int64_t all_allocated(Thread& /*self*/) { return total_allocated_bytes(); }
int64_t started_count(Thread& /*self*/) { return thread_counts.started; }
uint32_t live_count(Thread& /*self*/) { return thread_counts.live; }
uint32_t peak_count(Thread& /*self*/) { return thread_counts.peak; }
void reset_peak(Thread& /*self*/) { thread_counts.peak = thread_counts.live.load(); }

constexpr Builtin kVmBuiltins[] = {
    {"isThreadCpuTimeEnabled", "", builtin<is_on<shows_processor_time>>},
    {"isThreadContentionMonitoringEnabled", "", builtin<is_on<times_stalls>>},
    {"isThreadAllocatedMemoryEnabled", "", builtin<is_on<shows_allocation>>},
    {"getTotalThreadCount", "", builtin<started_count>},
    {"getLiveThreadCount", "", builtin<live_count>},
    {"getPeakThreadCount", "", builtin<peak_count>},
    {"getDaemonThreadCount", "", builtin<daemon_count>},
};
constexpr Builtin kThreadBuiltins[] = {
    {"getThreads", "", builtin<all_threads>},
    {"getThreadInfo1", "", builtin<thread_infos>},
    {"dumpThreads0", "", builtin<dump_threads>},
    {"findMonitorDeadlockedThreads0", "", builtin<deadlocked_threads<false>>},
    {"findDeadlockedThreads0", "", builtin<deadlocked_threads<true>>},
    {"getThreadTotalCpuTime0", "", builtin<measure_one<total_time>>},
    {"getThreadTotalCpuTime1", "", builtin<measure_each<total_time>>},
    {"getThreadUserCpuTime0", "", builtin<measure_one<user_time>>},
    {"getThreadUserCpuTime1", "", builtin<measure_each<user_time>>},
    {"getThreadAllocatedMemory0", "", builtin<measure_one<allocated_bytes>>},
    {"getThreadAllocatedMemory1", "", builtin<measure_each<allocated_bytes>>},
    {"getTotalThreadAllocatedMemory", "", builtin<all_allocated>},
    {"setThreadCpuTimeEnabled0", "", builtin<turn<shows_processor_time>>},
    {"setThreadAllocatedMemoryEnabled0", "", builtin<turn<shows_allocation>>},
    {"setThreadContentionMonitoringEnabled0", "", builtin<turn<times_stalls>>},
    {"resetPeakThreadCount0", "", builtin<reset_peak>},
    {"resetContentionTimes0", "", builtin<reset_stall_times>},
};
const BuiltinTable kTables[] = {
    {"sun/management/VMManagementImpl", kVmBuiltins},
    {"sun/management/ThreadImpl", kThreadBuiltins},
};

}  // namespace
}  // namespace hexart
