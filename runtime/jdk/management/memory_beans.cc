// The natives behind the beans of memory, its pools and its collectors. These bear the names of HotSpot's serial
// collector, which has the same spaces, because monitoring tools tell them apart by name.

#include <algorithm>

#include "runtime/classes/loader.h"
#include "runtime/code/compiled_code.h"
#include "runtime/heap/inspection.h"
#include "runtime/heap/root_pool.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/system.h"
#include "runtime/jdk/threads.h"
#include "runtime/memory/low_memory.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"
#include "runtime/stats.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

constexpr const char* kPoolImpl = "sun/management/MemoryPoolImpl";
constexpr const char* kManagerImpl = "sun/management/MemoryManagerImpl";
constexpr const char* kCollectorImpl = "com/sun/management/internal/GarbageCollectorExtImpl";
constinit KnownClass kPoolBean{"java/lang/management/MemoryPoolMXBean"};
constinit KnownClass kManagerBean{"java/lang/management/MemoryManagerMXBean"};
constinit KnownMethod kNewUsage{"java/lang/management/MemoryUsage", "<init>", "(JJJJ)V"};
constinit KnownMethod kNewPool{kPoolImpl, "<init>", "(Ljava/lang/String;ZJJ)V"};
constinit KnownMethod kNewManager{kManagerImpl, "<init>", "(Ljava/lang/String;)V"};
constinit KnownMethod kNewCollector{kCollectorImpl, "<init>", "(Ljava/lang/String;)V"};
constinit KnownMethod kNewPlainCollector{"sun/management/GarbageCollectorImpl", "<init>", "(Ljava/lang/String;)V"};
constinit KnownField<Object*> kPoolName{kPoolImpl, "name"}, kManagerName{kManagerImpl, "name"};
constinit KnownMethod kTrigger{"sun/management/Sensor", "trigger", "(ILjava/lang/management/MemoryUsage;)V"};
constinit KnownMethod kClear{"sun/management/Sensor", "clear", "()V"};
constinit KnownMethod kIsOn{"sun/management/Sensor", "isOn", "()Z"};
constinit KnownMethod kLastInfo{kCollectorImpl, "getLastGcInfo", "()Lcom/sun/management/GcInfo;"};
constinit KnownMethod kNotify{kCollectorImpl, "createGCNotification",
                              "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V"};
constinit KnownMethod kNewInfo{"com/sun/management/GcInfo", "<init>",
                               "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
                               "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V"};

// The heap's pools come first, in the order of `SpaceUsages`.
constexpr size_t kOld = 2, kMetadata = 3, kCode = 4;
constexpr std::array<std::string_view, 5> kPoolNames = {"Eden Space", "Survivor Space", "Tenured Gen", "Metaspace",
                                                        "CodeCache"};

struct Manager {
  std::string_view name;
  size_t first_pool, last_pool;

  bool is_collector() const { return first_pool <= kOld; }
  bool manages(size_t pool) const { return first_pool <= pool && pool <= last_pool; }
  const CollectionLog& log() const { return collection_log(manages(kOld)); }
};
constexpr std::array<Manager, 4> kManagers = {{{"Copy", 0, 1},
                                               {"MarkSweepCompact", 0, kOld},
                                               {"Metaspace Manager", kMetadata, kMetadata},
                                               {"CodeCacheManager", kCode, kCode}}};

struct Threshold {
  std::atomic<int64_t> bytes = 0;
  Ptr<Root> sensor;
};

struct PoolState {
  Ptr<Root> bean;
  std::atomic<uint64_t> peak = 0;
  Instant peak_since = 0;
  Threshold of_use, after_collection;
};

struct ManagerState {
  Ptr<Root> bean;
  std::atomic<bool> has_listeners = false;
  uint32_t collections_seen = 0;
};

constinit std::array<PoolState, kPoolNames.size()> pools;
constinit std::array<ManagerState, kManagers.size()> managers;

size_t pool_of(Object* bean) {
  return std::ranges::find(kPoolNames, to_mutf8(kPoolName.get(bean))) - kPoolNames.begin();
}

size_t manager_of(Object* bean) {
  return std::ranges::find(kManagers, to_mutf8(kManagerName.get(bean)), &Manager::name) - kManagers.begin();
}

