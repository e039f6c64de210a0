#include "tools/vm_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "compiler/backend.h"
#include "compiler/codegen/generate_code.h"
#include "runtime/diagnosis/options.h"
#include "runtime/jni/env.h"
#include "runtime/jvmti/agents.h"
#include "runtime/stress_modes.h"
#include "runtime/tuning.h"
#include "tools/argument_files.h"
#include "tools/run_options.h"
#include "tools/suggestion.h"

namespace hexart {
namespace {

constexpr uint64_t kSmallestHeap = 2U << 20;
constexpr uint64_t kLargestStack = 1U << 30;

template <typename T>
Checked<T> parse_number(std::string_view text) {
  T number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) return Error{"expected a number"};
  return number;
}

Checked<double> parse_percentage(std::string_view text) {
  Checked<double> number = parse_number<double>(text);
  if (number.ok() && number.value() >= 0 && number.value() <= 100) return number;
  return Error{"expected a percentage"};
}

// Zero stands for the default.
void set_stack_size(Options& options, uint64_t size) { options.stack_size = size != 0 ? size : Options().stack_size; }

void add_property(Options& options, std::string_view text) {
  const size_t equals = std::min(text.find('='), text.size());
  const std::string_view value = text.substr(std::min(equals + 1, text.size()));
  if (text.substr(0, equals) == "java.class.path") {
    options.class_path = value;
  } else {
    options.properties.emplace_back(text.substr(0, equals), value);
  }
}

// The JDK takes the options that may be repeated as numbered properties.
void add_numbered_property(Options& options, const std::string& prefix, std::string_view value) {
  const auto count = std::count_if(options.properties.begin(), options.properties.end(),
                                   [&](const auto& property) { return property.first.starts_with(prefix); });
  options.properties.emplace_back(prefix + std::to_string(count), value);
}

Checked<> set_verbose(Options& options, std::string_view topics) {
  for (size_t start = 0, end = 0; start <= topics.size(); start = end + 1) {
    end = std::min(topics.find(',', start), topics.size());
    const std::string_view topic = topics.substr(start, end - start);
    bool* flag = topic == "class" ? &options.verbose_class
                 : topic == "gc"  ? &options.verbose_gc
                 : topic == "jit" ? &options.verbose_jit
                 : topic == "aot" ? &options.verbose_aot
                                  : nullptr;
    if (topic == "jni" || topic == "module") continue;
    if (flag == nullptr) return Error{"expected class, gc, jit or aot"};
    *flag = true;
  }
  return {};
}

Checked<> set_stress(Options& options, std::string_view mode) {
  if (mode == "collect" || mode == "collect-always") {
    stress_modes.collects = true;
    stress_modes.never_tires = mode != "collect";
    options.gc_stress = options.gc_stress.value_or(UINT64_MAX);
  } else if (mode == "deoptimize") {
    stress_modes.deoptimizes = true;
  } else if (mode == "osr") {
    stress_modes.enters_loops = true;
    options.compiler_options.emplace_back("wait");
  } else if (mode == "profile") {
    stress_modes.falsifies_profiles = true;
  } else {
    return Error{"expected collect, collect-always, deoptimize, osr or profile"};
  }
  return {};
}

void append_boot_class_path(Options& options, std::string_view path) {
  constexpr std::string_view kName = "jdk.boot.class.path.append";
  for (auto& [name, value] : options.properties) {
    if (name == kName) return static_cast<void>(value.append(":").append(path));
  }
  options.properties.emplace_back(kName, path);
}

Checked<bool> parse_switch(std::string_view text) {
  if (text != "true" && text != "false") return Error{"expected + or - before the flag's name"};
  return text == "true";
}

#define HEXART_ACTION(...)                                                                      \
  []([[maybe_unused]] Options& options, [[maybe_unused]] std::string_view value) -> Checked<> { \
    __VA_ARGS__;                                                                                \
    return {};                                                                                  \
  }

using Action = Checked<> (*)(Options& options, std::string_view value);

const std::pair<std::string_view, Action> kFlags[] = {
    {"ActiveProcessorCount", HEXART_ACTION(tuning().processors = std::max(HEXART_TRY(parse_number<int>(value)), 0))},
    {"DisableExplicitGC", HEXART_ACTION(tuning().ignores_system_gc = HEXART_TRY(parse_switch(value)))},
    {"ExitOnOutOfMemoryError", HEXART_ACTION(tuning().exits_on_out_of_memory = HEXART_TRY(parse_switch(value)))},
    {"HeapDumpOnOutOfMemoryError",
     HEXART_ACTION(diagnosis_options().dumps_heap_on_out_of_memory = HEXART_TRY(parse_switch(value)))},
    {"HeapDumpPath", HEXART_ACTION(diagnosis_options().heap_dump_path = value)},
    {"InitialHeapSize", HEXART_ACTION(options.initial_heap = HEXART_TRY(parse_size(value)))},
    {"MaxDirectMemorySize", HEXART_ACTION(options.properties.emplace_back(
                                "sun.nio.MaxDirectMemorySize", std::to_string(HEXART_TRY(parse_size(value)))))},
    {"MaxHeapSize", HEXART_ACTION(options.max_heap = HEXART_TRY(parse_size(value)))},
    {"MaxMetaspaceSize", HEXART_ACTION(tuning().max_metadata = HEXART_TRY(parse_size(value)))},
    {"MaxRAM", HEXART_ACTION(tuning().machine_memory = HEXART_TRY(parse_size(value)))},
    {"MaxRAMPercentage", HEXART_ACTION(tuning().heap_percentage = HEXART_TRY(parse_percentage(value)))},
    {"MimicArt", HEXART_ACTION(tuning().mimics_art = HEXART_TRY(parse_switch(value)))},
    {"ReduceSignalUsage", HEXART_ACTION(tuning().leaves_signals_alone = HEXART_TRY(parse_switch(value)))},
    {"ShowCodeDetailsInExceptionMessages",
     HEXART_ACTION(tuning().describes_null_pointers = HEXART_TRY(parse_switch(value)))},
    {"ThreadStackSize",
     HEXART_ACTION(set_stack_size(options, std::min(HEXART_TRY(parse_size(value)), kLargestStack) << 10))},
    {"UseContainerSupport", HEXART_ACTION(tuning().respects_container = HEXART_TRY(parse_switch(value)))},
};

// +NAME, -NAME or NAME=VALUE. HotSpot has hundreds more than `kFlags`, which tune parts that hexart does not have.
Checked<> apply_flag(Options& options, std::string_view text) {
  const bool is_switch = text.starts_with('+') || text.starts_with('-');
  const size_t equals = text.find('=');
  if (is_switch == (equals != std::string_view::npos)) return Error{"expected +NAME, -NAME or NAME=VALUE"};
  const std::string_view name = is_switch ? text.substr(1) : text.substr(0, equals);
  const std::string_view value = !is_switch ? text.substr(equals + 1) : text.starts_with('+') ? "true" : "false";
  tuning().given.emplace_back(name, value);
  for (const auto& [known, apply] : kFlags) {
    if (name == known) return apply(options, value);
  }
  return {};
}

Checked<> refuse_java_agent(Options& /*options*/, std::string_view /*value*/) {
  return Error{"hexart runs only native agents, and lets none change a class"};
}

// The library, then perhaps the separator and its options.
void add_agent(std::string_view text, char separator, bool is_path) {
  const size_t end = std::min(text.find(separator), text.size());
  jvmti::requested_agents().push_back(
      {std::string(text.substr(0, end)), is_path, std::string(text.substr(std::min(end + 1, text.size())))});
}

Checked<> add_compiler_option(Options& options, std::string_view word) {
  if (word == "perf-map") {
    diagnosis_options().serves_perf = true;
  } else {
    options.compiler_options.emplace_back(word);
  }
  return {};
}

Checked<> set_backend(Options& options, std::string_view name) {
  HEXART_TRY(compiler::find_backend(name));
  options.compiler_options.push_back(fmt::format("compiler-backend={}", name));
  return {};
}

Checked<> set_allocation_strategy(Options& options, std::string_view name) {
  HEXART_TRY(compiler::find_allocation_strategy(name));
  options.compiler_options.push_back(fmt::format("register-allocation-strategy={}", name));
  return {};
}

enum class Form {
  flag,      // -Xint
  joined,    // -Xmx64m
  separate,  // -cp PATH, or --class-path=PATH
};

struct OptionRule {
  std::initializer_list<std::string_view> names;
  Form form;
  Action apply;
};

const OptionRule kRules[] = {
    {{"-cp", "-classpath", "--class-path"}, Form::separate, HEXART_ACTION(options.class_path = value)},
    {{"-D"}, Form::joined, HEXART_ACTION(add_property(options, value))},
    {{"-Xmx"}, Form::joined, HEXART_ACTION(options.max_heap = HEXART_TRY(parse_size(value)))},
    {{"-Xms"}, Form::joined, HEXART_ACTION(options.initial_heap = HEXART_TRY(parse_size(value)))},
    {{"-Xss"}, Form::joined, HEXART_ACTION(set_stack_size(options, HEXART_TRY(parse_size(value))))},
    {{"-ea", "-enableassertions"}, Form::flag, HEXART_ACTION(options.assertions.push_back({"", true}))},
    {{"-da", "-disableassertions"}, Form::flag, HEXART_ACTION(options.assertions.push_back({"", false}))},
    {{"-ea:", "-enableassertions:"},
     Form::joined,
     HEXART_ACTION(options.assertions.push_back({std::string(value), true}))},
    {{"-da:", "-disableassertions:"},
     Form::joined,
     HEXART_ACTION(options.assertions.push_back({std::string(value), false}))},
    {{"-esa", "-enablesystemassertions"}, Form::flag, HEXART_ACTION(options.system_assertions = true)},
    {{"-dsa", "-disablesystemassertions"}, Form::flag, HEXART_ACTION(options.system_assertions = false)},
    {{"--add-opens"}, Form::separate, HEXART_ACTION(add_numbered_property(options, "jdk.module.addopens.", value))},
    {{"--add-exports"}, Form::separate, HEXART_ACTION(add_numbered_property(options, "jdk.module.addexports.", value))},
    {{"--add-reads"}, Form::separate, HEXART_ACTION(add_numbered_property(options, "jdk.module.addreads.", value))},
    {{"--add-modules"}, Form::separate, HEXART_ACTION(add_numbered_property(options, "jdk.module.addmods.", value))},
    {{"--patch-module"}, Form::separate, HEXART_ACTION(add_numbered_property(options, "jdk.module.patch.", value))},
    {{"--enable-native-access"},
     Form::separate,
     HEXART_ACTION(add_numbered_property(options, "jdk.module.enable.native.access.", value))},
    {{"--module-path", "-p"}, Form::separate, HEXART_ACTION(options.properties.emplace_back("jdk.module.path", value))},
    {{"--upgrade-module-path"},
     Form::separate,
     HEXART_ACTION(options.properties.emplace_back("jdk.module.upgrade.path", value))},
    {{"--limit-modules"},
     Form::separate,
     HEXART_ACTION(options.properties.emplace_back("jdk.module.limitmods", value))},
    {{"--show-module-resolution"},
     Form::flag,
     HEXART_ACTION(options.properties.emplace_back("jdk.module.showModuleResolution", "true"))},
    {{"-Xbootclasspath/a:"}, Form::joined, HEXART_ACTION(append_boot_class_path(options, value))},
    {{"-verbose"}, Form::flag, HEXART_ACTION(options.verbose_class = true)},
    {{"-verbose:"}, Form::joined, set_verbose},
    {{"-Xint"}, Form::flag, HEXART_ACTION(options.use_jit = options.use_aot = options.use_boot_code = false)},
    {{"-Xusejit:false"}, Form::flag, HEXART_ACTION(options.use_jit = false)},
    {{"-Xusejit:true"}, Form::flag, HEXART_ACTION(options.use_jit = true)},
    {{"-Xno-aot"}, Form::flag, HEXART_ACTION(options.use_aot = false)},
    {{"-Ximage:"}, Form::joined, HEXART_ACTION(options.image_file = value)},
    {{"-Xjitthreshold:"},
     Form::joined,
     HEXART_ACTION(options.jit_threshold = HEXART_TRY(parse_number<uint32_t>(value)))},
    {{"-Xcompiler-option"}, Form::separate, add_compiler_option},
    {{"--compiler-backend"}, Form::separate, set_backend},
    {{"--register-allocation-strategy"}, Form::separate, set_allocation_strategy},
    {{"-Xgc:stress"}, Form::flag, HEXART_ACTION(options.gc_stress = UINT64_MAX)},
    {{"-Xgc:stress="}, Form::joined, HEXART_ACTION(options.gc_stress = HEXART_TRY(parse_size(value)))},
    {{"-Xstress:"}, Form::joined, set_stress},
    {{"-Xstats:"}, Form::joined, HEXART_ACTION(options.stats_file = value)},
    {{"-Xprofile:"}, Form::joined, HEXART_ACTION(diagnosis_options().profile_files.emplace_back(value))},
    {{"-Xperf"}, Form::flag, HEXART_ACTION(diagnosis_options().serves_perf = true)},
    {{"--enable-preview"}, Form::flag, HEXART_ACTION(tuning().enables_preview = true)},
    {{"-Xcheck:jni"}, Form::flag, HEXART_ACTION(checks_jni = true)},
    {{"-Xrs"}, Form::flag, HEXART_ACTION(tuning().leaves_signals_alone = true)},
    {{"-XX:"}, Form::joined, apply_flag},
    {{"-agentlib:"}, Form::joined, HEXART_ACTION(add_agent(value, '=', false))},
    {{"-agentpath:"}, Form::joined, HEXART_ACTION(add_agent(value, '=', true))},
    {{"-Xrun"}, Form::joined, HEXART_ACTION(add_agent(value, ':', false))},
    {{"-javaagent:"}, Form::joined, refuse_java_agent},
    // No program's result depends on these.
    {{"-server", "-client", "-noverify", "-Xbatch", "-Xcomp", "-Xdebug", "-Xdiag", "-Xlog", "-Xmixed", "-Xnoagent",
      "-Xnoclassgc", "-Xverify"},
     Form::flag,
     HEXART_ACTION()},
    {{"-Xlog:", "-Xloggc:", "-Xmn", "-Xshare:", "-Xverify:", "--illegal-access=", "-splash:"},
     Form::joined,
     HEXART_ACTION()},
};

// The program sees the options that HotSpot's launcher would pass on, each as one word, and may start a VM with them.
void note_argument(Options& options, const OptionRule& rule, Arguments taken) {
  if (*rule.names.begin() == "-cp") return;
  if (taken.size() == 2 && rule.names.begin()->starts_with("--")) {
    options.vm_arguments.push_back(fmt::format("{}={}", *rule.names.begin(), taken[1]));
  } else {
    options.vm_arguments.insert(options.vm_arguments.end(), taken.begin(), taken.end());
  }
}

Checked<> apply_variable(Options& options, const char* name) {
  const Checked<> applied = apply_vm_options(options, HEXART_TRY(read_argument_variable(name)));
  if (!applied.ok()) return Error{fmt::format("{}: {}", name, applied.error().message)};
  return {};
}

Checked<> check_sizes(const Options& options) {
  if (options.max_heap != 0 && options.max_heap < kSmallestHeap) return Error{"-Xmx must be at least 2m"};
  if (options.max_heap != 0 && options.initial_heap > options.max_heap) return Error{"-Xms is larger than -Xmx"};
  if (options.stack_size > kLargestStack) return Error{"-Xss must be at most 1g"};
  return {};
}

}  // namespace

