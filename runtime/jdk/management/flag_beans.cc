// The flags that HotSpotDiagnosticMXBean reads. Libraries ask for some to learn how objects are laid out.

#include <algorithm>
#include <map>

#include "runtime/diagnosis/options.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/strings.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

constexpr const char* kFlag = "com/sun/management/internal/Flag";
constexpr const char* kOrigin = "com/sun/management/VMOption$Origin";
constinit KnownMethod kNewFlag{kFlag, "<init>",
                               "(Ljava/lang/String;Ljava/lang/Object;ZZLcom/sun/management/VMOption$Origin;)V"};
constinit KnownClass kOriginClass{kOrigin};
constinit KnownStatic<Object*> kDefault{kOrigin, "DEFAULT"}, kGiven{kOrigin, "VM_CREATION"};

struct Flag {
  std::string value;
  bool was_given = false;
};

std::map<std::string, Flag> all_flags() {
  const auto text_of = [](bool value) { return value ? "true" : "false"; };
  std::map<std::string, Flag> flags;
  for (const auto& [name, value] : tuning().given) flags[name] = {value, true};
  flags.try_emplace("MaxDirectMemorySize", Flag{"0"});
  // These say what is so, whatever was asked for.
  flags["MaxHeapSize"].value = std::to_string(heap_usage().maximum);
  flags["InitialHeapSize"].value = std::to_string(options().initial_heap);
  flags["ThreadStackSize"].value = std::to_string(options().stack_size >> 10);
  flags["MaxMetaspaceSize"].value = std::to_string(tuning().max_metadata);
  flags["ObjectAlignmentInBytes"].value = std::to_string(kObjectAlignment);
  flags["UseCompressedOops"].value = flags["UseCompressedClassPointers"].value = flags["CompactStrings"].value = "true";
  flags["UseContainerSupport"].value = text_of(tuning().respects_container);
  flags["DisableExplicitGC"].value = text_of(tuning().ignores_system_gc);
  flags["ExitOnOutOfMemoryError"].value = text_of(tuning().exits_on_out_of_memory);
  flags["HeapDumpOnOutOfMemoryError"].value = text_of(diagnosis_options().dumps_heap_on_out_of_memory);
  flags["HeapDumpPath"].value = diagnosis_options().heap_dump_path;
  for (const auto& [name, value] : options().properties) {
    if (name == "sun.nio.MaxDirectMemorySize") flags["MaxDirectMemorySize"].value = value;
  }
  return flags;
}

int32_t count_flags(Thread& /*self*/) { return static_cast<int32_t>(all_flags().size()); }

// With no names, all of them. None can be changed.
Result<int32_t> read_flags(Thread& self, Array* names, Local<Array> results, int32_t /*room*/) {
  std::vector<std::string> wanted;
  for (int32_t i = 0; names != nullptr && i < names->length; ++i) wanted.push_back(to_mutf8(names->element(i)));
  HEXART_TRY(kOriginClass.get(self));
  int32_t count = 0;
  for (const auto& [name, flag] : all_flags()) {
    if (count == results->length || (!wanted.empty() && std::ranges::find(wanted, name) == wanted.end())) continue;
    const Handle<> name_text{self, HEXART_TRY(new_string(self, name))};
    Object* value = HEXART_TRY(new_string(self, flag.value));
    Object* result = HEXART_TRY(
        kNewFlag.construct(self, name_text.get(), value, false, true, (flag.was_given ? kGiven : kDefault).get()));
    results->set_element(count++, result);
  }
  return count;
}

constexpr Builtin kBuiltins[] = {
    {"initialize", "", returns<0>},
    {"getInternalFlagCount", "", builtin<count_flags>},
    {"getFlags", "([Ljava/lang/String;[Lcom/sun/management/internal/Flag;I)I", builtin<read_flags>},
};
const BuiltinTable kTable{kFlag, kBuiltins};

}  // namespace
}  // namespace hexart