HeapUsage current_usage(size_t pool) {
  if (pool <= kOld) return space_usages()[pool];
  const auto [used, limit] = pool == kMetadata ? metadata_usage() : code_cache_usage();
  return {used, used, std::max(used, limit)};
}

Result<Object*> new_usage(Thread& self, const HeapUsage& usage) {
  return kNewUsage.construct(self, int64_t{-1}, usage.used, usage.committed, std::max(usage.committed, usage.maximum));
}

// A pool and a manager each have one bean for good.
Object* keep(Ptr<Root>& slot, Object* bean) { return *slot.publish(process_roots().add(bean)); }

Result<Object*> pool_bean(Thread& self, size_t pool) {
  if (Root* bean = pools[pool].bean.load_acquire()) return bean->get();
  // A threshold of -1 says that the pool has none.
  Object* name = HEXART_TRY(new_string(self, kPoolNames[pool]));
  return keep(pools[pool].bean, HEXART_TRY(kNewPool.construct(self, name, pool <= kOld, int64_t{pool >= kOld ? 0 : -1},
                                                              int64_t{pool <= kOld ? 0 : -1})));
}

Result<Object*> manager_bean(Thread& self, size_t manager) {
  if (Root* bean = managers[manager].bean.load_acquire()) return bean->get();
  // The run may have left out the module jdk.management.
  const bool is_extended = HEXART_TRY(try_load_class(self, boot_loader(), kCollectorImpl)) != nullptr;
  const KnownMethod& constructor = !kManagers[manager].is_collector() ? kNewManager
                                   : is_extended                      ? kNewCollector
                                                                      : kNewPlainCollector;
  Object* name = HEXART_TRY(new_string(self, kManagers[manager].name));
  return keep(managers[manager].bean, HEXART_TRY(constructor.construct(self, name)));
}

// Of the numbers below `count`, those that are `wanted`.
Result<Array*> list_beans(Thread& self, const KnownClass& type, size_t count,
                          Result<Object*> (*bean_of)(Thread&, size_t), FunctionRef<bool(size_t)> is_wanted) {
  std::vector<size_t> wanted;
  for (size_t i = 0; i < count; ++i) {
    if (is_wanted(i)) wanted.push_back(i);
  }
  const Handle<Array> beans{self, HEXART_TRY(type.allocate_array(self, static_cast<int32_t>(wanted.size())))};
  for (int32_t i = 0; i < beans->length; ++i) {
    Object* bean = HEXART_TRY(bean_of(self, wanted[i]));
    beans->set_element(i, bean);
  }
  return beans.get();
}

Result<Array*> all_pools(Thread& self) {
  return list_beans(self, kPoolBean, pools.size(), pool_bean, [](size_t) { return true; });
}

Result<Array*> all_managers(Thread& self) {
  return list_beans(self, kManagerBean, managers.size(), manager_bean, [](size_t) { return true; });
}

Result<Array*> pools_of_manager(Thread& self, Object* bean) {
  const Manager& manager = kManagers[manager_of(bean)];
  return list_beans(self, kPoolBean, pools.size(), pool_bean, [&](size_t pool) { return manager.manages(pool); });
}

Result<Array*> managers_of_pool(Thread& self, Object* bean) {
  const size_t pool = pool_of(bean);
  return list_beans(self, kManagerBean, managers.size(), manager_bean,
                    [&](size_t manager) { return kManagers[manager].manages(pool); });
}

Result<Object*> memory_usage(Thread& self, Object* /*bean*/, bool of_heap) {
  if (of_heap) return new_usage(self, heap_usage());
  const HeapUsage metadata = current_usage(kMetadata);
  const HeapUsage code = current_usage(kCode);
  return new_usage(self,
                   {metadata.used + code.used, metadata.committed + code.committed, metadata.maximum + code.maximum});
}

Result<Object*> pool_usage(Thread& self, Object* bean) { return new_usage(self, current_usage(pool_of(bean))); }

