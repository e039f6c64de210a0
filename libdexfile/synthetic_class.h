// A class built in memory: lambdas, string concatenation, test programs.
#pragma once

#include <memory>
#include <string_view>

#include "libdexfile/class_definition.h"

namespace hexart::dex {

// Fill it in on one thread, then hand it to the runtime and change it no more. It copies all text, and trusts its
// builder: nothing is checked.
class SyntheticClass final : public ClassDefinition {
 public:
  explicit SyntheticClass(std::string_view name, std::string_view super_name = "java/lang/Object",
                          uint32_t flags = kAccPublic | kAccFinal | kAccSynthetic);
  ~SyntheticClass() override;

  void add_interface(std::string_view name);
  void set_source_file(std::string_view name);
  // These return the member's number. A native or abstract method has empty code.
  uint32_t add_field(std::string_view name, std::string_view descriptor, uint32_t flags, uint16_t hints = 0);
  uint32_t add_method(std::string_view name, std::string_view descriptor, uint32_t flags, OwnedCode code = {},
                      uint16_t hints = 0);

  // These return a pool index. Equal entries share one, except for call sites and dynamic constants.
  uint32_t string_index(std::string_view mutf8);
  uint32_t type_index(std::string_view name);
  uint32_t field_index(std::string_view owner, std::string_view name, std::string_view descriptor);
  uint32_t method_index(std::string_view owner, std::string_view name, std::string_view descriptor,
                        OwnerKind owner_kind = OwnerKind::unknown);
  uint32_t proto_index(std::string_view descriptor);
  uint32_t method_handle_index(MethodHandleRef handle);
  uint32_t call_site_index(uint32_t bootstrap, std::string_view name, std::string_view descriptor,
                           std::vector<Constant> arguments);
  uint32_t dynamic_index(uint32_t bootstrap, std::string_view name, std::string_view descriptor,
                         std::vector<Constant> arguments);

  const Pool& pool() const override;
  std::optional<Constant> initial_value(uint32_t) const override { return std::nullopt; }
  Checked<Code> code(uint32_t method) const override { return code_[method].view(); }
  const ClassDetails& details() const override { return details_; }
  Annotated field_details(uint32_t) const override { return {}; }
  MethodDetails method_details(uint32_t) const override { return {}; }
  std::optional<AnnotationConstant> annotation_constant(uint32_t) const override { return std::nullopt; }
  // For a class that names only strings, types, fields and methods.
  StoredForm stored_form() const override;
  static std::unique_ptr<ClassDefinition> restore(std::span<const uint8_t> bytes);

 private:
  struct Tables;

  std::unique_ptr<Tables> tables_;
  std::vector<OwnedCode> code_;
  ClassDetails details_;
  mutable std::vector<uint8_t> stored_;
};

}  // namespace hexart::dex
