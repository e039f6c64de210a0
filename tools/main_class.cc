#include "tools/main_class.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "libdexfile/classfile/class_file.h"
#include "libdexfile/descriptor.h"

namespace hexart {
namespace {

bool has_main_method(const dex::ClassDefinition& definition) {
  const auto methods = definition.methods();
  return std::any_of(methods.begin(), methods.end(), [](const dex::MemberDefinition& method) {
    return method.name == "main" && method.descriptor == "([Ljava/lang/String;)V" && method.is_static() &&
           (method.flags & dex::kAccPublic) != 0;
  });
}

// A class that cannot be read is no candidate.
bool is_candidate(const ClassPath& class_path, std::string_view name) {
  const Checked<FoundClass> found = class_path.find(name);
  if (!found.ok() || found.value().entry == nullptr) return false;
  if (found.value().definition != nullptr) return has_main_method(*found.value().definition);
  const auto parsed = dex::parse_class_file(found.value().class_file, dex::Trust::untrusted);
  return parsed.ok() && has_main_method(*parsed.value());
}

}  // namespace

std::optional<std::string_view> declared_main_class(const Manifest& manifest) {
  const std::string_view declared = manifest.main_attribute("Main-Class").value_or("");
  const size_t start = declared.find_first_not_of(" \t");
  if (start == std::string_view::npos) return std::nullopt;
  return declared.substr(start, declared.find_last_not_of(" \t") + 1 - start);
}

Checked<std::string> choose_main_class(const RunRequest& request, const ClassPath& class_path) {
  if (request.target == RunRequest::Target::main_class) return request.name;
  const ClassPathEntry& file = *HEXART_TRY(class_path.first_entry(request.name));
  if (file.is_folder) return Error{request.name + ": not a dex file or a zip archive"};
  if (const auto declared = declared_main_class(file.manifest)) return std::string(*declared);
  if (request.target == RunRequest::Target::jar) return Error{request.name + ": its manifest names no Main-Class"};

  std::set<std::string> candidates;
  file.for_each_class([&](std::string_view name) {
    if (is_candidate(class_path, name)) candidates.insert(dex::dotted_name(name));
  });
  if (candidates.size() == 1) return *candidates.begin();
  if (candidates.empty()) return Error{request.name + ": no class has a main method"};
  return Error{fmt::format("{}: several classes have a main method; name one after -cp {}:\n  {}", request.name,
                           request.name, fmt::join(candidates, "\n  "))};
}

}  // namespace hexart
