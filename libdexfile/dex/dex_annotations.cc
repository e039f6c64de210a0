#include "libdexfile/dex/dex_annotations.h"

#include <utility>

namespace hexart::dex {
namespace {

using Type = EncodedValue::Type;

constexpr uint8_t kBuildVisibility = 0;
constexpr uint8_t kRuntimeVisibility = 1;
constexpr uint8_t kSystemVisibility = 2;
constexpr std::string_view kSystemPackage = "dalvik/annotation/";

void write_u16(size_t value, std::vector<uint8_t>& out) {
  out.push_back(static_cast<uint8_t>(value >> 8));
  out.push_back(static_cast<uint8_t>(value));
}

// One that is declared in an initializer has only an enclosing class, as a member has. But compilers number it.
bool is_local_class(std::string_view name, std::string_view outer, std::string_view simple_name) {
  if (!name.starts_with(outer) || !name.ends_with(simple_name) || name.size() < outer.size() + simple_name.size() + 2) {
    return false;
  }
  const std::string_view between = name.substr(outer.size(), name.size() - outer.size() - simple_name.size());
  return between[0] == '$' && between.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

}  // namespace

EncodedValue read_member_order(const DexTables& dex, const ClassDef& definition) {
  const uint32_t set = definition.annotations_offset == 0 ? 0 : dex.reader_at(definition.annotations_offset).le32();
  if (set == 0) return {};
  ByteReader offsets = dex.reader_at(set);
  for (uint32_t left = offsets.le32(); left > 0 && offsets.ok(); --left) {
    ByteReader reader = dex.reader_at(offsets.le32());
    if (reader.u8() != kBuildVisibility) continue;
    const uint32_t type = ByteReader(reader).uleb128();
    if (!dex.has(IndexKind::type, type) || dex.type_descriptor(type) != kMemberOrderAnnotation) continue;
    EncodedValue order = read_annotation(dex, reader);
    return reader.ok() ? order : EncodedValue();
  }
  return {};
}

DexAnnotations::DexAnnotations(const DexTables& dex, const ClassDef& definition) : dex_(dex), type_(definition.type) {
  if (definition.annotations_offset == 0) return;
  ByteReader reader = dex.reader_at(definition.annotations_offset);
  class_set_ = read_set(reader.le32());
  ByteReader counts(reader.take(12));
  for (Offsets* offsets : {&field_sets_, &method_sets_, &parameter_lists_}) {
    for (uint32_t left = counts.le32(); left > 0 && reader.ok(); --left)
      offsets->insert({reader.le32(), reader.le32()});
  }
}

DexAnnotations::AnnotationSet DexAnnotations::read_set(uint32_t offset) const {
  AnnotationSet set;
  if (offset == 0) return set;
  ByteReader offsets = dex_.reader_at(offset);
  uint32_t previous_type = 0;
  for (uint32_t i = 0, count = offsets.le32(); i < count && offsets.ok(); ++i) {
    ByteReader reader = dex_.reader_at(offsets.le32());
    const uint8_t visibility = reader.u8();
    EncodedValue annotation = read_annotation(dex_, reader);
    // A set is sorted by type, so it cannot name one large annotation over and over.
    if (!reader.ok() || (i > 0 && annotation.index() <= previous_type)) break;
    previous_type = annotation.index();
    const std::string_view name = dex_.type(annotation.index()).name;
    if (visibility == kRuntimeVisibility) {
      set.visible.push_back(std::move(annotation));
    } else if (visibility == kSystemVisibility && name.starts_with(kSystemPackage)) {
      set.system.elements.emplace_back(std::move(annotation)).name = name.substr(kSystemPackage.size());
    }
  }
  return set;
}

DexAnnotations::AnnotationSet DexAnnotations::read_set(const Offsets& offsets, uint32_t member) const {
  const auto found = offsets.find(member);
  return read_set(found == offsets.end() ? 0 : found->second);
}

std::string_view DexAnnotations::text_of(const EncodedValue& value) const {
  return value.type == Type::string ? dex_.string(value.index()) : std::string_view();
}

std::string_view DexAnnotations::class_of(const EncodedValue& value) const {
  if (value.type != Type::type || !dex_.is_class_type(value.index())) return {};
  return dex_.type(value.index()).name;
}

std::vector<std::string_view> DexAnnotations::classes_of(const EncodedValue& array) const {
  std::vector<std::string_view> names;
  for (const EncodedValue& element : array.elements) {
    if (!class_of(element).empty()) names.push_back(class_of(element));
  }
  return names;
}

Annotated DexAnnotations::common_details(const EncodedValue& signature, std::span<const EncodedValue> visible) {
  Annotated details;
  Buffer text;
  for (const EncodedValue& value : signature["value"].elements) {
    const std::string_view piece = text_of(value);
    if (text.size() + piece.size() <= UINT16_MAX) text.insert(text.end(), piece.begin(), piece.end());
  }
  if (!text.empty()) details.signature = as_text(keep(std::move(text)));
  Buffer bytes;
  if (write_annotations(visible, bytes) > 0) details.annotations = keep(std::move(bytes));
  return details;
}

const ClassDetails& DexAnnotations::class_details() {
  if (class_details_) return *class_details_;
  const EncodedValue& system = class_set_.system;
  ClassDetails& details = class_details_.emplace();
  static_cast<Annotated&>(details) = common_details(system["Signature"], class_set_.visible);
  add_nesting(system, details);
  // Tools disagree on the name of the only element of these.
  details.nest_host = class_of(system["NestHost"].at(0));
  details.nest_members = classes_of(system["NestMembers"].at(0));
  if (system["PermittedSubclasses"].type == Type::annotation)
    details.permitted_subclasses = classes_of(system["PermittedSubclasses"].at(0));
  if (system["Record"].type == Type::annotation) details.record_components = record_components(system["Record"]);
  return details;
}

void DexAnnotations::add_nesting(const EncodedValue& system, ClassDetails& details) const {
  const std::string_view self = dex_.type(type_).name;
  const EncodedValue& inner = system["InnerClass"];
  const EncodedValue& method = system["EnclosingMethod"]["value"];
  const std::string_view simple_name = text_of(inner["name"]);
  std::string_view outer = class_of(system["EnclosingClass"]["value"]);
  if (method.type == Type::method) {
    const MethodRef ref = dex_.method(method.index());
    details.enclosing_method = {dex_.type(ref.owner).name, ref.name, ref.descriptor};
  } else if (!outer.empty() && (simple_name.empty() || is_local_class(self, outer, simple_name))) {
    details.enclosing_method = {std::exchange(outer, {}), {}, {}};
  }
  if (inner.type == Type::annotation) {
    details.inner_classes.push_back({self, outer, simple_name, inner["accessFlags"].index() & UINT16_MAX});
  }
  for (const std::string_view member : classes_of(system["MemberClasses"]["value"])) {
    details.inner_classes.push_back({member, self, {}, 0});
  }
}

std::vector<RecordComponent> DexAnnotations::record_components(const EncodedValue& record) {
  std::vector<RecordComponent> components;
  const EncodedValue& names = record["componentNames"];
  for (size_t i = 0; i < names.elements.size(); ++i) {
    const EncodedValue& type = record["componentTypes"].at(i);
    if (type.type != Type::type) break;
    const EncodedValue& annotations = record["componentAnnotations"].at(i);
    std::vector<EncodedValue> visible;
    for (size_t k = 0; k < annotations.elements.size(); ++k) {
      if (record["componentAnnotationVisibilities"].at(i).at(k).bits == kRuntimeVisibility) {
        visible.push_back(annotations.at(k));
      }
    }
    components.push_back({common_details(record["componentSignatures"].at(i), visible), text_of(names.at(i)),
                          dex_.type_descriptor(type.index())});
  }
  return components;
}

const Annotated& DexAnnotations::field_details(uint32_t field) {
  const auto [entry, is_new] = field_details_.try_emplace(field);
  if (is_new) {
    const AnnotationSet set = read_set(field_sets_, field);
    entry->second = common_details(set.system["Signature"], set.visible);
  }
  return entry->second;
}

const MethodDetails& DexAnnotations::method_details(uint32_t method) {
  const auto [entry, is_new] = method_details_.try_emplace(method);
  MethodDetails& details = entry->second;
  if (!is_new) return details;
  const AnnotationSet set = read_set(method_sets_, method);
  static_cast<Annotated&>(details) = common_details(set.system["Signature"], set.visible);
  details.exceptions = classes_of(set.system["Throws"]["value"]);
  details.parameter_annotations = parameter_annotations(method);

  // The class has the defaults of all its methods.
  const EncodedValue& defaults = class_set_.system["AnnotationDefault"]["value"];
  Buffer bytes;
  if (write_value(defaults[dex_.method(method).name], bytes)) details.annotation_default = keep(std::move(bytes));

  if (const EncodedValue& parameters = set.system["MethodParameters"]; parameters.type == Type::annotation) {
    details.parameters.emplace();
    for (size_t i = 0; i < parameters["names"].elements.size(); ++i) {
      details.parameters->push_back({text_of(parameters["names"].at(i)), parameters["accessFlags"].at(i).index()});
    }
  }
  return details;
}

AnnotationBytes DexAnnotations::parameter_annotations(uint32_t method) {
  const auto found = parameter_lists_.find(method);
  if (found == parameter_lists_.end()) return {};
  ByteReader reader = dex_.reader_at(found->second);
  const uint32_t count = reader.le32();
  if (count > UINT8_MAX) return {};
  Buffer bytes(1, static_cast<uint8_t>(count));
  uint32_t written = 0;
  for (uint32_t i = 0; i < count; ++i) written += write_annotations(read_set(reader.le32()).visible, bytes);
  return written > 0 ? keep(std::move(bytes)) : AnnotationBytes();
}

std::optional<AnnotationConstant> DexAnnotations::constant(uint32_t index) const {
  if (index == 0 || index > constants_.size()) return std::nullopt;
  return constants_[index - 1];
}

void DexAnnotations::write_constant(AnnotationConstant constant, Buffer& out) {
  const auto [entry, is_new] =
      constant_indices_.try_emplace({constant.kind, constant.bits, constant.text}, constants_.size() + 1);
  if (is_new) constants_.push_back(constant);
  // Index 0 makes reflection report a malformed annotation.
  write_u16(entry->second <= UINT16_MAX ? entry->second : 0, out);
}

void DexAnnotations::write_text(std::string_view text, Buffer& out) {
  write_constant({AnnotationConstant::Kind::utf8, 0, text}, out);
}

bool DexAnnotations::write_value(const EncodedValue& value, Buffer& out) {
  using Kind = AnnotationConstant::Kind;
  const auto number = [&](char tag, Kind kind) {
    out.push_back(tag);
    write_constant({kind, value.bits}, out);
    return true;
  };
  const auto texts = [&](char tag, std::initializer_list<std::string_view> list) {
    out.push_back(tag);
    for (const std::string_view text : list) write_text(text, out);
    return true;
  };
  switch (value.type) {
    case Type::boolean: return number('Z', Kind::i32);
    case Type::i8: return number('B', Kind::i32);
    case Type::u16: return number('C', Kind::i32);
    case Type::i16: return number('S', Kind::i32);
    case Type::i32: return number('I', Kind::i32);
    case Type::i64: return number('J', Kind::i64);
    case Type::f32: return number('F', Kind::f32);
    case Type::f64: return number('D', Kind::f64);
    case Type::string: return texts('s', {text_of(value)});
    case Type::type: return texts('c', {dex_.type_descriptor(value.index())});
    case Type::enum_constant:
      return texts('e', {dex_.type_descriptor(dex_.field(value.index()).owner), dex_.field(value.index()).name});
    case Type::array: return texts('[', {}) && write_elements(value, out);
    case Type::annotation: return texts('@', {}) && write_elements(value, out);
    default: return false;
  }
}

bool DexAnnotations::write_elements(const EncodedValue& compound, Buffer& out) {
  const bool is_annotation = compound.type == Type::annotation;
  if (is_annotation) write_text(dex_.type_descriptor(compound.index()), out);
  write_u16(compound.elements.size(), out);
  for (const EncodedValue& element : compound.elements) {
    if (is_annotation) write_text(element.name, out);
    if (!write_value(element, out)) return false;
  }
  return compound.elements.size() <= UINT16_MAX;
}

uint32_t DexAnnotations::write_annotations(std::span<const EncodedValue> annotations, Buffer& out) {
  Buffer body;
  uint32_t count = 0;
  for (const EncodedValue& annotation : annotations) {
    const size_t start = body.size();
    if (count < UINT16_MAX && annotation.type == Type::annotation && write_elements(annotation, body)) {
      ++count;
    } else {
      body.resize(start);
    }
  }
  write_u16(count, out);
  out.insert(out.end(), body.begin(), body.end());
  return count;
}

}  // namespace hexart::dex