Checked<uint64_t> parse_size(std::string_view text) {
  const size_t unit = text.empty() ? std::string_view::npos : std::string_view("kmgt").find(std::tolower(text.back()));
  const unsigned shift = unit == std::string_view::npos ? 0 : 10 * (unit + 1);
  const Checked<uint64_t> number = parse_number<uint64_t>(text.substr(0, text.size() - (shift != 0 ? 1 : 0)));
  if (!number.ok() || number.value() > UINT64_MAX >> shift) return Error{"expected a size, such as 512k, 64m or 2g"};
  return number.value() << shift;
}

Checked<size_t> apply_vm_option(Options& options, Arguments rest) {
  const std::string_view text = rest.front();
  for (const OptionRule& rule : kRules) {
    for (const std::string_view name : rule.names) {
      if (!text.starts_with(name)) continue;
      std::string_view value = text.substr(name.size());
      size_t taken = 1;
      if (rule.form == Form::separate && name.starts_with("--") && value.starts_with('=')) {
        value.remove_prefix(1);
      } else if (rule.form != Form::joined && !value.empty()) {
        continue;
      } else if (rule.form == Form::separate ? rest.size() < 2 : rule.form == Form::joined && value.empty()) {
        return Error{fmt::format("{} needs a value", name)};
      } else if (rule.form == Form::separate) {
        value = rest[taken++];
      }
      const Checked<> applied = rule.apply(options, value);
      if (!applied.ok()) return Error{fmt::format("{}: {}", text, applied.error().message)};
      note_argument(options, rule, rest.first(taken));
      return taken;
    }
  }
  return Error{fmt::format("unknown option {}{}; see hexart run --help", text, option_suggestion(text, run_usage()))};
}

Checked<> apply_vm_options(Options& options, Arguments arguments) {
  while (!arguments.empty()) arguments = arguments.subspan(HEXART_TRY(apply_vm_option(options, arguments)));
  return {};
}

Checked<> begin_vm_options(Options& options) { return apply_variable(options, "JAVA_TOOL_OPTIONS"); }

Checked<> finish_vm_options(Options& options) {
  HEXART_TRY(apply_variable(options, "_JAVA_OPTIONS"));
  return check_sizes(options);
}

}  // namespace hexart
