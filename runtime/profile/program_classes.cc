#include "runtime/profile/program_classes.h"

#include <algorithm>

#include "libdexfile/archive/jimage.h"
#include "libdexfile/classfile/class_file.h"
#include "libdexfile/descriptor.h"
#include "runtime/launch/class_path.h"

namespace hexart {
namespace {

std::unique_ptr<dex::ClassDefinition> parse(dex::Bytes bytes, dex::Trust trust) {
  auto parsed = dex::parse_class_file(std::move(bytes), trust);
  return parsed.ok() ? std::move(parsed).value() : nullptr;
}

}  // namespace

std::unique_ptr<dex::ClassDefinition> ProgramClasses::read(std::string_view name) const {
  if (!dex::is_valid_class_name(name)) return nullptr;
  if (const dex::JImage* jdk = program_.jdk) {
    if (const std::string_view module = jdk->module_of_package(dex::package_of(name)); !module.empty()) {
      if (const auto bytes = jdk->find_class(module, name))
        return parse(dex::Bytes::borrow(*bytes), dex::Trust::trusted);
    }
  }
  if (!is_known()) return nullptr;
  Checked<FoundClass> found = program_.class_path->find(name);
  if (!found.ok() || found.value().entry == nullptr) return nullptr;
  if (found.value().definition != nullptr) return std::move(found.value().definition);
  return parse(std::move(found.value().class_file), dex::Trust::untrusted);
}

const dex::ClassDefinition* ProgramClasses::find(std::string_view name) {
  auto known = definitions_.find(name);
  if (known == definitions_.end()) known = definitions_.emplace(name, read(name)).first;
  return known->second.get();
}

std::span<const std::string> ProgramClasses::names_starting(std::string_view prefix) {
  if (!names_) {
    std::vector<std::string>& names = names_.emplace(program_.class_path->class_names());
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
  }
  const auto first = std::lower_bound(names_->begin(), names_->end(), prefix);
  return {first,
          std::partition_point(first, names_->end(), [&](const auto& name) { return name.starts_with(prefix); })};
}

std::optional<uint32_t> ProgramClasses::find_method(const dex::ClassDefinition& holder, const MethodName& id) {
  const std::span<const dex::MemberDefinition> methods = holder.methods();
  const auto found = std::find_if(methods.begin(), methods.end(), [&](const dex::MemberDefinition& method) {
    return method.name == id.name && method.descriptor == id.descriptor;
  });
  if (found == methods.end()) return std::nullopt;
  return static_cast<uint32_t>(found - methods.begin());
}

ProgramClasses::Calls ProgramClasses::calls_of(const MethodName& id) {
  const dex::ClassDefinition* holder = find(id.holder);
  const std::optional<uint32_t> index = holder != nullptr ? find_method(*holder, id) : std::nullopt;
  if (!index || !holder->methods()[*index].has_code()) return {};
  const Checked<dex::Code> code = holder->code(*index);
  if (!code.ok()) return {};
  return {hash_code(code.value()), virtual_calls(code.value(), holder->pool())};
}

}  // namespace hexart