// A space is fullest just before a collection. Only the latest of each kind is on record.
Result<Object*> peak_usage(Thread& self, Object* bean) {
  const size_t pool = pool_of(bean);
  HeapUsage usage = current_usage(pool);
  usage.used = std::max<uint64_t>(usage.used, pools[pool].peak);
  for (const bool is_full : {false, true}) {
    const CollectionLog& log = collection_log(is_full);
    if (pool <= kOld && log.start > pools[pool].peak_since) usage.used = std::max(usage.used, log.before[pool].used);
  }
  pools[pool].peak = usage.used;
  usage.committed = std::max(usage.committed, usage.used);
  return new_usage(self, usage);
}

void reset_peak(Thread& /*self*/, Object* bean) {
  pools[pool_of(bean)].peak = 0;
  pools[pool_of(bean)].peak_since = monotonic_now();
}

const HeapUsage& usage_after_collection(size_t pool) {
  return collection_log(pool == kOld || collection_log(true).end > collection_log(false).end).after[pool];
}

Result<Object*> collection_usage(Thread& self, Object* bean) {
  const size_t pool = pool_of(bean);
  if (pool > kOld) return nullptr;
  HeapUsage usage = usage_after_collection(pool);
  usage.maximum = current_usage(pool).maximum;
  return new_usage(self, usage);
}

int64_t collection_count(Thread& /*self*/, Object* bean) { return kManagers[manager_of(bean)].log().count; }

int64_t collection_time(Thread& /*self*/, Object* bean) {
  return kManagers[manager_of(bean)].log().total_nanoseconds / kNanosecondsPerMillisecond;
}

Result<> fill_usages(Thread& self, Local<Array> usages, const SpaceUsages& spaces) {
  for (size_t pool = 0; pool < pools.size(); ++pool) {
    Object* usage = HEXART_TRY(new_usage(self, pool <= kOld ? spaces[pool] : current_usage(pool)));
    usages->set_element(static_cast<int32_t>(pool), usage);
  }
  return {};
}

Result<Object*> last_collection(Thread& self, Local<> builder, Object* bean, int32_t /*extra_count*/, Local<> extras,
                                Object* /*extra_types*/, Local<Array> before, Local<Array> after) {
  const CollectionLog log = kManagers[manager_of(bean)].log();
  if (log.count == 0) return nullptr;
  HEXART_TRY(fill_usages(self, before, log.before));
  HEXART_TRY(fill_usages(self, after, log.after));
  return kNewInfo.construct(self, builder.get(), int64_t{log.count}, uptime_millis(log.start), uptime_millis(log.end),
                            before.get(), after.get(), extras.get());
}

// Tells of each crossing of the threshold, or with `repeats` of each time that the usage is found above it.
Result<> check_threshold(Thread& self, const Threshold& threshold, HeapUsage usage, bool repeats) {
  const Root* sensor = threshold.sensor.load_acquire();
  if (sensor == nullptr) return {};
  if (threshold.bytes == 0 || static_cast<int64_t>(usage.used) < threshold.bytes)
    return kClear.call(self, sensor->get());
  if (!repeats && HEXART_TRY(kIsOn.call<bool>(self, sensor->get()))) return {};
  Object* described = HEXART_TRY(new_usage(self, usage));
  return kTrigger.call(self, sensor->get(), 1, described);
}

Result<> announce_collection(Thread& self, size_t index) {
  const Manager& manager = kManagers[index];
  for (size_t pool = manager.first_pool; pool <= manager.last_pool; ++pool) {
    HEXART_TRY(check_threshold(self, pools[pool].after_collection, manager.log().after[pool], true));
  }
  if (!managers[index].has_listeners) return {};
  const Root& bean = *managers[index].bean;
  const Handle<> cause{
      self, HEXART_TRY(new_string(self, manager.log().was_requested ? "System.gc()" : "Allocation Failure"))};
  const Handle<> action{self,
                        HEXART_TRY(new_string(self, manager.manages(kOld) ? "end of major GC" : "end of minor GC"))};
  Object* info = HEXART_TRY(kLastInfo.call<Object*>(self, bean.get()));
  return kNotify.call(self, bean.get(), current_time_millis(), kManagerName.get(bean), action.get(), cause.get(), info);
}

