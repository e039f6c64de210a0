#include "tools/cache/cache.h"

#include <fmt/core.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "compiler/target/host_features.h"
#include "runtime/image/image_file.h"
#include "runtime/profile/atomic_file.h"
#include "tools/cache/files.h"

namespace hexart {
namespace {

// A platform's name is BUILD-PROCESSOR-JDK, each a hash of this many digits. An image's key has them in full.
constexpr size_t kPartDigits = 8;
constexpr size_t kProgramDigits = 16;
constexpr std::string_view kDigits = "0123456789abcdef";
constexpr std::string_view kClassPathFile = "/class-path";

std::string hash_name(std::string_view text, size_t digits) {
  std::string name(digits, '0');
  uint64_t hash = XXH3_64bits(text.data(), text.size());
  for (char& digit : name) {
    digit = kDigits[hash % 16];
    hash /= 16;
  }
  return name;
}

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Checked<std::string> absolute_path(std::string_view path) {
  std::string result;
  if (!path.starts_with('/')) {
    std::array<char, PATH_MAX> buffer;
    if (getcwd(buffer.data(), buffer.size()) == nullptr) return system_error("the current folder");
    if (buffer[1] != '\0') result = buffer.data();
  }
  // After a name that may be a link, ".." does not undo it.
  bool may_have_links = false;
  for (size_t start = 0, end = 0; start < path.size(); start = end + 1) {
    end = std::min(path.find('/', start), path.size());
    const std::string_view name = path.substr(start, end - start);
    if (name == ".." && !may_have_links) {
      result.resize(std::min(result.rfind('/'), result.size()));
    } else if (!name.empty() && name != ".") {
      result.append("/").append(name);
      may_have_links = true;
    }
  }
  return result.empty() ? "/" : result;
}

Checked<std::string> absolute_class_path(std::string_view typed) {
  std::string result;
  for (size_t start = 0, end = 0; start <= typed.size(); start = end + 1) {
    end = std::min(typed.find(':', start), typed.size());
    const std::string entry = HEXART_TRY(absolute_path(typed.substr(start, end - start)));
    if (entry.find(':') != std::string::npos) return Error{entry + " has a colon in its path"};
    result.append(start == 0 ? "" : ":").append(entry);
  }
  return result;
}

// One that is missing is as good as private: we would make it so.
Checked<> check_folder(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return errno == ENOENT ? Checked<>() : system_error(path);
  if (!S_ISDIR(status.st_mode)) return Error{path + " is not a folder"};
  return check_private(path, status);
}

Checked<std::string> choose_root() {
  if (const std::string_view chosen = variable("HEXART_CACHE"); !chosen.empty()) return absolute_path(chosen);
  // The XDG rules ignore a relative path.
  if (const std::string_view base = variable("XDG_CACHE_HOME"); base.starts_with('/')) {
    return std::string(base) + "/hexart";
  }
  if (const std::string_view home = variable("HOME"); home.starts_with('/'))
    return std::string(home) + "/.cache/hexart";
  return Error{"none of HEXART_CACHE, XDG_CACHE_HOME and HOME names a folder"};
}

}  // namespace

const std::string& engine_name() {
  static const auto* const name = new std::string(hash_name(build_id(), kPartDigits) + '-' +
                                                  hash_name(compiler::host_feature_names(), kPartDigits));
  return *name;
}

Platform::Platform(std::string jdk_home)
    : jdk_home_(std::move(jdk_home)), name_(engine_name() + '-' + hash_name(jdk_home_, kPartDigits)) {}

std::string_view Platform::difference_from(std::string_view other_name) const {
  const size_t same =
      std::mismatch(name_.begin(), name_.end(), other_name.begin(), other_name.end()).first - name_.begin();
  if (same < kPartDigits) return "another build of hexart";
  return same < engine_name().size() ? "a processor with other features" : "another JDK";
}

Checked<> CacheFolder::create() const {
  if (is_boot()) return make_folders(folder_);
  const std::string path = folder_ + std::string(kClassPathFile);
  if (read_file(path) == class_path_) return {};
  HEXART_TRY(make_folders(folder_));
  return write_atomically(path, {reinterpret_cast<const uint8_t*>(class_path_.data()), class_path_.size()},
                          Durability::cached);
}

std::vector<std::string> CacheFolder::platforms_with_image() const {
  std::vector<std::string> names = list_folder(folder_);
  std::erase_if(names, [](const std::string& name) { return !name.ends_with(kImageSuffix); });
  for (std::string& name : names) name.resize(name.size() - kImageSuffix.size());
  return names;
}

std::string CacheFolder::file_for(const Platform& platform, std::string_view suffix) const {
  return (folder_ + '/').append(platform.name()).append(suffix);
}

Checked<Cache> Cache::open() {
  Cache cache(HEXART_TRY(choose_root()));
  HEXART_TRY(check_folder(cache.root_));
  return cache;
}

Checked<CacheFolder> Cache::program(std::string_view class_path) const {
  std::string absolute = HEXART_TRY(absolute_class_path(class_path));
  std::string folder = programs_folder() + '/' + hash_name(absolute, kProgramDigits);
  HEXART_TRY(check_folder(folder));
  return CacheFolder(std::move(folder), std::move(absolute));
}

std::optional<CacheFolder> Cache::find_program(std::string_view name) const {
  const std::string class_path = read_file(fmt::format("{}/{}{}", programs_folder(), name, kClassPathFile));
  Checked<CacheFolder> found = program(class_path);
  if (class_path.empty() || !found.ok() || found.value().name() != name) return std::nullopt;
  return std::move(found).value();
}

std::vector<std::string> Cache::program_names() const {
  std::vector<std::string> names = list_folder(programs_folder());
  std::erase_if(names, [](const std::string& name) {
    return name.size() != kProgramDigits || name.find_first_not_of(kDigits) != std::string::npos;
  });
  return names;
}

std::vector<CacheFolder> Cache::programs() const {
  std::vector<CacheFolder> found;
  for (const std::string& name : program_names()) {
    if (std::optional<CacheFolder> program = find_program(name)) found.push_back(std::move(*program));
  }
  return found;
}

}  // namespace hexart
