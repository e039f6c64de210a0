#include "runtime/launch/class_path.h"

#include <strings.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <unordered_map>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/symbol.h"
#include "runtime/image/anchors.h"
#include "runtime/options.h"

namespace hexart {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kClassSuffix = ".class";
constexpr size_t kMaxListedSize = 1U << 20;
constexpr int kJavaRelease = 17;
constexpr int kOldestVersionedRelease = 8;

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
  }
  return parts;
}

bool has_suffix(std::string_view name, std::initializer_list<std::string_view> suffixes) {
  return std::any_of(suffixes.begin(), suffixes.end(), [&](std::string_view suffix) {
    return name.size() >= suffix.size() &&
           strncasecmp(name.data() + name.size() - suffix.size(), suffix.data(), suffix.size()) == 0;
  });
}

// A Class-Path names URLs, of which only those of files count. Empty for any other.
std::string path_of_url(std::string_view url, const fs::path& base) {
  if (url.starts_with("file:")) url.remove_prefix(url.starts_with("file:///") ? 7 : 5);
  if (url.empty() || url.find(':') < url.find('/')) return {};
  std::string decoded;
  for (size_t i = 0; i < url.size(); ++i) {
    unsigned code = 0;
    const char* digits = url.data() + i + 1;
    const bool is_escape =
        url[i] == '%' && i + 2 < url.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(code) : url[i];
    i += is_escape ? 2 : 0;
  }
  return (base / decoded).lexically_normal();
}

bool is_signature(const dex::Zip::Entry& file) {
  return file.name.starts_with("META-INF/") && has_suffix(file.name, {".SF"});
}

void list_folder(const std::string& folder, std::vector<std::string>& names) {
  std::error_code error;
  fs::recursive_directory_iterator file(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && file != fs::end(file); file.increment(error)) {
    if (file->path().extension() == kClassSuffix)
      names.push_back(file->path().lexically_relative(folder).replace_extension());
  }
  std::sort(names.begin(), names.end());
}

}  // namespace

const dex::Zip::Entry* ClassPathEntry::find_file(const std::string& file) const {
  for (int release = kJavaRelease; is_multi_release && release >= kOldestVersionedRelease; --release) {
    if (const auto* versioned = archive->find("META-INF/versions/" + std::to_string(release) + "/" + file)) {
      return versioned;
    }
  }
  return archive->find(file);
}

void ClassPathEntry::for_each_class(FunctionRef<void(std::string_view name)> visit) const {
  for (const auto& file : dex_files) {
    for (uint32_t i = 0; i < file->class_count(); ++i) visit(file->class_name(i));
  }
  if (!archive) return;
  for (const dex::Zip::Entry& file : archive->entries()) {
    if (!file.name.ends_with(kClassSuffix)) continue;
    std::string_view name = file.name.substr(0, file.name.size() - kClassSuffix.size());
    if (name.starts_with("META-INF/")) {
      constexpr std::string_view kVersions = "META-INF/versions/";
      if (!is_multi_release || !name.starts_with(kVersions)) continue;
      name.remove_prefix(name.find('/', kVersions.size()) + 1);
    }
    visit(name);
  }
}

std::vector<std::string> ClassPathEntry::class_names() const {
  std::vector<std::string> names;
  if (is_folder) list_folder(path, names);
  for_each_class([&](std::string_view name) { names.emplace_back(name); });
  return names;
}

bool ClassPathEntry::has_dex_class(std::string_view name) const {
  return std::ranges::any_of(dex_files, [&](const auto& file) { return file->find_class(name).has_value(); });
}

std::string ClassPath::expand_wildcards(std::string_view text) {
  std::string expanded;
  for (const std::string& part : split(text, ':')) {
    std::vector<std::string> paths;
    std::error_code error;
    if ((part == "*" || part.ends_with("/*")) && !fs::exists(part, error)) {
      const std::string folder = part.substr(0, part.size() - 1);
      for (const auto& file : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        if (has_suffix(file.path().native(), {".jar"})) paths.push_back(folder + file.path().filename().native());
      }
      std::sort(paths.begin(), paths.end());
    }
    if (paths.empty()) paths.push_back(part);
    for (const std::string& path : paths) expanded += path + ':';
  }
  expanded.pop_back();
  return expanded;
}

