#include "tools/dex_command_inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "libdexfile/archive/input_file.h"
#include "libdexfile/archive/zip.h"
#include "runtime/launch/class_path.h"

namespace hexart {
namespace {

namespace fs = std::filesystem;
using Visitor = FunctionRef<Checked<>(const InputEntry& file)>;
using Origin = InputEntry::Origin;

Checked<> visit_folder(const std::string& folder, const std::string& output, Visitor visit) {
  std::map<std::string, std::string> paths;  // By name, since a folder has no order of its own.
  std::error_code error;
  std::error_code ignored;
  const bool has_output = fs::exists(output, ignored);
  std::string current = folder;
  fs::recursive_directory_iterator file(folder, fs::directory_options::follow_directory_symlink, error);
  for (; !error && file != fs::end(file); file.increment(error)) {
    current = file->path();
    const bool is_folder = file->is_directory(ignored);
    if (!is_folder && !file->is_regular_file(ignored)) continue;
    if (has_output && fs::equivalent(current, output, ignored)) continue;
    paths[file->path().lexically_relative(folder).native() + (is_folder ? "/" : "")] = current;
  }
  if (error) return Error{fmt::format("cannot read {}: {}", current, error.message())};
  for (const auto& [name, path] : paths) {
    const dex::Bytes bytes = name.ends_with('/') ? dex::Bytes() : HEXART_TRY(dex::read_file(path));
    HEXART_TRY(visit({Origin::folder, name, path, bytes}));
  }
  return {};
}

Checked<> visit_archive(dex::Zip archive, Visitor visit) {
  constexpr std::string_view kVersions = "META-INF/versions/";
  if (archive.find("classes.dex") != nullptr) return Error{archive.location() + ": it holds dex code already"};
  ClassPathEntry jar;
  if (const dex::Zip::Entry* manifest = archive.find("META-INF/MANIFEST.MF")) {
    jar.is_multi_release = Manifest(HEXART_TRY(archive.read(*manifest)).text()).ever_enables("Multi-Release");
  }
  const dex::Zip& zip = jar.archive.emplace(std::move(archive));
  for (const dex::Zip::Entry& entry : zip.entries()) {
    std::string name(entry.name);
    if (jar.is_multi_release && name.starts_with(kVersions)) name.erase(0, name.find('/', kVersions.size()) + 1);
    const bool is_versioned = name.size() != entry.name.size();
    if (name.starts_with("META-INF/") ? is_versioned : name.empty() || jar.find_file(name) != &entry) continue;
    const std::string location = fmt::format("{}!{}", zip.location(), entry.name);
    HEXART_TRY(visit({Origin::archive, std::move(name), location, HEXART_TRY(zip.read(entry))}));
  }
  return {};
}

}  // namespace

Checked<> for_each_entry(const std::string& path, const std::string& output, Visitor visit) {
  if (std::error_code error; fs::is_directory(path, error)) return visit_folder(path, output, visit);
  dex::InputFile file = HEXART_TRY(dex::InputFile::open(path));
  if (path.ends_with(".class")) {
    return visit({Origin::alone, fs::path(path).filename(), path, HEXART_TRY(file.read_all())});
  }
  if (file.has_text_at(0, "dex\n")) return file.failure("it is a dex file already");
  return visit_archive(HEXART_TRY(dex::Zip::open(std::move(file))), visit);
}

}  // namespace hexart
