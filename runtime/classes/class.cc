#include "runtime/classes/class.h"

#include <fmt/core.h>

#include "libdexfile/descriptor.h"

namespace hexart {
namespace {

template <typename T>
T* find_member(Slice<T> members, const Symbol* name, const Symbol* descriptor) {
  for (T& member : members) {
    if (member.name == name && member.descriptor == descriptor) return &member;
  }
  return nullptr;
}

}  // namespace

bool Class::has_secondary_super(const Class* target) const {
  if (target->kind == ClassKind::reference_array) {
    return kind == ClassKind::reference_array && component->is_subtype_of(target->component);
  }
  for (uint32_t i = target->hash;; ++i) {
    const Class* candidate = secondary_supers.get()[i & secondary_mask];
    if (candidate == target) return true;
    if (candidate == nullptr) return false;
  }
}

Field* Class::declared_field(std::string_view name) const {
  const Symbol* symbol = find_symbol(name);
  for (Field& field : fields) {
    if (field.name == symbol) return &field;
  }
  return nullptr;
}

Field* Class::declared_field(const Symbol* name, const Symbol* descriptor) const {
  return find_member(fields, name, descriptor);
}

Method* Class::declared_method(std::string_view name, std::string_view descriptor) const {
  return declared_method(find_symbol(name), find_symbol(descriptor));
}

Method* Class::declared_method(const Symbol* name, const Symbol* descriptor) const {
  return find_member(methods, name, descriptor);
}

std::string Class::external_name() const {
  std::string text = dex::dotted_name(name->view());
  const Class* element = this;
  while (element->is_array()) element = element->component;
  if (element->has(flag::kHiddenClass)) text[text.rfind('+')] = '/';
  return text;
}

std::string describe(const Method* method) {
  return fmt::format("{}.{}{}", method->holder->external_name(), method->name->view(), method->descriptor->view());
}

std::string describe_as_source(std::string_view holder_name, std::string_view name, std::string_view descriptor) {
  std::string parameters;
  for (const std::string_view parameter : dex::Parameters(descriptor)) {
    parameters += (parameters.empty() ? "" : ", ") + dex::pretty_descriptor(parameter);
  }
  return fmt::format("{} {}{}{}({})", dex::pretty_descriptor(dex::return_type(descriptor)),
                     dex::dotted_name(holder_name), holder_name.empty() ? "" : ".", name, parameters);
}

}  // namespace hexart
