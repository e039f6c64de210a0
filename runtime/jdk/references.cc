// The natives of java.lang.ref, and those of Runtime that concern the heap.
#include "runtime/jdk/references.h"

#include <jni.h>

#include <algorithm>

#include "runtime/classes/unloading.h"
#include "runtime/execution/engines.h"
#include "runtime/heap/inspection.h"
#include "runtime/heap/references.h"
#include "runtime/heap/spaces.h"
#include "runtime/jdk/known.h"
#include "runtime/natives/builtin.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

constexpr const char* kReference = "java/lang/ref/Reference";
constexpr const char* kSoftReference = "java/lang/ref/SoftReference";

constinit KnownClass kSoftReferenceClass{kSoftReference};
constinit KnownField<Object*> kReferent{kReference, "referent"};
constinit KnownField<Object*> kNext{kReference, "next"};
constinit KnownField<Object*> kDiscovered{kReference, "discovered"};
constinit KnownField<int64_t> kTimestamp{kSoftReference, "timestamp"};
constinit KnownStatic<int64_t> kClock{kSoftReference, "clock"};
constinit KnownMethod kRegisterFinalizer{"java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V"};

Object* take_pending_list(Thread& /*self*/) { return std::exchange(pending_references(), nullptr); }
bool has_pending_list(Thread& /*self*/) { return pending_references() != nullptr; }
bool refers_to(Thread& /*self*/, Object* reference, Object* object) { return kReferent.get(reference) == object; }
void clear(Thread& /*self*/, Object* reference) { kReferent.set(reference, nullptr); }

constexpr Builtin kReferenceBuiltins[] = {
    {"getAndClearReferencePendingList", {}, builtin<take_pending_list>},
    {"hasReferencePendingList", {}, builtin<has_pending_list>},
    {"waitForReferencePendingList", {}, builtin<wait_for_pending_references>},
    {"refersTo0", {}, builtin<refers_to>},
    {"clear0", {}, builtin<clear>},
};
const BuiltinTable kReferenceTable{kReference, kReferenceBuiltins};

constexpr Builtin kPhantomBuiltins[] = {{"refersTo0", {}, builtin<refers_to>}};
const BuiltinTable kPhantomTable{"java/lang/ref/PhantomReference", kPhantomBuiltins};

int64_t free_memory(Thread& /*self*/) {
  const HeapUsage usage = heap_usage();
  return static_cast<int64_t>(usage.committed - usage.used);
}
int64_t total_memory(Thread& /*self*/) { return static_cast<int64_t>(heap_usage().committed); }
int64_t max_memory(Thread& /*self*/) { return static_cast<int64_t>(heap_usage().maximum); }

void request_collection(Thread& self) {
  if (tuning().ignores_system_gc) return;
  if (engines.jit == nullptr || !has_unloadable_classes()) return collect_garbage(self);
  // A program that has dropped a loader expects it gone, whatever the JIT is working on.
  engines.jit->between_compilations(self, [&] { collect_garbage(self); });
}

constexpr Builtin kRuntimeBuiltins[] = {
    {"freeMemory", {}, builtin<free_memory>},
    {"totalMemory", {}, builtin<total_memory>},
    {"maxMemory", {}, builtin<max_memory>},
    {"gc", {}, builtin<request_collection>},
};
const BuiltinTable kRuntimeTable{"java/lang/Runtime", kRuntimeBuiltins};

}  // namespace

// The milliseconds since the last full collection. RMI asks for one when that is an hour ago.
extern "C" JNIEXPORT jlong JVM_MaxObjectInspectionAge() {
  static const Instant first_asked = monotonic_now();
  const ManagedScope managed(*Thread::current());
  return (monotonic_now() - std::max(first_asked, collection_log(true).end)) / kNanosecondsPerMillisecond;
}

Result<> describe_references(Thread& self) {
  HEXART_TRY(kSoftReferenceClass.load(self));
  reference_layout = {kReferent.offset(), kNext.offset(), kDiscovered.offset(), kTimestamp.offset(), kClock.offset()};
  return {};
}

Result<Object*> register_finalizer(Thread& self, Object* object) {
  const Handle<> kept{self, object};
  HEXART_TRY(kRegisterFinalizer.call(self, object));
  // It may be old by now, and the stores that initialize it have no barrier.
  mark_cards({low_address(kept.get()), low_address(kept.get()) + kept->klass->instance_size});
  return kept.get();
}

}  // namespace hexart
