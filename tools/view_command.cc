// The method is compiled as for an image, in a process that never runs it. So any target will do.
#include <fmt/core.h>

#include "compiler/aot/build_image.h"
#include "compiler/target/target.h"
#include "compiler/view/trace.h"
#include "libdexfile/base/printable.h"
#include "runtime/profile/atomic_file.h"
#include "runtime/profile/profile_store.h"
#include "runtime/profile/saved_profile.h"
#include "tools/cache/cache.h"
#include "tools/cache/key_recorder.h"
#include "tools/command_line.h"
#include "tools/compile_steps.h"
#include "tools/dump/compiler_page.h"
#include "tools/dump/disassembler.h"

namespace hexart {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: hexart view [OPTIONS] CLASS.METHOD

Writes a web page that shows a method from its dex code, through each pass of the compiler, to machine code. It is
compiled as the daemon would, with the profile that runs of the same class path have left in the cache.

Examples:
  hexart view -cp app.jar com.example.Main.main
  hexart view --isa arm64 -o hash.html 'java.util.Arrays.hashCode([I)'
)";

struct ViewRequest {
  CompileOptions compilation;  // Its output is the page.
  std::string class_name;
  std::string method_text;
};

SavedProfile cached_profile(const std::string& class_path) {
  const auto read = [&]() -> Checked<SavedProfile> {
    return ProfileStore(HEXART_TRY(HEXART_TRY(Cache::open()).program(class_path)).folder()).read();
  };
  Checked<SavedProfile> profile = read();
  return profile.ok() ? std::move(profile).value() : SavedProfile();
}

Checked<> write_page(const ViewRequest& request) {
  const CompileOptions& compilation = request.compilation;
  const Disassembler disassembler = HEXART_TRY(Disassembler::open(compilation.isa));
  KeyRecorder recorder;
  HEXART_TRY(open_program(compilation, recorder));
  SavedProfile profile = HEXART_TRY(read_profiles(compilation));
  if (compilation.profiles.empty()) profile.merge(cached_profile(compilation.class_path));
  HEXART_TRY(start_compiler_runtime());

  using Scope = compiler::Filter::Scope;
  const compiler::ImageRequest image{
      .filter = {Scope::profile},
      .profile = profile,
      .compiler_options = compilation.compiler_options,
      .foreign_target = compilation.isa != kHostIsa ? compiler::find_target(compilation.isa) : nullptr};
  compiler::Trace trace;
  HEXART_TRY(compiler::trace_method(image, request.class_name, request.method_text, trace));
  const std::string page = make_compiler_page(trace, compilation.isa, disassembler);
  const std::span bytes(reinterpret_cast<const uint8_t*>(page.data()), page.size());
  HEXART_TRY(write_atomically(compilation.output, bytes, Durability::cached));
  fmt::print("{}: {} for {}, {}\n", compilation.output, printable(trace.name), compilation.isa,
             profile.empty() ? "with no profile" : "with a profile");
  return {};
}

}  // namespace

int view_command(Arguments arguments) {
  ViewRequest request;
  CompileOptions& compilation = request.compilation;
  compilation.output = "method.html";
  std::optional<std::string> class_path;
  std::vector<std::string> operands;
  CommandLine command_line("view", kIntroduction);
  command_line.add_class_path(class_path, "Also -cp: where the class is, if not in the JDK or the current folder");
  auto add = command_line.add();
  add("isa", po::value(&compilation.isa)->value_name("ISA"), "x86, x86_64, arm, arm64, mips or mips64");
  add("output,o", po::value(&compilation.output)->value_name("FILE"), "The page; method.html unless given");
  add("profile-file", po::value(&compilation.profiles)->value_name("FILE"), "A profile, in place of the cache's");
  add("compiler-option", po::value(&compilation.compiler_options)->value_name("OPTION"), "As -Xcompiler-option");
  if (const std::optional<int> status = command_line.parse(arguments, &operands)) return *status;

  const size_t dot = operands.size() == 1 ? operands[0].rfind('.', operands[0].find('(')) : std::string::npos;
  if (dot == std::string::npos) return fail(kBadUsage, "name one method, as CLASS.METHOD; see hexart view --help");
  if (compiler::find_target(compilation.isa) == nullptr) {
    return fail(kBadUsage, fmt::format("--isa {}: this build of hexart has no such target", compilation.isa));
  }
  request.class_name = operands[0].substr(0, dot);
  std::ranges::replace(request.class_name, '.', '/');
  request.method_text = operands[0].substr(dot + 1);
  compilation.class_path = class_path.value_or(".");
  return run_on_compiler_thread([&]() -> Checked<> {
    const Checked<> outcome = write_page(request);
    return outcome.ok() ? outcome : Error{printable(outcome.error().message)};
  });
}

}  // namespace hexart
