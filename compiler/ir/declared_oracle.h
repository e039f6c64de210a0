// An oracle for graphs that were parsed from text: it knows only what the text declares.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/oracle.h"

namespace hexart::compiler {

class DeclaredOracle final : public Oracle {
 public:
  struct ConstantValue {
    int32_t offset;
    int64_t bits;
  };
  struct Failure {
    uint32_t pc;
    Reason reason;
  };
  // A class, method, field or object.
  struct Symbol {
    std::string name;
    std::vector<Meta> supers;
    Meta component = 0;
    Meta klass = 0;
    std::optional<int32_t> length;
    bool is_final = false;
    bool is_interface = false;
    bool has_finalizer = false;
    std::vector<ConstantValue> values;
    std::vector<Failure> failures;
  };

  // Gives each name an address of its own.
  Meta intern(std::string_view name);
  // Null unless intern() gave that address.
  Symbol* find(Meta meta);

  bool is_subtype(Meta klass, Meta super) override;
  bool may_overlap(Meta a, Meta b) override;
  bool is_leaf(Meta klass) override { return at(klass).is_final; }
  Meta component_type(Meta klass) override { return at(klass).component; }
  bool is_removable(Meta klass) override { return !at(klass).has_finalizer; }
  Meta class_of(Meta object) override { return at(object).klass; }
  std::optional<int32_t> array_length(Meta object) override { return at(object).length; }
  std::optional<int64_t> constant_load(Meta base, bool base_is_object, const Access& access) override;
  bool has_failed(Origin origin, Reason reason) override;
  std::string name_of(Meta meta) override { return at(meta).name; }

 private:
  const Symbol& at(Meta meta) { return find(meta) != nullptr ? *find(meta) : unknown_; }

  std::vector<Symbol> symbols_;
  Symbol unknown_;
};

}  // namespace hexart::compiler
