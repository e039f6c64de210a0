#include "libdexfile/dex/dex_class.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/class_checks.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/dex/dex_annotations.h"
#include "libdexfile/dex/dex_code.h"
#include "libdexfile/dex/dex_debug_info.h"

namespace hexart::dex {
namespace {

constexpr std::string_view kTypesOfString[] = {"Ljava/lang/String;", "Ljava/lang/CharSequence;",
                                               "Ljava/lang/Comparable;", "Ljava/io/Serializable;"};

bool can_initialize(std::string_view descriptor, Constant::Kind kind) {
  using Kind = Constant::Kind;
  // In the order of the kinds.
  constexpr std::string_view kPrimitives = "ZBCSIJFD";
  if (kind <= Kind::f64) return descriptor[0] == kPrimitives[static_cast<size_t>(kind)];
  switch (kind) {
    case Kind::null: return is_reference_type(descriptor[0]);
    case Kind::string: return std::ranges::count(kTypesOfString, descriptor) != 0;
    case Kind::type: return descriptor == "Ljava/lang/Class;";
    case Kind::method_type: return descriptor == "Ljava/lang/invoke/MethodType;";
    default: return descriptor == "Ljava/lang/invoke/MethodHandle;";
  }
}

uint32_t method_flags(uint32_t flags) {
  // The VM locks only around native methods.
  if ((flags & (kAccSynchronized | kAccNative)) == kAccSynchronized) {
    flags = (flags & ~kAccSynchronized) | kAccDeclaredSynchronized;
  }
  return flags & (kMethodFlags | kAccDeclaredSynchronized);
}

// Moves each item to its entry in `positions`, if that is a permutation of them all.
template <typename Item>
void reorder(std::vector<Item>& items, std::span<const EncodedValue> positions) {
  if (positions.size() != items.size()) return;
  std::vector<bool> is_taken(items.size());
  for (const EncodedValue& position : positions) {
    if (position.index() >= items.size() || is_taken[position.index()]) return;
    is_taken[position.index()] = true;
  }
  std::vector<Item> moved(items.size());
  for (size_t i = 0; i < items.size(); ++i) moved[positions[i].index()] = std::move(items[i]);
  items = std::move(moved);
}

class DexClass final : public ClassDefinition {
 public:
  DexClass(const DexTables& dex, const ClassDef& source)
      : ClassDefinition(ClassFormat::dex), dex_(dex), source_(source) {}

  Checked<> read() {
    HEXART_TRY(read_header());
    if (source_.data_offset != 0) HEXART_TRY(read_members());
    HEXART_TRY(check_declarations(*this));
    if (source_.static_values_offset != 0) HEXART_TRY(read_initial_values());
    restore_member_order();
    return {};
  }

  const Pool& pool() const override { return dex_; }
  StoredForm stored_form() const override { return dex_.stored_form(); }

  std::optional<Constant> initial_value(uint32_t field) const override {
    if (field >= initial_values_.size() || initial_values_[field].kind == Constant::Kind::null) return std::nullopt;
    return initial_values_[field];
  }

  Checked<Code> code(uint32_t method) const override {
    const std::lock_guard lock(mutex_);
    const MethodSource& source = method_sources_[method];
    if (!source.code) {
      if (!methods_[method].has_code()) return Error{"the method has no code"};
      source.code = std::make_unique<DexCode>(HEXART_TRY(read_dex_code(dex_, source.code_offset, methods_[method])));
    }
    return source.code->view();
  }

  DebugInfo debug_info(uint32_t method) const {
    const Checked<Code> body = code(method);
    const uint32_t offset = body.ok() ? method_sources_[method].code->debug_info_offset : 0;
    if (offset == 0) return {};
    return {{body.value().lines.begin(), body.value().lines.end()},
            read_dex_locals(dex_, offset, body.value(), dex_.type_descriptor(source_.type), methods_[method])};
  }

  std::string_view debug_extension() const {
    const std::lock_guard lock(mutex_);
    return annotations().debug_extension();
  }

  const ClassDetails& details() const override {
    const std::lock_guard lock(mutex_);
    return annotations().class_details();
  }

  Annotated field_details(uint32_t field) const override {
    const std::lock_guard lock(mutex_);
    return annotations().field_details(field_indices_[field]);
  }

  MethodDetails method_details(uint32_t method) const override {
    const std::lock_guard lock(mutex_);
    return annotations().method_details(method_sources_[method].index);
  }

  std::optional<AnnotationConstant> annotation_constant(uint32_t index) const override {
    const std::lock_guard lock(mutex_);
    return annotations().constant(index);
  }

 private:
  struct MethodSource {
    uint32_t index, code_offset;
    mutable std::unique_ptr<DexCode> code;
  };

  DexAnnotations& annotations() const {
    if (!annotations_) annotations_ = std::make_unique<DexAnnotations>(dex_, source_);
    return *annotations_;
  }

