#include "tools/cache/survey.h"

#include <unistd.h>

#include <algorithm>

#include "runtime/launch/class_path.h"
#include "runtime/profile/profile_store.h"
#include "runtime/profile/saved_profile.h"
#include "tools/cache/queue.h"
#include "tools/cache/record.h"
#include "tools/cache/trim.h"

namespace hexart {
namespace {

ImageSurvey survey_image(const Cache& cache, const CacheFolder& folder, const Platform& platform) {
  const Checked<KeyedImage> image =
      open_cached_image(folder, platform, ClassPath::expand_wildcards(folder.class_path()), Scrutiny::quick);
  struct stat status {};
  if (image.ok()) fstat(image.value().file.descriptor(), &status);
  return {folder.image(platform), image.ok() ? Checked<ImageKey>(image.value().key) : image.error(),
          static_cast<uint64_t>(status.st_size), WorkQueue(cache).has(folder),
          read_record<BuildNotes>(folder.build_notes(platform)).value_or(BuildNotes())};
}

ProgramSurvey survey_program(const Cache& cache, const CacheFolder& program, const Platform& platform) {
  const Checked<SavedProfile> profile = ProfileStore(program.folder()).read();
  return {program.class_path(),
          program.folder(),
          profile.ok() ? profile.value().classes().size() : 0,
          profile.ok() ? profile.value().methods().size() : 0,
          survey_image(cache, program, platform),
          read_record<LastRun>(program.last_run())};
}

// One that is missing will be made in the nearest folder that is not.
bool is_writable(std::string folder) {
  while (!exists(folder + '/') && !folder.empty()) folder.resize(folder.rfind('/'));
  return access((folder + '/').c_str(), W_OK) == 0;
}

}  // namespace

Checked<CacheSurvey> survey_cache(const Platform& platform, const std::optional<std::string>& class_path) {
  const Cache cache = HEXART_TRY(Cache::open());
  const uint64_t limit = HEXART_TRY(cache_limit());
  std::vector<ProgramSurvey> programs;
  if (class_path) {
    programs.push_back(survey_program(cache, HEXART_TRY(cache.program(*class_path)), platform));
  } else {
    for (const CacheFolder& program : cache.programs()) programs.push_back(survey_program(cache, program, platform));
  }
  std::ranges::stable_sort(programs, std::greater(),
                           [](const auto& it) { return it.last_run ? it.last_run->ended_at : 0; });
  const WorkQueue queue(cache);
  return CacheSurvey{cache.root(),
                     usage_of(cache).total(),
                     limit,
                     is_writable(cache.root()),
                     is_locked(queue.presence_lock()) || is_locked(queue.work_lock()),
                     survey_image(cache, cache.boot(), platform),
                     std::move(programs)};
}

}  // namespace hexart