// One notification stands for all the collections of a kind that ran while the listeners were busy.
Result<> announce_news(Thread& self) {
  for (size_t i = 0; i < managers.size() && kManagers[i].is_collector(); ++i) {
    const uint32_t count = kManagers[i].log().count;
    if (std::exchange(managers[i].collections_seen, count) != count) HEXART_TRY(announce_collection(self, i));
  }
  for (size_t pool = 0; pool < pools.size(); ++pool) {
    HEXART_TRY(check_threshold(self, pools[pool].of_use, current_usage(pool), false));
  }
  return {};
}

void watch_collections(Thread& self) {
  if (!attach_java_thread(self, "Notification Thread", nullptr, true).ok()) return;
  for (;;) {
    const uint32_t collections = stats.collections;
    // A listener's failure is its own affair.
    if (!announce_news(self).ok()) self.take_exception();
    const NativeScope native(self);
    futex_wait(&stats.collections, collections);
  }
}

void start_watching(Thread& self) {
  static constinit std::atomic_flag is_started;
  if (is_started.test_and_set()) return;
  for (size_t i = 0; i < managers.size(); ++i) managers[i].collections_seen = kManagers[i].log().count;
  if (Threads::start(self, nullptr, 0, watch_collections) == nullptr) is_started.clear();
}

void set_has_listeners(Thread& self, Object* bean, Object* /*same_bean*/, bool has_listeners) {
  managers[manager_of(bean)].has_listeners = has_listeners;
  start_watching(self);
}

template <Threshold PoolState::*Kind>
void set_sensor(Thread& /*self*/, Object* bean, Object* sensor) {
  keep((pools[pool_of(bean)].*Kind).sensor, sensor);
}

template <Threshold PoolState::*Kind>
void set_threshold(Thread& self, Object* bean, int64_t /*previous*/, int64_t bytes) {
  (pools[pool_of(bean)].*Kind).bytes = bytes;
  start_watching(self);
}

void set_verbose(Thread& /*self*/, Object* /*bean*/, bool is_verbose) { options().verbose_gc = is_verbose; }

constexpr Builtin kMemoryBuiltins[] = {
    {"getMemoryUsage0", "", builtin<memory_usage>},
    {"getMemoryPools0", "", builtin<all_pools>},
    {"getMemoryManagers0", "", builtin<all_managers>},
    {"setVerboseGC", "", builtin<set_verbose>},
};
constexpr Builtin kPoolBuiltins[] = {
    {"getUsage0", "", builtin<pool_usage>},
    {"getPeakUsage0", "", builtin<peak_usage>},
    {"resetPeakUsage0", "", builtin<reset_peak>},
    {"getCollectionUsage0", "", builtin<collection_usage>},
    {"getMemoryManagers0", "", builtin<managers_of_pool>},
    {"setPoolUsageSensor", "", builtin<set_sensor<&PoolState::of_use>>},
    {"setPoolCollectionSensor", "", builtin<set_sensor<&PoolState::after_collection>>},
    {"setUsageThreshold0", "", builtin<set_threshold<&PoolState::of_use>>},
    {"setCollectionThreshold0", "", builtin<set_threshold<&PoolState::after_collection>>},
};
constexpr Builtin kManagerBuiltins[] = {{"getMemoryPools0", "", builtin<pools_of_manager>}};
constexpr Builtin kCollectorBuiltins[] = {
    {"getCollectionCount", "", builtin<collection_count>},
    {"getCollectionTime", "", builtin<collection_time>},
};
constexpr Builtin kListenerBuiltins[] = {{"setNotificationEnabled", "", builtin<set_has_listeners>}};
// A collection has no attributes beyond the standard ones.
constexpr Builtin kInfoBuiltins[] = {
    {"getNumGcExtAttributes", "", returns<0>},
    {"fillGcAttributeInfo", "", returns<0>},
    {"getLastGcInfo0", "", builtin<last_collection>},
};
const BuiltinTable kTables[] = {
    {"sun/management/MemoryImpl", kMemoryBuiltins},
    {kPoolImpl, kPoolBuiltins},
    {kManagerImpl, kManagerBuiltins},
    {"sun/management/GarbageCollectorImpl", kCollectorBuiltins},
    {kCollectorImpl, kListenerBuiltins},
    {"com/sun/management/internal/GcInfoBuilder", kInfoBuiltins},
};

}  // namespace
}  // namespace hexart
