#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "runtime/jdk/boot.h"
#include "tools/cache/survey.h"
#include "tools/command_line.h"
#include "tools/plain_text.h"
#include "tools/terminal.h"

namespace hexart {
namespace {

namespace json = boost::json;

constexpr std::string_view kIntroduction = R"(Usage: hexart status [-cp PATH] [--json]

Says for each program what is compiled, how its last run went, and why an image was not used.

Examples:
  hexart status
  hexart status -cp app.jar --json
)";

void print_row(std::string_view label, std::string_view text, std::optional<Tone> tone = {}) {
  fmt::print("{:<14}{}\n", label, tone ? in_tone(*tone, printable(text)) : printable(text));
}

void print_image(std::string_view label, const ImageSurvey& image) {
  if (image.key.ok()) {
    const ImageKey& key = image.key.value();
    print_row(label,
              fmt::format("ready: {} classes, {} methods compiled ({}), {}", key.classes, key.compiled_methods,
                          key.filter, describe_size(image.bytes)),
              Tone::good);
  } else {
    print_row(label, "none in use: " + image.key.error().message, Tone::doubtful);
  }
  if (image.is_requested) print_row("", "waiting for the daemon");
  if (image.notes.failures > 0) {
    print_row("", fmt::format("compiling failed {}: {}", describe_age(image.notes.failed_at), image.notes.failure),
              Tone::bad);
  }
  for (const SkippedMethod& method : image.notes.skipped) {
    print_row("", fmt::format("{} is left out, since {}", method.name, method.cause));
  }
}

std::string describe_shares(const LastRun& run) {
  const uint64_t total = run.aot_code_time + run.jit_code_time + run.interpreted_time + run.runtime_time;
  if (total == 0) return "too short to tell how its time divided among AOT code, JIT code and the interpreter";
  const auto percent = [total](uint64_t time) { return (100 * time + total / 2) / total; };
  return fmt::format("{}% in AOT code, {}% in JIT code, {}% interpreted, {}% in the VM", percent(run.aot_code_time),
                     percent(run.jit_code_time), percent(run.interpreted_time), percent(run.runtime_time));
}

void print_run(const LastRun& run) {
  const std::string source = run.image == LastRun::Image::application ? "from its own image"
                             : run.image == LastRun::Image::boot      ? "from the boot image: " + run.reason
                                                                      : "with no image: " + run.reason;
  print_row("  Last run",
            fmt::format("{}, for {} ms, {}", describe_age(run.ended_at), run.microseconds / 1000, source));
  print_row("", describe_shares(run));
  print_row("", fmt::format("{} of its methods had AOT code; the JIT compiled {}", run.aot_methods, run.jit_methods));
}

void print_survey(const CacheSurvey& cache) {
  print_row("Cache", fmt::format("{}: {} of {}{}", cache.root, describe_size(cache.bytes), describe_size(cache.limit),
                                 cache.is_writable ? "" : "; it is read-only, so nothing new is kept"));
  print_row("Daemon", cache.has_daemon ? "running" : "not running");
  print_image("Boot image", cache.boot_image);
  if (cache.programs.empty()) fmt::print("\nNo program has run yet.\n");
  for (const ProgramSurvey& program : cache.programs) {
    fmt::print("\n{}\n", in_tone(Tone::heading, printable(program.class_path)));
    print_row("  Profile", fmt::format("{} classes, {} methods", program.profile_classes, program.profile_methods));
    print_image("  Image", program.image);
    program.last_run ? print_run(*program.last_run) : print_row("  Last run", "none is on record");
  }
}

json::value to_json(const ImageSurvey& image) {
  json::object object{{"is_ready", image.key.ok()}, {"path", printable(image.path)}};
  if (image.key.ok()) {
    object["filter"] = image.key.value().filter;
    object["classes"] = image.key.value().classes;
    object["compiled_methods"] = image.key.value().compiled_methods;
    object["bytes"] = image.bytes;
  } else {
    object["reason"] = printable(image.key.error().message);
  }
  object["is_requested"] = image.is_requested;
  object["builds"] = image.notes.builds;
  if (image.notes.failures > 0) object["failure"] = printable(image.notes.failure);
  json::array& skipped = object["skipped_methods"].emplace_array();
  for (const SkippedMethod& method : image.notes.skipped) {
    skipped.push_back(json::object{{"name", printable(method.name)}, {"cause", method.cause}});
  }
  return object;
}

json::value to_json(const LastRun& run) {
  const auto milliseconds = [](uint64_t microseconds) { return static_cast<double>(microseconds) / 1000; };
  const char* image = run.image == LastRun::Image::application ? "application"
                      : run.image == LastRun::Image::boot      ? "boot"
                                                               : "none";
  return json::object{{"ended_at", run.ended_at},
                      {"wall_ms", milliseconds(run.microseconds)},
                      {"image", image},
                      {"reason", printable(run.reason)},
                      {"aot_methods", run.aot_methods},
                      {"jit_methods", run.jit_methods},
                      {"aot_code_ms", milliseconds(run.aot_code_time)},
                      {"jit_code_ms", milliseconds(run.jit_code_time)},
                      {"interpreted_ms", milliseconds(run.interpreted_time)},
                      {"runtime_ms", milliseconds(run.runtime_time)}};
}

json::value to_json(const CacheSurvey& cache) {
  json::array programs;
  for (const ProgramSurvey& program : cache.programs) {
    programs.push_back(json::object{{"class_path", printable(program.class_path)},
                                    {"folder", printable(program.folder)},
                                    {"profile_classes", program.profile_classes},
                                    {"profile_methods", program.profile_methods},
                                    {"image", to_json(program.image)},
                                    {"last_run", program.last_run ? to_json(*program.last_run) : json::value()}});
  }
  return json::object{{"is_used", true},
                      {"cache", printable(cache.root)},
                      {"is_writable", cache.is_writable},
                      {"bytes", cache.bytes},
                      {"limit", cache.limit},
                      {"has_daemon", cache.has_daemon},
                      {"boot_image", to_json(cache.boot_image)},
                      {"programs", std::move(programs)}};
}

}  // namespace

int status_command(Arguments arguments) {
  std::optional<std::string> class_path;
  bool wants_json = false;
  CommandLine line("status", kIntroduction);
  line.add_class_path(class_path, "Only the program with this class path, or in this file; also -cp");
  line.add()("json", po::bool_switch(&wants_json), "For a program to read");
  if (const std::optional<int> status = line.parse(arguments)) return *status;

  const Checked<std::string> jdk_home = find_jdk();
  if (!jdk_home.ok()) return fail(kFailed, jdk_home.error().message);
  const Checked<CacheSurvey> survey = survey_cache(Platform(jdk_home.value()), class_path);
  if (wants_json) {
    fmt::print("{}\n", json::serialize(survey.ok() ? to_json(survey.value())
                                                   : json::object{{"is_used", false},
                                                                  {"reason", printable(survey.error().message)}}));
  } else if (survey.ok()) {
    print_survey(survey.value());
  } else {
    print_row("Cache", "not used: " + survey.error().message);
  }
  return 0;
}

}  // namespace hexart
