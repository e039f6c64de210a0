#include "runtime/launch/read_ahead.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "libdexfile/classfile/class_file.h"
#include "libdexfile/descriptor.h"

namespace hexart {
namespace {

constinit std::mutex mutex;

std::unordered_map<std::string, FoundClass>& parsed_classes() {
  static auto& classes = *new std::unordered_map<std::string, FoundClass>;
  return classes;
}

}  // namespace

void read_class_ahead(std::string_view name) {
  if (!application_class_path().ok()) return;
  const ClassPath& class_path = application_class_path().value();
  // An image's key records each look in a folder.
  const bool has_folder = std::ranges::any_of(class_path.entries(), &ClassPathEntry::is_folder);
  if (has_folder || class_path.is_guarded(dex::package_of(name))) return;
  Checked<FoundClass> outcome = class_path.find(name);
  if (!outcome.ok() || outcome.value().entry == nullptr) return;
  FoundClass& found = outcome.value();
  if (found.definition == nullptr) {
    auto parsed = dex::parse_class_file(std::move(found.class_file), dex::Trust::untrusted);
    if (!parsed.ok()) return;
    found.definition = std::move(parsed).value();
  }
  const std::lock_guard lock(mutex);
  parsed_classes().emplace(name, std::move(found));
}

Checked<FoundClass> find_application_class(std::string_view name) {
  if (const std::lock_guard lock(mutex); !parsed_classes().empty()) {
    if (auto node = parsed_classes().extract(std::string(name))) return std::move(node.mapped());
  }
  return application_class_path().value().find(name);
}

}  // namespace hexart
