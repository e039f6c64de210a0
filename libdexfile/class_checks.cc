#include "libdexfile/class_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "libdexfile/descriptor.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kVisibility = kAccPublic | kAccPrivate | kAccProtected;
constexpr uint32_t kJava5 = 49;
constexpr uint32_t kJava7 = 51;
constexpr uint32_t kJava8 = 52;

bool has_all(uint32_t flags, uint32_t wanted) { return (flags & wanted) == wanted; }
bool has_any(uint32_t flags, uint32_t wanted) { return (flags & wanted) != 0; }

bool is_older_than(const ClassDefinition& definition, uint32_t class_file_version) {
  return definition.format() == ClassFormat::class_file && definition.version() < class_file_version;
}

bool has_legal_flags(const ClassDefinition& definition) {
  const uint32_t flags = definition.flags();
  if (has_any(flags, kAccInterface) && !has_any(flags, kAccAbstract)) return false;
  if (has_all(flags, kAccAbstract | kAccFinal)) return false;
  return is_older_than(definition, kJava5) || !has_any(flags, kAccAnnotation) || has_any(flags, kAccInterface);
}

bool is_legal_field(const ClassDefinition& owner, const MemberDefinition& field) {
  if (!is_valid_field_name(field.name) || !is_valid_field_descriptor(field.descriptor)) return false;
  if (std::popcount(field.flags & kVisibility) > 1 || has_all(field.flags, kAccFinal | kAccVolatile)) return false;
  if (!has_any(owner.flags(), kAccInterface)) return true;
  // Android only insists on static, and tools rely on that.
  return has_all(field.flags, owner.format() == ClassFormat::dex ? kAccStatic : kAccPublic | kAccStatic | kAccFinal);
}

bool is_legal_method(const ClassDefinition& owner, const MemberDefinition& method) {
  if (!is_valid_method_name(method.name) || !is_valid_method_descriptor(method.descriptor)) return false;
  if (parameter_registers(method.descriptor) + (method.is_static() ? 0 : 1) > UINT8_MAX) return false;
  const uint32_t flags = method.flags;
  const bool in_interface = has_any(owner.flags(), kAccInterface);
  if (std::popcount(flags & kVisibility) > 1) return false;
  if (method.name == "<clinit>") {
    // One with parameters used to be legal, though nothing could call it.
    const bool fits = is_older_than(owner, kJava7) ? method.descriptor.ends_with(")V") : method.descriptor == "()V";
    return fits && method.is_static() && method.has_code();
  }
  if (method.name == "<init>") {
    return !in_interface && method.descriptor.ends_with(")V") &&
           !has_any(flags, kAccStatic | kAccFinal | kAccSynchronized | kAccNative | kAccAbstract);
  }
  if (has_any(flags, kAccAbstract) && has_any(flags, kAccPrivate | kAccStatic | kAccFinal | kAccNative)) return false;
  if (!in_interface) return true;
  if (is_older_than(owner, kJava8)) return has_all(flags, kAccPublic | kAccAbstract);
  if (owner.format() == ClassFormat::dex) return !has_any(flags, kAccNative);
  return has_any(flags, kAccPublic | kAccPrivate) && !has_any(flags, kAccFinal | kAccSynchronized | kAccNative);
}

template <typename T>
std::optional<T> find_duplicate(std::vector<T> keys) {
  std::sort(keys.begin(), keys.end());
  const auto found = std::adjacent_find(keys.begin(), keys.end());
  return found == keys.end() ? std::nullopt : std::optional(*found);
}

Checked<> check_members(const ClassDefinition& owner, std::span<const MemberDefinition> members, std::string_view kind,
                        bool (*is_legal)(const ClassDefinition&, const MemberDefinition&)) {
  std::vector<std::pair<std::string_view, std::string_view>> keys;
  keys.reserve(members.size());
  for (const MemberDefinition& member : members) {
    if (!is_legal(owner, member)) {
      return Error{fmt::format("Illegal name, signature or modifiers ({:#x}) of {} \"{}\" with signature \"{}\"",
                               member.flags, kind, member.name, member.descriptor)};
    }
    keys.emplace_back(member.name, member.descriptor);
  }
  if (const auto twice = find_duplicate(std::move(keys))) {
    return Error{fmt::format("Duplicate {} name \"{}\" with signature \"{}\"", kind, twice->first, twice->second)};
  }
  return {};
}

}  // namespace

Checked<> check_declarations(const ClassDefinition& definition) {
  constexpr std::string_view kObject = "java/lang/Object";
  const std::string_view super_name = definition.super_name();
  if (!is_valid_class_name(definition.name()))
    return Error{fmt::format("Illegal class name \"{}\"", definition.name())};
  if (!has_legal_flags(definition)) return Error{fmt::format("Illegal class modifiers {:#x}", definition.flags())};
  if (definition.name() == kObject ? !super_name.empty() : !is_valid_class_name(super_name)) {
    return Error{fmt::format("Illegal superclass \"{}\"", super_name)};
  }
  if (has_any(definition.flags(), kAccInterface) && super_name != kObject) {
    return Error{"Interfaces must have java.lang.Object as superclass"};
  }
  const std::span<const std::string_view> interfaces = definition.interfaces();
  for (const std::string_view name : interfaces) {
    if (!is_valid_class_name(name)) return Error{fmt::format("Illegal interface name \"{}\"", name)};
  }
  if (const auto twice = find_duplicate(std::vector(interfaces.begin(), interfaces.end()))) {
    return Error{fmt::format("Duplicate interface name \"{}\"", *twice)};
  }
  HEXART_TRY(check_members(definition, definition.fields(), "field", is_legal_field));
  return check_members(definition, definition.methods(), "method", is_legal_method);
}

}  // namespace hexart::dex
