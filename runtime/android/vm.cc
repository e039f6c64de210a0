// The natives of dalvik.system.VMDebug.

#include "runtime/natives/builtin.h"
#include "runtime/stats.h"

namespace hexart {
namespace {

template <Stats::Counter Stats::*Counter>
int64_t read_counter(Thread& /*self*/) {
  return (stats.*Counter).load();
}

constexpr Builtin kBuiltins[] = {
    {"loadedClasses", "", builtin<read_counter<&Stats::classes>>},
    {"collections", "", builtin<read_counter<&Stats::collections>>},
    {"collectionMicroseconds", "", builtin<read_counter<&Stats::gc_microseconds>>},
};
const BuiltinTable kTable{"dalvik/system/VMDebug", kBuiltins};

}  // namespace
}  // namespace hexart
