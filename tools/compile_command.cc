#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <future>

#include "compiler/aot/build_image.h"
#include "compiler/target/target.h"
#include "runtime/code/image_code.h"
#include "runtime/options.h"
#include "runtime/profile/saved_profile.h"
#include "tools/cache/files.h"
#include "tools/cache/image_output.h"
#include "tools/cache/key_recorder.h"
#include "tools/compile_options.h"
#include "tools/compile_progress.h"
#include "tools/compile_steps.h"
#include "tools/cross_compile.h"

namespace hexart {
namespace {

using compiler::Filter;
using compiler::ImageReport;

void print_stats(const ImageReport& report) {
  const auto row = [](std::string_view name, auto value, std::string_view unit = {}) {
    fmt::print("{:<24}{:>10}{}\n", name, value, unit);
  };
  row("classes", anchors.classes.size);
  row("compiled methods", report.compiled_methods);
  row("application methods", anchors.code != nullptr ? anchors.code->application_methods : 0);
  row("bailouts", report.bailouts.size());
  if (report.portable_methods + report.declined_methods.size() != 0) {
    row("portable methods", report.portable_methods);
    row("declined methods", report.declined_methods.size());
    for (const std::string& method : report.declined_methods) fmt::print("  {}\n", method);
  }
  for (size_t i = 0; i < kRegionCount; ++i) row(name_of(static_cast<Region>(i)), used_ranges[i].size() / 1024, " KiB");
  for (const ImageReport::Phase& phase : report.phases) row(phase.name, phase.nanoseconds / 1'000'000, " ms");
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto milliseconds = [](timeval time) { return time.tv_sec * 1000 + time.tv_usec / 1000; };
  row("processor time", milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime), " ms");
  row("peak memory", usage.ru_maxrss, " KiB");
}

Filter choose_filter(const CompileOptions& request) {
  const bool follows_profile = request.builds_boot_image || !request.profiles.empty();
  Filter filter =
      request.filter.value_or(Filter{follows_profile ? Filter::Scope::profile : Filter::Scope::application});
  if (request.builds_boot_image && request.profiles.empty() && filter.compiles) filter.scope = Filter::Scope::boot_list;
  return filter;
}

Checked<> compile(const CompileOptions& request) {
  std::optional<ForeignPlatform> foreign;
  if (request.isa != kHostIsa) foreign.emplace(HEXART_TRY(open_foreign_platform(request)));
  KeyRecorder recorder;
  HEXART_TRY(open_program(request, recorder));
  ImageOutput output = HEXART_TRY(ImageOutput::choose(request.output, request.class_path, options().jdk_home));
  // Checking the base takes about as long as reading the profiles.
  auto opening_base =
      std::async(request.threads > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred,
                 [&] { return foreign ? std::optional<KeyedImage>() : output.open_base(request.base); });
  const SavedProfile profile = HEXART_TRY(output.complete_profile(HEXART_TRY(read_profiles(request))));
  const std::optional<KeyedImage> own_base = HEXART_TRY(opening_base.get());
  const ImageFile* base = foreign ? &foreign->boot.file : own_base ? &own_base->file : nullptr;
  recorder.observe_jdk(own_base ? own_base->key.inputs : std::vector<Input>());
  int in_flight = -1;
  if (!request.in_flight_file.empty()) {
    in_flight = open(request.in_flight_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (in_flight < 0) return system_error(request.in_flight_file);
  }

  HEXART_TRY(start_compiler_runtime());
  const Filter filter = choose_filter(request);
  CompileProgress progress(request.threads, in_flight);
  const ImageReport report = HEXART_TRY(compiler::build_image(
      {filter, profile, base, request.skipped_methods, request.compiler_options, request.threads,
       foreign ? compiler::find_target(request.isa) : nullptr, foreign ? foreign->class_library : ""},
      progress));
  for (const std::string& bailout : report.bailouts) fmt::print(stderr, "hexart: no code for {}\n", bailout);
  if (report.methods_without_room != 0) {
    fmt::print(stderr, "hexart: the image is full, so {} methods are left to the JIT\n", report.methods_without_room);
  }
  ImageKey key = HEXART_TRY(recorder.finish());
  if (foreign) foreign->adopt(key);
  key.filter = compiler::name_of(filter);
  key.classes = anchors.classes.size;
  key.compiled_methods = report.compiled_methods;
  HEXART_TRY(output.publish(std::move(key), profile, report.symbols, base));
  if (request.dumps_stats) print_stats(report);
  return {};
}

}  // namespace

int compile_command(Arguments arguments) {
  Expected<CompileOptions, int> request = parse_compile_arguments(arguments);
  if (!request.ok()) return request.error();
  return run_on_compiler_thread([&] { return compile(request.value()); });
}

}  // namespace hexart