Checked<ClassPath> ClassPath::open(std::string_view text, std::span<const StoredDexFile> stored) {
  ClassPath class_path;
  class_path.stored_ = stored;
  for (const std::string& part : split(text, ':')) {
    std::vector<std::string> referenced;  // A stack, with the next to open on top.
    HEXART_TRY(class_path.add(part.empty() ? "." : part, Origin::typed, referenced));
    while (!referenced.empty()) {
      const std::string path = std::move(referenced.back());
      referenced.pop_back();
      // The user did not name these, so one that cannot be read is passed over, as in Java.
      static_cast<void>(class_path.add(path, Origin::manifest, referenced));
    }
  }
  class_path.guard_breakable_seals();
  return class_path;
}

// A seal can be broken only by another entry with classes in the package, which any folder may have.
void ClassPath::guard_breakable_seals() {
  std::unordered_map<std::string_view, const ClassPathEntry*> sealers;
  for (const auto& entry : entries_) {
    if (!entry->dex_files.empty() || !entry->manifest.ever_enables("Sealed")) continue;
    entry->for_each_class([&](std::string_view name) { sealers.emplace(dex::package_of(name), entry.get()); });
  }
  if (sealers.empty()) return;
  for (const auto& entry : entries_) {
    if (entry->is_folder) {
      for (const auto& [package, sealer] : sealers) guarded_packages_.insert(package);
    }
    entry->for_each_class([&](std::string_view name) {
      const auto sealed = sealers.find(dex::package_of(name));
      if (sealed != sealers.end() && sealed->second != entry.get()) guarded_packages_.insert(sealed->first);
    });
  }
}

Checked<> ClassPath::add(const std::string& path, Origin origin, std::vector<std::string>& referenced) {
  auto entry = std::make_unique<ClassPathEntry>();
  std::error_code error;
  // Java resolves links in a typed entry, and so finds a Class-Path beside the real file, but not in a referenced one.
  entry->path = origin == Origin::typed ? fs::canonical(path, error).native() : path;
  if (!entry->path.empty()) consulted_.push_back(entry->path);
  const fs::file_status status = fs::status(entry->path, error);
  if (!fs::exists(status)) {
    if (origin == Origin::typed) missing_.push_back(path);
    return {};
  }
  entry->is_folder = fs::is_directory(status);
  if (origin == Origin::manifest && entry->is_folder != path.ends_with('/')) return {};
  if (!seen_.insert(entry->path).second) return {};

  if (!entry->is_folder) {
    const bool is_named_like_code = has_suffix(path, {".dex", ".apk", ".jar", ".zip"});
    const Checked<dex::InputFile> file = dex::InputFile::open(path);
    if (!file.ok()) return is_named_like_code ? Checked<>(file.error()) : Checked<>();
    if (dex::is_bare_dex(file.value())) {
      const std::span<const uint8_t> stored = stored_dex(*entry, 0);
      entry->dex_files = HEXART_TRY(stored.empty() ? dex::open_dex(HEXART_TRY(file.value().read_all()), path)
                                                   : dex::reopen_dex(stored, path));
    } else {
      Checked<dex::Zip> archive = dex::Zip::open(file.value());
      if (!archive.ok()) return is_named_like_code ? Checked<>(archive.error()) : Checked<>();
      entry->archive = std::move(archive).value();
      HEXART_TRY(read_archive(*entry, referenced));
    }
  }
  entries_.push_back(std::move(entry));
  return {};
}

std::span<const uint8_t> ClassPath::stored_dex(const ClassPathEntry& entry, uint32_t member) const {
  for (const StoredDexFile& file : stored_) {
    if (file.member == member && file.path->view() == entry.path) return {file.bytes.begin(), file.bytes.size};
  }
  return {};
}

