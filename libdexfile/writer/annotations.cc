#include "libdexfile/writer/annotations.h"

#include <algorithm>

#include "libdexfile/descriptor.h"
#include "libdexfile/writer/id_tables.h"

namespace hexart::dex {
namespace {

using Kind = AnnotationConstant::Kind;
using Type = ValueItem::Type;
using Visibility = AnnotationItem::Visibility;

constexpr int kMaxDepth = 64;

bool is_class_descriptor(std::string_view text) { return text.starts_with('L') && is_valid_field_descriptor(text); }
bool is_return_descriptor(std::string_view text) { return text == "V" || is_valid_field_descriptor(text); }

template <typename Item, typename Key>
bool has_duplicates(const std::vector<Item>& items, Key key) {
  if (items.size() < 2) return false;
  std::vector<int64_t> keys(items.size());
  std::transform(items.begin(), items.end(), keys.begin(), key);
  std::sort(keys.begin(), keys.end());
  return std::adjacent_find(keys.begin(), keys.end()) != keys.end();
}

template <typename Item, typename Convert>
ValueItem array_of(const std::vector<Item>& items, Convert convert) {
  ValueItem array{Type::array};
  array.elements.reserve(items.size());
  for (const Item& item : items) array.elements.push_back(convert(item));
  return array;
}

}  // namespace

AnnotationSetItem AnnotationImporter::of_any(const Annotated& details) {
  AnnotationSetItem set = visible(details.annotations);
  if (!details.signature.empty()) set.push_back(signature(details.signature));
  return set;
}

AnnotationSetItem AnnotationImporter::of_method(std::string_view name, const MethodDetails& details) {
  AnnotationSetItem set = of_any(details);
  if (!details.exceptions.empty()) set.push_back(system("Throws", {{"value", class_list(details.exceptions)}}));
  if (details.parameters) {
    const auto flags_of = [](const MethodParameter& parameter) { return number_value('I', parameter.flags); };
    const auto name_of = [&](const MethodParameter& parameter) { return optional_text(parameter.name); };
    set.push_back(system("MethodParameters", {{"accessFlags", array_of(*details.parameters, flags_of)},
                                              {"names", array_of(*details.parameters, name_of)}}));
  }
  if (!details.annotation_default.empty()) {
    ByteReader reader(details.annotation_default);
    defaults_.push_back(read_value(reader, 0));
    defaults_.back().name = ids_.member_name(name);
    require(reader.ok());
  }
  return set;
}

std::vector<AnnotationSetItem> AnnotationImporter::of_parameters(const MethodDetails& details) {
  if (details.parameter_annotations.empty()) return {};
  ByteReader reader(details.parameter_annotations);
  std::vector<AnnotationSetItem> sets(reader.u8());
  for (AnnotationSetItem& set : sets) set = read_set(reader);
  return sets;
}

AnnotationSetItem AnnotationImporter::of_class() {
  const ClassDetails& details = source_.details();
  AnnotationSetItem set = of_any(details);
  add_nesting(details, set);
  if (!details.nest_host.empty()) set.push_back(system("NestHost", {{"host", class_value(details.nest_host)}}));
  if (!details.nest_members.empty()) {
    set.push_back(system("NestMembers", {{"classes", class_list(details.nest_members)}}));
  }
  if (details.permitted_subclasses) {
    set.push_back(system("PermittedSubclasses", {{"value", class_list(*details.permitted_subclasses)}}));
  }
  if (details.record_components) set.push_back(record(*details.record_components));
  if (!defaults_.empty()) {
    require(!has_duplicates(defaults_, [](const ValueItem& value) { return value.name; }));
    const ValueItem values{Type::annotation, ids_.type_named(source_.name()), std::move(defaults_)};
    set.push_back(system("AnnotationDefault", {{"value", values}}));
  }
  return set;
}

void AnnotationImporter::add_nesting(const ClassDetails& details, AnnotationSetItem& set) {
  const InnerClass* self = nullptr;
  std::vector<std::string_view> members;
  for (const InnerClass& entry : details.inner_classes) {
    if (entry.inner == source_.name() && self == nullptr) self = &entry;
    if (entry.outer == source_.name()) members.push_back(entry.inner);
  }
  if (!members.empty()) set.push_back(system("MemberClasses", {{"value", class_list(members)}}));
  if (self != nullptr) {
    set.push_back(system(
        "InnerClass", {{"accessFlags", number_value('I', self->flags)}, {"name", optional_text(self->simple_name)}}));
  }

  const EnclosingMethod enclosing =
      details.enclosing_method.value_or(EnclosingMethod{self != nullptr ? self->outer : "", {}, {}});
  if (is_valid_method_name(enclosing.name) && is_valid_method_descriptor(enclosing.descriptor)) {
    const uint32_t method = ids_.method(ids_.type_named(enclosing.owner), enclosing.name, enclosing.descriptor);
    set.push_back(system("EnclosingMethod", {{"value", {Type::method, method}}}));
  } else if (!enclosing.owner.empty()) {
    set.push_back(system("EnclosingClass", {{"value", class_value(enclosing.owner)}}));
  }
}

AnnotationItem AnnotationImporter::record(const std::vector<RecordComponent>& components) {
  const auto name_of = [&](const RecordComponent& part) { return ValueItem{Type::string, ids_.string(part.name)}; };
  const auto type_of = [&](const RecordComponent& part) { return ValueItem{Type::type, ids_.type(part.descriptor)}; };
  const auto signature_of = [&](const RecordComponent& part) {
    return part.signature.empty() ? ValueItem() : signature(part.signature).value;
  };
  const auto annotations_of = [&](const RecordComponent& part) {
    return array_of(visible(part.annotations), [](const AnnotationItem& annotation) { return annotation.value; });
  };
  const auto visibilities_of = [](const ValueItem& annotations) {
    const ValueItem visibility = number_value('B', static_cast<int64_t>(Visibility::runtime));
    return ValueItem{Type::array, 0, std::vector(annotations.elements.size(), visibility)};
  };
  const ValueItem annotations = array_of(components, annotations_of);
  return system("Record", {{"componentNames", array_of(components, name_of)},
                           {"componentTypes", array_of(components, type_of)},
                           {"componentSignatures", array_of(components, signature_of)},
                           {"componentAnnotations", annotations},
                           {"componentAnnotationVisibilities", array_of(annotations.elements, visibilities_of)}});
}

// Cut so that each class name is a string of its own, which the file most likely has already.
AnnotationItem AnnotationImporter::signature(std::string_view text) {
  ValueItem pieces{Type::array};
  while (!text.empty()) {
    size_t end = text[0] == 'L' ? text.find_first_of(";<") : text.find('L');
    if (end < text.size() && text[0] == 'L') ++end;
    pieces.elements.push_back({Type::string, ids_.string(text.substr(0, end))});
    text.remove_prefix(std::min(end, text.size()));
  }
  return system("Signature", {{"value", std::move(pieces)}});
}

AnnotationItem AnnotationImporter::system(std::string_view name, std::initializer_list<Element> elements) {
  ValueItem annotation{Type::annotation, ids_.type(std::string("Ldalvik/annotation/").append(name) + ';')};
  for (const Element& element : elements) {
    annotation.elements.push_back(element.value);
    annotation.elements.back().name = ids_.string(element.name);
  }
  return {Visibility::system, std::move(annotation)};
}

ValueItem AnnotationImporter::class_value(std::string_view name) { return {Type::type, ids_.type_named(name)}; }

ValueItem AnnotationImporter::class_list(const std::vector<std::string_view>& names) {
  return array_of(names, [&](std::string_view name) { return class_value(name); });
}

ValueItem AnnotationImporter::optional_text(std::string_view text) {
  return text.empty() ? ValueItem() : ValueItem{Type::string, ids_.string(text)};
}

AnnotationSetItem AnnotationImporter::visible(AnnotationBytes bytes) {
  if (bytes.empty()) return {};
  ByteReader reader(bytes);
  return read_set(reader);
}

AnnotationSetItem AnnotationImporter::read_set(ByteReader& reader) {
  AnnotationSetItem set;
  for (uint32_t left = reader.be16(); left > 0 && reader.ok(); --left) {
    set.push_back({Visibility::runtime, read_annotation(reader, 0)});
  }
  require(reader.ok() && !has_duplicates(set, [](const AnnotationItem& item) { return item.value.bits; }));
  return set;
}

ValueItem AnnotationImporter::read_annotation(ByteReader& reader, int depth) {
  const std::string_view type = read_text(reader, is_class_descriptor);
  if (!reader.ok()) return {};
  ValueItem annotation{Type::annotation, ids_.type(type)};
  for (uint32_t left = reader.be16(); left > 0 && reader.ok(); --left) {
    const uint32_t name = ids_.member_name(read_text(reader, is_valid_field_name));
    annotation.elements.push_back(read_value(reader, depth + 1));
    annotation.elements.back().name = name;
  }
  if (has_duplicates(annotation.elements, [](const ValueItem& value) { return value.name; })) reader.fail();
  return annotation;
}

ValueItem AnnotationImporter::read_value(ByteReader& reader, int depth) {
  switch (const char tag = depth > kMaxDepth ? '\0' : static_cast<char>(reader.u8())) {
    case 'Z': return number_value(tag, read_constant(reader, Kind::i32).bits != 0 ? 1 : 0);
    case 'B':
    case 'C':
    case 'S':
    case 'I': return number_value(tag, read_constant(reader, Kind::i32).bits);
    case 'J': return number_value(tag, read_constant(reader, Kind::i64).bits);
    case 'F': return number_value(tag, read_constant(reader, Kind::f32).bits);
    case 'D': return number_value(tag, read_constant(reader, Kind::f64).bits);
    case 's': return {Type::string, ids_.string(read_constant(reader, Kind::utf8).text)};
    case 'c': {
      const std::string_view type = read_text(reader, is_return_descriptor);
      return reader.ok() ? ValueItem{Type::type, ids_.type(type)} : ValueItem();
    }
    case 'e': {
      const std::string_view type = read_text(reader, is_class_descriptor);
      const std::string_view name = read_text(reader, is_valid_field_name);
      return reader.ok() ? ValueItem{Type::enum_constant, ids_.field(ids_.type(type), name, type)} : ValueItem();
    }
    case '@': return read_annotation(reader, depth);
    case '[': {
      ValueItem array{Type::array};
      for (uint32_t left = reader.be16(); left > 0 && reader.ok(); --left) {
        array.elements.push_back(read_value(reader, depth + 1));
      }
      return array;
    }
    default: reader.fail(); return {};
  }
}

AnnotationConstant AnnotationImporter::read_constant(ByteReader& reader, Kind kind) {
  const std::optional<AnnotationConstant> constant = source_.annotation_constant(reader.be16());
  if (constant && constant->kind == kind) return *constant;
  reader.fail();
  return {kind};
}

std::string_view AnnotationImporter::read_text(ByteReader& reader, bool (*is_valid)(std::string_view)) {
  const std::string_view text = read_constant(reader, Kind::utf8).text;
  if (!is_valid(text)) reader.fail();
  return text;
}

void AnnotationImporter::require(bool is_well_formed) {
  if (!is_well_formed) ids_.fail("an annotation is malformed, or is given twice");
}

}  // namespace hexart::dex
