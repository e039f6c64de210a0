#include "tools/cache/trim.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <map>
#include <tuple>

#include "runtime/profile/atomic_file.h"
#include "tools/cache/history.h"
#include "tools/cache/record.h"
#include "tools/vm_options.h"

namespace hexart {
namespace {

constexpr uint64_t kDefaultLimit = 1U << 30;
// By then the build of hexart that a request or a note is for has most likely been replaced.
constexpr int64_t kSecondsUntilForgotten = int64_t{30} * 86'400;
// The number of a process says nothing if it is on another machine or in another container, so its file gets some time.
constexpr int64_t kSecondsUntilAbandoned = 60;

struct File {
  std::string name;
  std::string path;
  uint64_t bytes;
  std::pair<int64_t, int64_t> modified;

  bool is_older_than(int64_t seconds) const { return std::time(nullptr) - modified.first > seconds; }
};

std::vector<File> files_in(const std::string& folder) {
  std::vector<File> files;
  for (const std::string& name : list_folder(folder)) {
    const std::string path = (folder + '/').append(name);
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) continue;
    files.push_back(
        {name, path, static_cast<uint64_t>(status.st_blocks) * 512, {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
  }
  return files;
}

// HEXART_CACHE may name a folder that has other uses.
bool is_for_an_engine(const File& file) {
  const auto shape = [](char letter) { return std::isxdigit(static_cast<unsigned char>(letter)) != 0 ? '0' : letter; };
  return file.name.size() > engine_name().size() &&
         std::ranges::equal(engine_name(), file.name.substr(0, engine_name().size()), {}, shape, shape);
}

// The boot images' comes last.
std::vector<std::string> folders_of(const Cache& cache) {
  std::vector<std::string> folders;
  for (const std::string& name : cache.program_names()) folders.push_back(cache.programs_folder() + '/' + name);
  folders.push_back(cache.boot().folder());
  return folders;
}

bool is_image(const File& file) { return is_for_an_engine(file) && file.name.ends_with(CacheFolder::kImageSuffix); }

void add_usage(Usage& usage, const std::string& folder) {
  for (const File& file : files_in(folder)) {
    (is_image(file) || file.name.ends_with(CacheFolder::kBasisSuffix) ? usage.images : usage.rest) += file.bytes;
  }
}

Checked<> remove_file(const std::string& path) {
  return unlink(path.c_str()) == 0 || errno == ENOENT ? Checked<>() : system_error(path);
}

// A run may add a file meanwhile, and then the folder stays.
Checked<> remove_folder(const std::string& folder) {
  for (const File& file : files_in(folder)) HEXART_TRY(remove_file(file.path));
  rmdir(folder.c_str());
  return {};
}

bool is_abandoned(const File& file) {
  if (!file.name.ends_with(kUnfinishedSuffix)) return false;
  const std::string_view stem = std::string_view(file.name).substr(0, file.name.size() - kUnfinishedSuffix.size());
  pid_t writer = 0;
  std::from_chars(stem.begin() + (stem.rfind('.') + 1), stem.end(), writer);
  const bool is_gone = writer > 0 && kill(writer, 0) != 0 && errno == ESRCH;
  return file.is_older_than(is_gone ? kSecondsUntilAbandoned : kSecondsUntilForgotten);
}

void remove_leftovers(const Cache& cache) {
  for (const std::string& folder : folders_of(cache)) {
    for (const File& file : files_in(folder)) {
      const bool is_note = is_for_an_engine(file) && file.name.ends_with(CacheFolder::kNotesSuffix);
      const bool is_old_note =
          is_note && !file.name.starts_with(engine_name()) && file.is_older_than(kSecondsUntilForgotten);
      if (is_abandoned(file) || is_old_note) unlink(file.path.c_str());
    }
  }
  for (const File& file : files_in(cache.queue_folder())) {
    if (is_for_an_engine(file) && file.is_older_than(kSecondsUntilForgotten) && !file.name.starts_with(engine_name()) &&
        !is_locked(file.path)) {
      unlink(file.path.c_str());
    }
  }
}

struct Victim {
  std::pair<int64_t, int64_t> last_use;
  std::string folder;
  std::string platform;  // That of an image. Empty for the whole folder.
};

// In the order of eviction.
std::vector<Victim> list_victims(const Cache& cache) {
  std::vector<Victim> victims;
  // A boot image serves every program of its platform, so it outlasts their images.
  std::map<std::string, std::pair<int64_t, int64_t>> platform_use;
  for (const std::string& folder : folders_of(cache)) {
    const bool is_boot = folder == cache.boot().folder();
    const std::vector<File> files = files_in(folder);
    const std::string run_path = folder + std::string(CacheFolder::kLastRun);
    const auto run_file = std::ranges::find(files, run_path, &File::path);
    const auto run_time = run_file != files.end() ? run_file->modified : std::pair<int64_t, int64_t>();
    const std::string run_platform = read_record<LastRun>(run_path).value_or(LastRun()).platform;
    platform_use[run_platform] = std::max(platform_use[run_platform], run_time);
    for (const File& file : files) {
      if (!is_image(file)) continue;
      const std::string platform = file.name.substr(0, file.name.size() - CacheFolder::kImageSuffix.size());
      const auto last_use = std::max(file.modified, platform == run_platform ? run_time : file.modified);
      platform_use[platform] = std::max(platform_use[platform], last_use);
      victims.push_back({is_boot ? platform_use[platform] : last_use, folder, platform});
    }
    if (!is_boot) victims.push_back({run_time, folder, {}});
  }
  std::ranges::stable_sort(victims, {}, [](const Victim& it) { return std::pair(it.platform.empty(), it.last_use); });
  return victims;
}

Checked<> evict(const Victim& victim) {
  if (victim.platform.empty()) return remove_folder(victim.folder);
  touch(victim.folder + std::string(CacheFolder::kEvictionMark));
  const std::string stem = victim.folder + '/' + victim.platform;
  HEXART_TRY(remove_file(stem + std::string(CacheFolder::kImageSuffix)));
  return remove_file(stem + std::string(CacheFolder::kBasisSuffix));
}

uint64_t bytes_in(const std::string& folder) {
  Usage usage;
  add_usage(usage, folder);
  return usage.total();
}

}  // namespace

Checked<uint64_t> cache_limit() {
  const char* chosen = std::getenv("HEXART_CACHE_LIMIT");
  if (chosen == nullptr || *chosen == '\0') return kDefaultLimit;
  const Checked<uint64_t> limit = parse_size(chosen);
  return limit.ok() ? limit : Error{"HEXART_CACHE_LIMIT: " + limit.error().message};
}

Usage usage_of(const CacheFolder& folder) {
  Usage usage;
  add_usage(usage, folder.folder());
  return usage;
}

Usage usage_of(const Cache& cache) {
  Usage usage;
  for (const std::string& folder : folders_of(cache)) add_usage(usage, folder);
  return usage;
}

Checked<> trim_cache(const Cache& cache, uint64_t limit) {
  remove_leftovers(cache);
  uint64_t total = usage_of(cache).total();
  if (total <= limit) return {};
  for (const Victim& victim : list_victims(cache)) {
    total -= std::min(total, bytes_in(victim.folder));
    HEXART_TRY(evict(victim));
    total += bytes_in(victim.folder);
    if (total <= limit) break;
  }
  return {};
}

// A daemon may be at work, so its locks stay.
Checked<> clear_cache(const Cache& cache) {
  for (const Victim& victim : list_victims(cache)) HEXART_TRY(evict(victim));
  for (const std::string& folder : {cache.boot().folder(), cache.queue_folder()}) {
    for (const File& file : files_in(folder)) {
      if (is_for_an_engine(file) && !file.name.ends_with(".lock")) HEXART_TRY(remove_file(file.path));
    }
  }
  HEXART_TRY(remove_file(cache.boot().known_hashes()));
  return remove_file(cache.boot().eviction_mark());
}

Checked<> forget_program(const CacheFolder& program) { return remove_folder(program.folder()); }

}  // namespace hexart