  Checked<> read_header() {
    version_ = static_cast<uint16_t>(dex_.version());
    name_ = dex_.type(source_.type).name;
    flags_ = source_.flags & kClassFlags;
    if ((flags_ & kAccInterface) != 0) flags_ |= kAccAbstract;
    if (source_.super_type != kNoIndex) {
      if (!dex_.is_class_type(source_.super_type)) return Error{"the superclass is not a class type"};
      super_name_ = dex_.type(source_.super_type).name;
    }
    if (source_.source_file != kNoIndex) {
      if (!dex_.has(IndexKind::string, source_.source_file)) return Error{"the source file's index is out of range"};
      source_file_ = dex_.string(source_.source_file);
    }
    const std::optional<std::span<const uint16_t>> interfaces = dex_.type_list(source_.interfaces_offset);
    if (!interfaces) return Error{"the list of interfaces is out of bounds"};
    for (const uint16_t type : *interfaces) {
      if (!dex_.is_class_type(type)) return Error{"an interface is not a class type"};
      interfaces_.push_back(dex_.type(type).name);
    }
    return {};
  }

  Checked<> read_members() {
    ByteReader reader = dex_.reader_at(source_.data_offset);
    const uint32_t counts[] = {reader.uleb128(), reader.uleb128(), reader.uleb128(), reader.uleb128()};
    read_fields(reader, counts[0], true);
    read_fields(reader, counts[1], false);
    if (!reader.ok()) return Error{"the list of fields is malformed"};
    read_methods(reader, counts[2]);
    read_methods(reader, counts[3]);
    if (!reader.ok()) return Error{"the list of methods is malformed"};
    return {};
  }

  // Each index is stored as its distance from the one before.
  void read_fields(ByteReader& reader, uint32_t count, bool are_static) {
    for (uint32_t index = 0; count > 0 && reader.ok(); --count) {
      index += reader.uleb128();
      if (!dex_.has(IndexKind::field, index) || dex_.field_id(index).owner != source_.type) return reader.fail();
      const FieldRef ref = dex_.field(index);
      fields_.push_back({ref.name, ref.descriptor, reader.uleb128() & kFieldFlags});
      field_indices_.push_back(index);
      if (fields_.back().is_static() != are_static || fields_.size() > UINT16_MAX) reader.fail();
    }
  }

  void read_methods(ByteReader& reader, uint32_t count) {
    for (uint32_t index = 0; count > 0 && reader.ok(); --count) {
      index += reader.uleb128();
      if (!dex_.has(IndexKind::method, index) || dex_.method_id(index).owner != source_.type) return reader.fail();
      const MethodRef ref = dex_.method(index);
      methods_.push_back({ref.name, ref.descriptor, method_flags(reader.uleb128())});
      const uint32_t code_offset = reader.uleb128();
      method_sources_.push_back({index, code_offset, nullptr});
      if (methods_.back().has_code() != (code_offset != 0) || methods_.size() > UINT16_MAX) reader.fail();
    }
  }

  Checked<> read_initial_values() {
    std::optional<std::vector<Constant>> values = read_constants(dex_, source_.static_values_offset);
    if (!values || values->size() > fields_.size()) return Error{"the static values are malformed"};
    initial_values_ = std::move(*values);
    for (size_t i = 0; i < initial_values_.size(); ++i) {
      const Constant& value = initial_values_[i];
      const bool takes_any_object = fields_[i].descriptor == "Ljava/lang/Object;" && !value.is_primitive();
      if (!fields_[i].is_static() || !(takes_any_object || can_initialize(fields_[i].descriptor, value.kind))) {
        return Error{fmt::format("the initial value of field {} has the wrong type", fields_[i].name)};
      }
    }
    return {};
  }

  void restore_member_order() {
    const EncodedValue order = read_member_order(dex_, source_);
    if (order.type != EncodedValue::Type::annotation) return;
    if (!initial_values_.empty()) initial_values_.resize(fields_.size(), {Constant::Kind::null, 0});
    reorder(fields_, order["fields"].elements);
    reorder(field_indices_, order["fields"].elements);
    reorder(initial_values_, order["fields"].elements);
    reorder(methods_, order["methods"].elements);
    reorder(method_sources_, order["methods"].elements);
  }

  const DexTables& dex_;
  const ClassDef& source_;
  std::vector<uint32_t> field_indices_;
  std::vector<MethodSource> method_sources_;
  std::vector<Constant> initial_values_;

  mutable std::mutex mutex_;  // Guards what is made on demand.
  mutable std::unique_ptr<DexAnnotations> annotations_;
};

}  // namespace

Checked<std::unique_ptr<ClassDefinition>> read_dex_class(const DexTables& dex, const ClassDef& definition) {
  auto result = std::make_unique<DexClass>(dex, definition);
  HEXART_TRY(result->read());
  return result;
}

DebugInfo dex_debug_info(const ClassDefinition& dex_class, uint32_t method) {
  return static_cast<const DexClass&>(dex_class).debug_info(method);
}

std::string_view dex_debug_extension(const ClassDefinition& dex_class) {
  return static_cast<const DexClass&>(dex_class).debug_extension();
}

}  // namespace hexart::dex
