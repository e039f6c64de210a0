#include "tools/cache/key_recorder.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/target/host_features.h"
#include "runtime/options.h"
#include "tools/cache/files.h"
#include "tools/main_class.h"

namespace hexart {
namespace {

constexpr const char* kJdkFiles[] = {"/release", "/lib/modules", "/lib/libjava.so"};
constexpr const char* kLaunchAttributes[] = {"Main-Class", "Add-Exports", "Add-Opens"};

Error overtaken(std::string_view change) { return {fmt::format("{} while the image was being built", change)}; }

// A link that leads nowhere can come to lead somewhere with no change to its folder.
bool has_no_name(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) != 0;
}

ClassPathFacts facts_of(const ClassPath& class_path) {
  ClassPathFacts facts{class_path.wants_android(), {}, {}};
  if (class_path.entries().empty()) return facts;
  for (const char* name : kLaunchAttributes) {
    if (const auto value = class_path.entries().front()->manifest.main_attribute(name)) {
      facts.launch_manifest.append(name).append(": ").append(*value).append("\n");
    }
  }
  return facts;
}

}  // namespace

Checked<> KeyRecorder::begin(bool builds_boot_image) {
  key_.jdk_home = options().jdk_home;
  key_.processor_features = compiler::host_feature_names();
  if (builds_boot_image) return {};

  // Each file must be observed before it is read, but only reading tells which the manifests name. Hence a rehearsal.
  key_.entries = resolve_entries(options().class_path);
  const ClassPath rehearsal = HEXART_TRY(ClassPath::open(options().class_path));
  for (const std::string& path : rehearsal.consulted_paths()) {
    Input input = Input::observe(path);
    if (input.kind == Input::Kind::file && input.stamp == Stamp()) {
      Input::let_changes_settle();
      input = Input::observe(path);
    }
    key_.inputs.push_back(std::move(input));
  }
  if (!application_class_path().ok()) return application_class_path().error();
  const ClassPath& class_path = application_class_path().value();
  if (class_path.consulted_paths() != rehearsal.consulted_paths()) return overtaken("the class path has changed");

  key_.facts = facts_of(class_path);
  if (key_.entries.size() == 1) {
    const Checked<std::string> chosen = choose_main_class({RunRequest::Target::file, {}, {}, {}}, class_path);
    if (chosen.ok()) key_.facts.main_class = chosen.value();
  }
  ClassPath::observer = this;
  return {};
}

void KeyRecorder::observe_jdk(std::span<const Input> known) {
  std::vector<Input> files;
  for (const char* file : kJdkFiles) files.push_back(Input::observe(key_.jdk_home + file, known));
  key_.inputs.insert(key_.inputs.begin(), files.begin(), files.end());
}

void KeyRecorder::looked_in_folder(const std::string& path, const dex::Bytes* found) {
  const std::optional<uint64_t> hash = found != nullptr ? std::optional(hash_bytes(found->span())) : std::nullopt;
  const std::lock_guard lock(mutex_);
  if (class_files_.try_emplace(path, hash).first->second != hash) changed_file_ = path;
}

// The files that are absent come after their folder, so that a launch tells with one `stat` that all still are.
Checked<> KeyRecorder::add_class_files() {
  const auto folder_of = [](const std::string& path) { return path.substr(0, path.rfind('/')); };
  std::map<std::string, std::vector<Input>> absences;
  for (const auto& [path, hash] : class_files_) {
    std::vector<Input>& group = absences[folder_of(path)];
    if (group.empty()) group.push_back(Input::observe(folder_of(path)));
    Input input = Input::observe(path);
    if (hash != (input.kind == Input::Kind::file ? std::optional(input.hash) : std::nullopt)) {
      return overtaken(path + " has changed");
    }
    (has_no_name(path) ? group : key_.inputs).push_back(std::move(input));
  }
  for (auto& [folder, group] : absences) {
    group.front().implied = group.size() - 1;
    if (group.size() > 1) key_.inputs.insert(key_.inputs.end(), group.begin(), group.end());
  }
  return {};
}

Checked<ImageKey> KeyRecorder::finish() {
  if (changed_file_) return overtaken(*changed_file_ + " has changed");
  if (const auto change = InputChecker().find_change(key_.inputs)) return overtaken(*change);
  if (!key_.is_boot() && key_.entries != resolve_entries(options().class_path)) {
    return overtaken("the class path has changed");
  }
  HEXART_TRY(add_class_files());
  return std::move(key_);
}

}  // namespace hexart
