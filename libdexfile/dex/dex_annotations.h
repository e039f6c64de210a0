// Presents a dex class's annotations as a class file would: dalvik.annotation.* as attributes, the rest as bytes.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "libdexfile/dex/encoded_value.h"

namespace hexart::dex {

// The class's kMemberOrderAnnotation, or null. It costs little to find that there is none.
EncodedValue read_member_order(const DexTables& dex, const ClassDef& definition);

// Not thread-safe. Annotations that are malformed, or that a class file could not express, are left out.
class DexAnnotations {
 public:
  DexAnnotations(const DexTables& dex, const ClassDef& definition);

  // Members are named by their index in the pool.
  const ClassDetails& class_details();
  const Annotated& field_details(uint32_t field);
  const MethodDetails& method_details(uint32_t method);
  std::optional<AnnotationConstant> constant(uint32_t index) const;
  std::string_view debug_extension() const { return text_of(class_set_.system["SourceDebugExtension"]["value"]); }

 private:
  using Buffer = std::vector<uint8_t>;
  using Offsets = std::map<uint32_t, uint32_t>;

  struct AnnotationSet {
    std::vector<EncodedValue> visible;
    EncodedValue system;  // Its elements are the dalvik.annotation.* annotations, each under its simple name.
  };

  AnnotationSet read_set(uint32_t offset) const;
  AnnotationSet read_set(const Offsets& offsets, uint32_t member) const;
  std::string_view text_of(const EncodedValue& value) const;
  std::string_view class_of(const EncodedValue& value) const;
  std::vector<std::string_view> classes_of(const EncodedValue& array) const;

  Annotated common_details(const EncodedValue& signature, std::span<const EncodedValue> visible);
  void add_nesting(const EncodedValue& system, ClassDetails& details) const;
  std::vector<RecordComponent> record_components(const EncodedValue& record);
  AnnotationBytes parameter_annotations(uint32_t method);

  void write_constant(AnnotationConstant constant, Buffer& out);
  void write_text(std::string_view text, Buffer& out);
  bool write_value(const EncodedValue& value, Buffer& out);
  bool write_elements(const EncodedValue& compound, Buffer& out);
  // Returns how many it could write.
  uint32_t write_annotations(std::span<const EncodedValue> annotations, Buffer& out);
  AnnotationBytes keep(Buffer bytes) { return buffers_.emplace_back(std::move(bytes)); }

  const DexTables& dex_;
  const uint32_t type_;
  AnnotationSet class_set_;
  Offsets field_sets_, method_sets_, parameter_lists_;

  std::optional<ClassDetails> class_details_;
  std::map<uint32_t, Annotated> field_details_;
  std::map<uint32_t, MethodDetails> method_details_;
  std::vector<AnnotationConstant> constants_;  // From index 1 on.
  std::map<std::tuple<AnnotationConstant::Kind, int64_t, std::string_view>, uint32_t> constant_indices_;
  std::deque<Buffer> buffers_;
};

}  // namespace hexart::dex