Checked<> ClassPath::read_archive(ClassPathEntry& entry, std::vector<std::string>& referenced) {
  const dex::Zip& archive = *entry.archive;
  entry.dex_files = HEXART_TRY(dex::open_dex(archive, [&](uint32_t member) { return stored_dex(entry, member); }));
  const dex::Zip::Entry* manifest = archive.find("META-INF/MANIFEST.MF");
  if (manifest == nullptr) return {};
  entry.manifest = Manifest(HEXART_TRY(archive.read(*manifest)).text());
  entry.is_multi_release = entry.manifest.ever_enables("Multi-Release");

  const std::string_view listed = entry.manifest.main_attribute("Class-Path").value_or("");
  if (listed.size() > kMaxListedSize) return Error{archive.location() + ": its Class-Path is over the limit of 1 MiB"};
  const std::vector<std::string> urls = split(listed, ' ');
  for (auto url = urls.rbegin(); url != urls.rend(); ++url) {
    std::string path = path_of_url(*url, fs::path(entry.path).parent_path());
    if (!path.empty()) referenced.push_back(std::move(path));
  }
  const auto files = archive.entries();
  if (entry.dex_files.empty() && std::any_of(files.begin(), files.end(), is_signature)) {
    entry.for_each_class([&](std::string_view name) { guarded_packages_.insert(dex::package_of(name)); });
  }
  return {};
}

bool ClassPath::has_dex() const {
  return std::any_of(entries_.begin(), entries_.end(), [](const auto& entry) { return !entry->dex_files.empty(); });
}

bool ClassPath::wants_android() const {
  const auto opts_in = [](const auto& entry) { return entry->manifest.main_attribute("Android-Layer") == "true"; };
  return has_dex() || std::any_of(entries_.begin(), entries_.end(), opts_in);
}

Checked<const ClassPathEntry*> ClassPath::first_entry(const std::string& path) const {
  if (!missing_.empty() && missing_.front() == path) return Error{path + ": no such file"};
  if (entries_.empty() || entries_.front()->path != consulted_.front()) {
    return Error{path + ": not a dex file or a zip archive"};
  }
  return entries_.front().get();
}

bool ClassPath::has_dex_class(std::string_view name) const {
  return std::ranges::any_of(entries_, [&](const auto& entry) { return entry->has_dex_class(name); });
}

std::vector<std::string> ClassPath::class_names() const {
  std::vector<std::string> names;
  for (const auto& entry : entries_) {
    std::ranges::move(entry->class_names(), std::back_inserter(names));
  }
  return names;
}

Checked<FoundClass> ClassPath::find(std::string_view class_name) const {
  const std::string file = std::string(class_name).append(kClassSuffix);
  for (const auto& entry : entries_) {
    for (const auto& dex_file : entry->dex_files) {
      if (const auto number = dex_file->find_class(class_name)) {
        return FoundClass{entry.get(), HEXART_TRY(dex_file->define_class(*number)), {}};
      }
    }
    if (entry->archive) {
      if (const dex::Zip::Entry* stored = entry->find_file(file)) {
        return FoundClass{entry.get(), nullptr, HEXART_TRY(entry->archive->read(*stored))};
      }
    } else if (entry->is_folder) {
      const std::string path = entry->path + "/" + file;
      std::optional<dex::Bytes> bytes;
      if (access(path.c_str(), R_OK) == 0) bytes = HEXART_TRY(dex::read_file(path));
      if (observer != nullptr) observer->looked_in_folder(path, bytes ? &*bytes : nullptr);
      if (bytes) return FoundClass{entry.get(), nullptr, std::move(*bytes)};
    }
  }
  return FoundClass{};
}

const Checked<ClassPath>& application_class_path() {
  static const auto* const class_path = new Checked<ClassPath>(
      ClassPath::open(options().class_path, {anchors.dex_files.begin(), anchors.dex_files.size}));
  return *class_path;
}

}  // namespace hexart
