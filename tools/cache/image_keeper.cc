#include "tools/cache/image_keeper.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "runtime/jdk/module_options.h"
#include "runtime/launch/class_path.h"
#include "runtime/profile/profile_file.h"
#include "runtime/profile/profile_store.h"
#include "tools/cache/compiler_process.h"
#include "tools/cache/history.h"
#include "tools/cache/image_key.h"
#include "tools/cache/record.h"
#include "tools/cache/trim.h"
#include "tools/commands.h"
#include "tools/plain_text.h"

namespace hexart {
namespace {

constexpr const char* kUsualFilter = "speed-profile";
// Of one image, before the daemon gives it a rest.
constexpr int kMostAttempts = 10;

std::string title_of(const CacheFolder& folder) { return folder.is_boot() ? "the boot image" : folder.class_path(); }

// Whoever chose another filter with `hexart compile` keeps it.
std::string filter_for(const CacheFolder& program, const Platform& platform) {
  const Checked<KeyedImage> image = open_keyed_image(program.image(platform));
  return image.ok() && image.value().key.filter != "verify" ? image.value().key.filter : kUsualFilter;
}

bool has_outgrown_image(const SavedProfile& profile, const CacheFolder& program, const Platform& platform) {
  const Checked<SavedProfile> basis = read_profile_file(program.basis(platform));
  return !basis.ok() || profile.growth_since(basis.value()).is_worth_compiling;
}

// Runs do not record again what their image knows, so a lost profile comes back from the copy that it was built from.
Checked<SavedProfile> merge_profile(const CacheFolder& program, const Platform& platform) {
  const ProfileStore store(program.folder());
  if (!store.is_lost()) return store.merge();
  const Checked<SavedProfile> basis = read_profile_file(program.basis(platform));
  return store.merge(basis.ok() ? &basis.value() : nullptr);
}

}  // namespace

void ImageKeeper::update_boot_image(const Platform& platform) {
  if (!updated_platforms_.insert(platform.name()).second) return;
  const Checked<KeyedImage> image = open_cached_image(cache_.boot(), platform, {}, Scrutiny::full);
  if (!image.ok()) build(cache_.boot(), platform, kUsualFilter, image.error().message);
}

void ImageKeeper::update_program(const CacheFolder& program) {
  const std::optional<LastRun> last_run = read_record<LastRun>(program.last_run());
  const Platform platform(last_run && exists(last_run->jdk_home) ? last_run->jdk_home : settings_.jdk_home);
  const Checked<SavedProfile> profile = merge_profile(program, platform);
  if (!profile.ok()) return complain(profile.error().message);
  const std::string class_path = ClassPath::expand_wildcards(program.class_path());
  if (!stands_for_module(class_path) && std::ranges::all_of(resolve_entries(class_path), &std::string::empty)) {
    return say(program, "its files are gone");
  }

  update_boot_image(platform);
  const Checked<KeyedImage> image = open_cached_image(program, platform, class_path, Scrutiny::full);
  if (image.ok() && !has_outgrown_image(profile.value(), program, platform)) return say(program, "up to date");
  build(program, platform, filter_for(program, platform), image.ok() ? "the profile has grown" : image.error().message);
}

void ImageKeeper::update_all_programs() {
  for (const CacheFolder& program : cache_.programs()) {
    if (exists(program.folder()) && !exists(program.eviction_mark())) update_program(program);
  }
}

void ImageKeeper::trim() {
  if (const Checked<> trimmed = trim_cache(cache_, settings_.limit); !trimmed.ok()) complain(trimmed.error().message);
}

void ImageKeeper::build(const CacheFolder& folder, const Platform& platform, const std::string& filter,
                        std::string_view why) {
  BuildNotes notes = read_record<BuildNotes>(folder.build_notes(platform)).value_or(BuildNotes());
  if (!settings_.is_insistent && notes.is_resting(std::time(nullptr))) return say(folder, "resting after failures");
  say(folder, fmt::format("compiling, since {}", why));
  if (const Checked<> built = compile(folder, platform, filter, notes); built.ok()) {
    notes = {notes.builds + 1, std::move(notes.skipped), 0, 0, {}};
  } else {
    notes = {notes.builds, std::move(notes.skipped), notes.failures + 1, std::time(nullptr), built.error().message};
    complain(fmt::format("cannot compile {}: {}", title_of(folder), notes.failure));
  }
  write_record(folder.build_notes(platform), notes);
}

// A method is blamed only for a second death, when it was the only one being compiled: the first may have been the work
// of another thread, or of whoever killed the process.
Checked<> ImageKeeper::compile(const CacheFolder& folder, const Platform& platform, const std::string& filter,
                               BuildNotes& notes) {
  HEXART_TRY(folder.create());
  for (int attempt = 1;; ++attempt) {
    CompileJob job{cache_, folder, platform, {"--compiler-filter=" + filter}, settings_.patience};
    if (attempt > 1) job.options.emplace_back("-j1");
    for (const SkippedMethod& method : notes.skipped) job.options.push_back("--skip-method=" + method.name);
    const CompileOutcome outcome = run_compiler(job);
    if (outcome.kind == CompileOutcome::Kind::done) break;
    if (outcome.kind == CompileOutcome::Kind::refused) return Error{outcome.cause};
    if (attempt == 1) continue;
    if (outcome.suspects.size() != 1) return Error{outcome.cause};
    const std::string& culprit = outcome.suspects.front();
    if (std::ranges::count(notes.skipped, culprit, &SkippedMethod::name) != 0) return Error{outcome.cause};
    say(folder, fmt::format("skipping {}, since {}", culprit, outcome.cause));
    notes.skipped.push_back({culprit, outcome.cause});
    write_record(folder.build_notes(platform), notes);
    if (attempt == kMostAttempts) return Error{outcome.cause + " again and again"};
  }
  trim();
  if (exists(folder.image(platform))) return {};
  return Error{fmt::format("the image does not fit in the cache's limit of {}", describe_size(settings_.limit))};
}

void ImageKeeper::say(const CacheFolder& folder, std::string_view message) const {
  if (!settings_.is_verbose) return;
  std::fputs((printable(fmt::format("{}: {}", title_of(folder), message)) + '\n').c_str(), stdout);
  std::fflush(stdout);
}

void ImageKeeper::complain(std::string_view message) {
  has_failed_ = true;
  fail(kFailed, printable(message));
}

}  // namespace hexart
