#include "tools/compile_options.h"

#include <fmt/format.h>

#include "compiler/codegen/generate_code.h"
#include "compiler/target/target.h"
#include "runtime/threads/futex.h"
#include "tools/command_line.h"

namespace hexart {
namespace {

constexpr int kMaxThreads = 256;

constexpr std::string_view kIntroduction = R"(Usage: hexart compile --dex-file PATH [OPTIONS]
       hexart compile --boot [OPTIONS]

Compiles a program into an image. `hexart run -Ximage:FILE` starts from one. Without --oat-file it goes to the cache,
where `hexart run` finds it; it then builds on the cache's boot image, and on the profile that runs have left there.

Filters, all of which take the classes that the profile lists:
  verify         No code. The program's classes are loaded, verified and linked.
  speed-profile  Code for the methods in the profile, the JDK's too. The default with --profile-file.
  speed          Also for all of the program's other methods, but static initializers. The default without.
  everything     For those too.
  dex2oat's other names are accepted; space and space-profile inline less.

Another ISA needs --oat-file, and --boot-image from a machine of that ISA; see docs/architectures.md.

Examples:
  hexart compile --dex-file app.apk
  hexart compile --dex-file app.jar --compiler-filter everything --oat-file app.image --dump-stats
)";

// What needs checking before it goes into `CompileOptions`.
struct RawOptions {
  std::vector<std::string> dex_files;
  std::string filter;
  std::string backend;
  std::string strategy;
  std::string dump_file;
  int threads = static_cast<int>(processor_count());
};

void add_options(CommandLine& line, CompileOptions& options, RawOptions& raw) {
  const auto text = [](auto& target, const char* name) { return po::value(&target)->value_name(name); };
  auto add = line.add();
  add("dex-file", text(raw.dex_files, "PATH"), "A dex file, APK, jar or folder, or a class path; may be repeated");
  add("oat-file", text(options.output, "FILE"), "Where the image goes, if not to the cache");
  add("compiler-filter", text(raw.filter, "NAME"), "What to compile");
  add("compiler-backend", text(raw.backend, "NAME"), "optimizing, the default; quick; or portable, which is LLVM");
  add("register-allocation-strategy", text(raw.strategy, "NAME"),
      "linear-scan (the default), graph-color or single-pass");
  add("profile-file", text(options.profiles, "FILE"), "A profile in any format of `hexart profile`; may be repeated");
  add("instruction-set", text(options.isa, "ISA"), "x86, x86_64, arm, arm64, mips or mips64");
  add("boot-image", text(options.base, "FILE"), "The image to build on");
  add("target-jdk", text(options.target_jdk, "DIR"), "For another ISA: a copy of the boot image's JDK");
  add("boot", po::bool_switch(&options.builds_boot_image), "Build a boot image, which has only the JDK");
  add("jobs,j", text(raw.threads, "N"), "Threads; one for each processor unless given");
  add("skip-method", text(options.skipped_methods, "NAME"), "Give p.C.m(I)V no code; may be repeated");
  add("in-flight-file", text(options.in_flight_file, "FILE"), "Keep the names of the methods being compiled there");
  add("dump-stats", po::bool_switch(&options.dumps_stats), "Print counts, sizes and times");
  add("dump-cfg", text(raw.dump_file, "FILE"),
      "Write each method's graph after each pass, for c1visualizer; implies -j1");
  add("compiler-option", text(options.compiler_options, "OPTION"), "As -Xcompiler-option, such as filter=TEXT");
}

// For an option that the compiler takes under the same name.
template <typename Find>
Checked<> pass_on(std::string_view name, const std::string& value, Find find, CompileOptions& options) {
  if (value.empty()) return {};
  if (const auto found = find(value); !found.ok())
    return Error{fmt::format("--{} {}: {}", name, value, found.error().message)};
  options.compiler_options.push_back(fmt::format("{}={}", name, value));
  return {};
}

Checked<> complete(CompileOptions& options, const RawOptions& raw) {
  options.class_path = fmt::format("{}", fmt::join(raw.dex_files, ":"));
  if (options.builds_boot_image != options.class_path.empty()) {
    return Error{"give either --dex-file or --boot; see hexart compile --help"};
  }
  if (options.isa != kHostIsa) {
    if (compiler::find_target(options.isa) == nullptr || options.isa.find('-') != std::string::npos) {
      return Error{fmt::format("--instruction-set {}: this build of hexart has no such target", options.isa)};
    }
    if (options.builds_boot_image || options.base.empty() || options.output.empty()) {
      return Error{fmt::format("--instruction-set {0} needs --oat-file, and --boot-image built on {0}", options.isa)};
    }
  }
  if (!raw.filter.empty() && !(options.filter = compiler::find_filter(raw.filter))) {
    return Error{fmt::format("--compiler-filter {}: expected verify, speed-profile, speed or everything", raw.filter)};
  }
  HEXART_TRY(pass_on("compiler-backend", raw.backend, compiler::find_backend, options));
  HEXART_TRY(pass_on("register-allocation-strategy", raw.strategy, compiler::find_allocation_strategy, options));
  if (raw.threads < 1) return Error{"-j must be at least 1"};
  options.threads = std::min(raw.threads, kMaxThreads);
  if (!raw.dump_file.empty()) {
    options.threads = 1;
    options.compiler_options.insert(options.compiler_options.begin(), "dump-cfg=" + raw.dump_file);
  }
  return {};
}

}  // namespace

Expected<CompileOptions, int> parse_compile_arguments(Arguments arguments) {
  CompileOptions options;
  RawOptions raw;
  std::vector<std::string> operands;
  CommandLine line("compile", kIntroduction);
  add_options(line, options, raw);
  if (const std::optional<int> status = line.parse(arguments, &operands)) return *status;
  raw.dex_files.insert(raw.dex_files.end(), operands.begin(), operands.end());
  if (const Checked<> completed = complete(options, raw); !completed.ok())
    return fail(kBadUsage, completed.error().message);
  return options;
}

}  // namespace hexart
