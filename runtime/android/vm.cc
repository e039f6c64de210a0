// The natives of dalvik.system.VMDebug and VMStack.

#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/inspection.h"
#include "runtime/jdk/management/snapshot.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/natives/builtin.h"
#include "runtime/stats.h"

namespace hexart {
namespace {

template <Stats::Counter Stats::*Counter>
int64_t read_counter(Thread& /*self*/) {
  return (stats.*Counter).load();
}

int64_t count_instances(Thread& self, Class* klass, bool counts_subtypes) {
  int64_t count = 0;
  if (klass == nullptr) return count;
  for_each_object(self, [&](const Object* object) {
    if (counts_subtypes ? object->klass->is_subtype_of(klass) : object->klass == klass) ++count;
  });
  return count;
}

// An Object[] of the stack trace, what the thread is waiting for, and each lock that it holds. `depths` gets the number
// of each lock's frame. Null if the thread is not alive.
Result<Array*> inspect_thread(Thread& self, int64_t id, Local<Array> depths) {
  const Snapshot snapshot(self, Snapshot::Detail::monitors, {&id, 1});
  const ThreadSnapshot* thread = snapshot.find(id);
  if (thread == nullptr) return nullptr;
  const auto count = static_cast<int32_t>(thread->monitors.size());
  const Handle<Array> facts{self, HEXART_TRY(kObjectClass.allocate_array(self, 2 + count))};
  Array* trace = HEXART_TRY(new_stack_trace(self, thread->frames));
  facts->set_element(0, trace);
  if (thread->blocker != nullptr) facts->set_element(1, *thread->blocker);
  Array* numbers = HEXART_TRY(allocate_array(self, primitive_array_class(BasicType::int32), count));
  depths->set_element(0, numbers);
  for (int32_t i = 0; i < count; ++i) {
    facts->set_element(2 + i, *thread->monitors[i].object);
    numbers->data<int32_t>()[i] = thread->monitors[i].depth;
  }
  return facts.get();
}

constexpr Builtin kDebugBuiltins[] = {
    {"loadedClasses", "", builtin<read_counter<&Stats::classes>>},
    {"collections", "", builtin<read_counter<&Stats::collections>>},
    {"collectionMicroseconds", "", builtin<read_counter<&Stats::gc_microseconds>>},
    {"countInstancesOfClass", "", builtin<count_instances>},
};
constexpr Builtin kStackBuiltins[] = {{"inspect", "", builtin<inspect_thread>}};
const BuiltinTable kDebugTable{"dalvik/system/VMDebug", kDebugBuiltins};
const BuiltinTable kStackTable{"dalvik/system/VMStack", kStackBuiltins};

}  // namespace
}  // namespace hexart
