// Turns a class file's annotations, and the attributes that dex keeps as dalvik.annotation.*, into dex annotations.
#pragma once

#include <string_view>
#include <vector>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/class_definition.h"
#include "libdexfile/writer/value.h"

namespace hexart::dex {

class IdTables;

// A malformed annotation goes to the tables' `fail`.
class AnnotationImporter {
 public:
  AnnotationImporter(const ClassDefinition& source, IdTables& ids) : source_(source), ids_(ids) {}

  AnnotationSetItem of_field(const Annotated& details) { return of_any(details); }
  AnnotationSetItem of_method(std::string_view name, const MethodDetails& details);
  std::vector<AnnotationSetItem> of_parameters(const MethodDetails& details);
  // Comes after the methods, whose default values it holds.
  AnnotationSetItem of_class();

 private:
  struct Element {
    std::string_view name;
    ValueItem value;
  };

  AnnotationSetItem of_any(const Annotated& details);
  void add_nesting(const ClassDetails& details, AnnotationSetItem& set);
  AnnotationItem record(const std::vector<RecordComponent>& components);
  AnnotationItem signature(std::string_view text);
  AnnotationItem system(std::string_view name, std::initializer_list<Element> elements);
  ValueItem class_value(std::string_view name);
  ValueItem class_list(const std::vector<std::string_view>& names);
  ValueItem optional_text(std::string_view text);

  AnnotationSetItem visible(AnnotationBytes bytes);
  AnnotationSetItem read_set(ByteReader& reader);
  ValueItem read_annotation(ByteReader& reader, int depth);
  ValueItem read_value(ByteReader& reader, int depth);
  AnnotationConstant read_constant(ByteReader& reader, AnnotationConstant::Kind kind);
  std::string_view read_text(ByteReader& reader, bool (*is_valid)(std::string_view));
  void require(bool is_well_formed);

  const ClassDefinition& source_;
  IdTables& ids_;
  std::vector<ValueItem> defaults_;
};

}  // namespace hexart::dex
