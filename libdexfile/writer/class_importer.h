// Carries the constants of one class file over into a dex file's tables.
#pragma once

#include <cstdint>
#include <vector>

#include "libdexfile/class_definition.h"
#include "libdexfile/writer/id_tables.h"
#include "libdexfile/writer/value.h"

namespace hexart::dex {

// What dex cannot say goes to the tables' `fail`.
class ClassImporter {
 public:
  ClassImporter(const ClassDefinition& source, IdTables& ids, std::vector<ValueItem>& call_sites);

  const ClassDefinition& source() const { return source_; }
  IdTables& ids() const { return ids_; }

  // The id for an index into the class's pool.
  uint32_t import(IndexKind kind, uint32_t index);
  ValueItem import(const Constant& constant);
  // The class's own method, if the reference at this index names one.
  const MemberDefinition* own_method(uint32_t index) const;

 private:
  uint32_t import_anew(IndexKind kind, uint32_t index);
  uint32_t import_method(const MethodRef& method);
  uint32_t import_call_site(const BootstrapCall& call);

  const ClassDefinition& source_;
  const Pool& pool_;
  IdTables& ids_;
  std::vector<ValueItem>& call_sites_;
  // By pool index, for the strings, types and members of a class file: there, those never share one.
  std::vector<uint32_t> known_;
  boost::unordered_flat_map<std::pair<std::string_view, std::string_view>, const MemberDefinition*> methods_;
};

}  // namespace hexart::dex
