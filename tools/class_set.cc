#include "tools/class_set.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "libdexfile/classfile/class_file.h"
#include "runtime/jdk/boot.h"

namespace hexart {

bool ClassSet::names_module(const std::string& operand) {
  return (operand.starts_with("java.") || operand.starts_with("jdk.")) && access(operand.c_str(), F_OK) != 0;
}

Checked<ClassSet> ClassSet::of_module(const std::string& module) {
  ClassSet set(module);
  set.jdk_ = HEXART_TRY(dex::JImage::open(HEXART_TRY(find_jdk()) + "/lib/modules"));
  if (!set.jdk_->find_class(module, "module-info")) return Error{module + ": no such file, nor module of the JDK"};
  set.jdk_->for_each_class(
      module, [&](std::string_view name, std::span<const uint8_t> /*bytes*/) { set.class_files_.emplace_back(name); });
  std::ranges::sort(set.class_files_);
  return set;
}

Checked<ClassSet> ClassSet::of_file(const std::string& path, const ClassPath& class_path) {
  const ClassPathEntry& entry = *HEXART_TRY(class_path.first_entry(path));
  std::set<std::string> names;
  for (std::string& name : entry.class_names()) {
    if (!name.ends_with("module-info") && !entry.has_dex_class(name)) names.insert(std::move(name));
  }
  if (names.empty() && entry.dex_files.empty()) return Error{path + ": it has no dex files and no class files"};
  ClassSet set(path);
  set.class_path_ = &class_path;
  set.class_files_.assign(names.begin(), names.end());
  return set;
}

ClassSet::Definition ClassSet::parse(std::string_view name, dex::Bytes class_file) const {
  auto parsed = dex::parse_class_file(std::move(class_file), dex::Trust::untrusted);
  if (!parsed.ok()) return Error{fmt::format("{}: class {}: {}", name_, name, parsed.error().message)};
  return std::move(parsed).value();
}

void ClassSet::for_each(Visitor visit) const {
  if (class_path_ != nullptr) {
    for (const auto& file : class_path_->entries().front()->dex_files) {
      for (uint32_t i = 0; i < file->class_count(); ++i)
        visit(file->class_name(i), [&] { return file->define_class(i); });
    }
  }
  for (const std::string& name : class_files_) {
    visit(name, [&]() -> Definition {
      if (!jdk_) return parse(name, HEXART_TRY(class_path_->find(name)).class_file);
      return parse(name, dex::Bytes::borrow(jdk_->find_class(name_, name).value_or(std::span<const uint8_t>())));
    });
  }
}

}  // namespace hexart
