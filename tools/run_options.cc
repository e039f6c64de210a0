#include "tools/run_options.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>

#include "compiler/codegen/generate_code.h"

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
    if (flag == nullptr) return Error{"expected class, gc, jit or aot"};
    *flag = true;
  }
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
  Checked<> (*apply)(Options& options, std::string_view value);
};

#define HEXART_ACTION(...)                                                                      \
  []([[maybe_unused]] Options& options, [[maybe_unused]] std::string_view value) -> Checked<> { \
    __VA_ARGS__;                                                                                \
    return {};                                                                                  \
  }

const OptionRule kRules[] = {
    {{"-cp", "-classpath", "--class-path"}, Form::separate, HEXART_ACTION(options.class_path = value)},
    {{"-D"}, Form::joined, HEXART_ACTION(add_property(options, value))},
    {{"-Xmx"}, Form::joined, HEXART_ACTION(options.max_heap = HEXART_TRY(parse_size(value)))},
    {{"-Xms"}, Form::joined, HEXART_ACTION(options.initial_heap = HEXART_TRY(parse_size(value)))},
    {{"-Xss"}, Form::joined, HEXART_ACTION(options.stack_size = HEXART_TRY(parse_size(value)))},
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
    {{"-Xcompiler-option"}, Form::separate, HEXART_ACTION(options.compiler_options.emplace_back(value))},
    {{"--register-allocation-strategy"}, Form::separate, set_allocation_strategy},
    {{"-Xgc:stress"}, Form::flag, HEXART_ACTION(options.gc_stress = UINT64_MAX)},
    {{"-Xgc:stress="}, Form::joined, HEXART_ACTION(options.gc_stress = HEXART_TRY(parse_size(value)))},
    {{"-Xstats:"}, Form::joined, HEXART_ACTION(options.stats_file = value)},
};

// Applies the option at the front of `rest`, and returns how many arguments it took.
Checked<size_t> apply_option(Options& options, Arguments rest) {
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
      return taken;
    }
  }
  return Error{fmt::format("unknown option {}; see hexart run --help", text)};
}

Checked<> check_sizes(const Options& options) {
  if (options.max_heap != 0 && options.max_heap < kSmallestHeap) return Error{"-Xmx must be at least 2m"};
  if (options.max_heap != 0 && options.initial_heap > options.max_heap) return Error{"-Xms is larger than -Xmx"};
  if (options.stack_size > kLargestStack) return Error{"-Xss must be at most 1g"};
  return {};
}

// A class's name may have slashes and end in anything, so with a class path a name is a class.
bool names_a_file(const std::string& name) {
  struct stat status {};
  if (stat(name.c_str(), &status) == 0 && S_ISREG(status.st_mode) && name.find_first_of("./") != std::string::npos) {
    return true;
  }
  return name.ends_with(".dex") || name.ends_with(".apk") || name.ends_with(".jar") || name.ends_with(".zip");
}

}  // namespace

Checked<uint64_t> parse_size(std::string_view text) {
  const size_t unit = text.empty() ? std::string_view::npos : std::string_view("kmgt").find(std::tolower(text.back()));
  const unsigned shift = unit == std::string_view::npos ? 0 : 10 * (unit + 1);
  const Checked<uint64_t> number = parse_number<uint64_t>(text.substr(0, text.size() - (shift != 0 ? 1 : 0)));
  if (!number.ok() || number.value() > UINT64_MAX >> shift) return Error{"expected a size, such as 512k, 64m or 2g"};
  return number.value() << shift;
}

Checked<RunRequest> parse_run_arguments(Arguments arguments) {
  RunRequest request;
  Options& options = request.options;
  while (!arguments.empty() && arguments.front().starts_with('-') && arguments.front() != "-jar") {
    if (arguments.front() == "--help" || arguments.front() == "-help" || arguments.front() == "-h") return request;
    const size_t taken = HEXART_TRY(apply_option(options, arguments));
    options.vm_arguments.insert(options.vm_arguments.end(), arguments.begin(), arguments.begin() + taken);
    arguments = arguments.subspan(taken);
  }
  HEXART_TRY(check_sizes(options));

  const bool is_jar = !arguments.empty() && arguments.front() == "-jar";
  arguments = arguments.subspan(is_jar ? 1 : 0);
  if (arguments.empty()) return Error{is_jar ? "-jar needs a file" : "nothing to run; see hexart run --help"};
  request.name = arguments.front();
  request.program_arguments.assign(arguments.begin() + 1, arguments.end());

  if (is_jar || (options.class_path.empty() && names_a_file(request.name))) {
    request.target = is_jar ? RunRequest::Target::jar : RunRequest::Target::file;
    options.class_path = request.name;
  } else {
    request.target = RunRequest::Target::main_class;
    const char* inherited = std::getenv("CLASSPATH");
    if (options.class_path.empty()) options.class_path = inherited != nullptr ? inherited : "";
  }
  return request;
}

std::string_view run_usage() {
  return R"(Usage: hexart run [OPTIONS] -cp PATH MAIN [ARGUMENTS...]
       hexart run [OPTIONS] -jar FILE [ARGUMENTS...]
       hexart run [OPTIONS] FILE [ARGUMENTS...]

PATH lists dex files, APKs, zips, jars and folders, with ':' between them. A bare FILE runs its
manifest's main class, else its only class with a main method.

  -DNAME=VALUE              Set a system property
  -XmxSIZE -XmsSIZE         The heap's limit and its first size, such as 256m
  -XssSIZE                  Each thread's stack
  -ea[:NAME] -da[:NAME]     Turn assertions on or off; -esa and -dsa for the JDK's
  --add-opens --add-exports --add-reads --add-modules
                            As in java
  -verbose:class|gc|jit|aot Say what the VM does
  -Xint                     Run no compiled code
  -Xusejit:false            Compile nothing while running
  -Xno-aot                  Use no precompiled code for the application
  -Ximage:FILE              Start from an image that hexart compile wrote
  -Xjitthreshold:N          Compile a method after N calls; 0 compiles it before its first
  -Xcompiler-option OPTION  Pass a switch to the compiler
  --register-allocation-strategy=linear-scan|graph-color
                            The JIT's register allocator
  -Xgc:stress[=SIZE]        Collect and verify the heap after every 256k allocated, or less
  -Xstats:FILE              Write counters as JSON at exit

HEXART_JDK names the OpenJDK 17 class library, if it is not the system's. HEXART_CACHE names the
cache of profiles and images, and HEXART_DAEMON=off keeps a run from starting the daemon that fills it.
)";
}

}  // namespace hexart
