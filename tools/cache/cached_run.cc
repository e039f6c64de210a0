#include "tools/cache/cached_run.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

#include "runtime/activity.h"
#include "runtime/jdk/module_options.h"
#include "runtime/jdk/preinitialized.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/launch/class_path.h"
#include "runtime/options.h"
#include "runtime/profile/recording.h"
#include "runtime/stats.h"
#include "runtime/stress_modes.h"
#include "tools/cache/queue.h"
#include "tools/cache/record.h"
#include "tools/plain_text.h"

namespace hexart {
namespace {

using Image = LastRun::Image;

// Start-up ends with the first save. Each wait is as long as the run so far, up to the longest.
constexpr int64_t kFirstSave = 5'000 * kNanosecondsPerMillisecond;
constexpr int64_t kLongestWait = 60'000 * kNanosecondsPerMillisecond;

void log(std::string_view what, std::string_view detail) {
  if (options().verbose_aot) std::fputs(fmt::format("[aot] {}{}\n", what, printable(detail)).c_str(), stderr);
}

Checked<> check_options_allow_images() {
  if (jvmti::is_on) return Error{"an agent must see each class load and each method run"};
  if (options().system_assertions) return Error{"-esa needs the JDK's classes initialized afresh"};
  for (const auto& [name, value] : options().properties) {
    if (is_frozen_property(name) && !is_late_module_option(name)) {
      return Error{fmt::format("the run sets {}, whose default is built into every image", name)};
    }
  }
  return {};
}

bool may_start_daemon() {
  const char* setting = std::getenv("HEXART_DAEMON");
  return setting == nullptr || std::string_view(setting) != "off";
}

bool is_resting(const CacheFolder& folder, const Platform& platform) {
  return read_record<BuildNotes>(folder.build_notes(platform)).value_or(BuildNotes()).is_resting(std::time(nullptr));
}

}  // namespace

CachedRun::CachedRun() : platform_(options().jdk_home), next_save_(start_ + kFirstSave) {}

Checked<> CachedRun::choose_image(std::string_view typed_class_path) {
  if (!options().image_file.empty()) return open_named_image();
  // What a debugger makes a program do says nothing about its other runs, so such a run stays away from the cache.
  if (jvmti::is_on) return {};
  const Checked<> opened = open_program_image(typed_class_path);
  if (opened.ok()) return {};
  reason_ = opened.error().message;
  log("no image of the program: ", reason_);
  if (cache_ && !is_bypassed_) open_boot_image();
  return {};
}

Checked<> CachedRun::open_named_image() {
  const std::string& path = options().image_file;
  if (const Checked<> allowed = check_options_allow_images(); !allowed.ok()) {
    return Error{path + ": " + allowed.error().message};
  }
  take(HEXART_TRY(open_current_image(path, platform_.jdk_home(), options().class_path, Scrutiny::quick)), path);
  return {};
}

Checked<> CachedRun::open_program_image(std::string_view typed_class_path) {
  cache_ = HEXART_TRY(Cache::open());
  const Checked<> allowed = check_options_allow_images();
  is_bypassed_ = !allowed.ok();
  program_ = HEXART_TRY(cache_->program(typed_class_path));
  HEXART_TRY(allowed);
  if (!options().use_aot) return Error{options().use_boot_code ? "the run has -Xno-aot" : "the run has -Xint"};
  lacks_program_image_ = true;
  take(HEXART_TRY(open_cached_image(*program_, platform_, options().class_path, Scrutiny::quick)),
       program_->image(platform_));
  lacks_program_image_ = false;
  return {};
}

void CachedRun::open_boot_image() {
  const CacheFolder boot = cache_->boot();
  Checked<KeyedImage> image = open_cached_image(boot, platform_, {}, Scrutiny::quick);
  lacks_boot_image_ = !image.ok();
  if (image.ok()) {
    take(std::move(image).value(), boot.image(platform_));
  } else {
    log("no boot image: ", image.error().message);
  }
}

void CachedRun::take(KeyedImage image, const std::string& path) {
  file_.emplace(std::move(image.file));
  path_ = path;
  image_ = image.key.is_boot() ? Image::boot : Image::application;
  if (image_ == Image::application) facts_ = std::move(image.key.facts);
}

Checked<> CachedRun::load_image() {
  if (!file_) return {};
  Checked<> loaded = file_->load();
  file_.reset();
  if (loaded.ok()) {
    log(image_ == Image::boot ? "using the boot image " : "using the program's image ", path_);
    return {};
  }
  if (!options().image_file.empty()) return loaded;
  image_ = Image::none;
  reason_ = loaded.error().message;
  log("no image: ", reason_);
  return {};
}

Checked<bool> CachedRun::save() const {
  if (stress_modes.falsifies_profiles) return false;
  HEXART_TRY(program_->create());
  return save_profile(program_->folder());
}

void CachedRun::save_profile_if_due() {
  const Instant now = monotonic_now();
  if (now < next_save_ || !has_started_ || !program_) return;
  next_save_ = now + std::min(now - start_, kLongestWait);
  // A long run should keep the jars that it began with, as in Java, when an upgrade puts others in their place.
  static_cast<void>(application_class_path());
  end_startup_phase();
  static_cast<void>(save());
}

// The daemon has judged as much news from the last run. Left to pile up, it is merged when the store is full.
bool CachedRun::offers_news(uint64_t news) const {
  if (news == 0) return false;
  const std::optional<LastRun> last = read_record<LastRun>(program_->last_run());
  return !last || last->news != news || last->platform != platform_.name() || has_unsaved_profile();
}

void CachedRun::request_work(const CacheFolder& folder, bool is_new_work) const {
  const WorkQueue queue(*cache_);
  if (is_new_work) unlink(folder.eviction_mark().c_str());
  if (!(is_new_work ? queue.add(folder) : queue.has(folder)) || !may_start_daemon()) return;
  log("leaving work for the daemon", "");
  queue.start_daemon(platform_.jdk_home());
}

void CachedRun::finish() {
  const ActivityScope activity(Activity::profile_saving);
  if (!has_started_ || !cache_) return;
  const bool wants_boot_image = lacks_boot_image_ && !is_resting(cache_->boot(), platform_);
  if (!program_) {
    if (wants_boot_image) request_work(cache_->boot(), true);
    return;
  }

  const uint64_t news = count_profile_news();
  if (const Checked<bool> saved = save(); !saved.ok()) log("the profile is not saved: ", saved.error().message);
  const bool has_work = lacks_program_image_ || offers_news(news);
  write_record(program_->last_run(),
               LastRun{std::time(nullptr), static_cast<uint64_t>(monotonic_now() - start_) / 1000, platform_.jdk_home(),
                       platform_.name(), image_, reason_, stats.aot_methods, stats.jit_methods, news,
                       stats.aot_code_time, stats.jit_code_time, stats.interpreted_time, stats.runtime_time});
  // A program that cannot use an image gets none built.
  if (is_bypassed_ || !(has_work || wants_boot_image || news != 0)) return;
  request_work(*program_, wants_boot_image || (has_work && !is_resting(*program_, platform_)));
}

}  // namespace hexart
