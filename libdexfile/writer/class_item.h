// A class on its way into a dex file. It holds ids, and needs its class file no more.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libdexfile/writer/standard_code.h"
#include "libdexfile/writer/value.h"

namespace hexart::dex {

struct MemberDefinitionItem {
  uint32_t id, flags;
  uint32_t position;  // Among the class file's fields or methods.
  bool is_direct;     // Dex lists static fields and non-virtual methods apart, and first.
  AnnotationSetItem annotations;
};

struct FieldItem : MemberDefinitionItem {
  ValueItem initial_value;
};

struct MethodItem : MemberDefinitionItem {
  std::vector<AnnotationSetItem> parameter_annotations;
  std::optional<StandardCode> code;
};

struct ClassItem {
  uint32_t type, flags;
  uint32_t super_type, source_file;  // Either may be kNoIndex.
  std::vector<uint32_t> interfaces = {};
  std::vector<FieldItem> fields = {};
  std::vector<MethodItem> methods = {};
  AnnotationSetItem annotations = {};

  // Puts the members into dex's order, and notes their former one in an annotation.
  void sort_members(const SortedIds& ids);
};

// An error names the member at fault, if there is one.
Checked<ClassItem> import_class(ClassImporter& importer);

}  // namespace hexart::dex
