// What the verifier accepts, from either format, must have the register kinds that the collector and the compiler
// rely on.

#include "libdexfile/base/check.h"
#include "libdexfile/bytecode/flow.h"
#include "runtime/verifier/check_types.h"
#include "runtime/verifier/locking.h"
#include "tests/fuzz/support.h"
#include "tests/unit/libdexfile/operand_kinds.h"

namespace hexart::fuzzing {
namespace {

// The kinds of registers must be right however classes are related, so this lets the most code through.
class OpenHierarchy final : public verifier::Hierarchy {
 public:
  explicit OpenHierarchy(std::string_view own_name) : own_name_(own_name) {}

  std::string_view own_name() const override { return own_name_; }
  bool is_assignable(std::string_view /*from*/, std::string_view /*to*/) override { return true; }
  bool is_foreign_protected(std::string_view /*owner*/, std::string_view name,
                            std::string_view /*descriptor*/) override {
    return name == "clone";
  }

 private:
  std::string_view own_name_;
};

void verify_method(const dex::ClassDefinition& holder, const dex::MemberDefinition& method, const dex::Code& code) {
  OpenHierarchy hierarchy(holder.name());
  if (!verifier::check_types(holder, method, code, hierarchy).ok()) return;
  verifier::has_balanced_locks(holder.pool(), method, code);
  const dex::MethodFlow flow(code, method.descriptor, method.is_static());
  for (const dex::MethodFlow::Block& block : flow.blocks()) {
    HEXART_CHECK(dex::finds_its_operands(flow, block.start_pc) && dex::finds_its_operands(flow, block.last_pc));
  }
}

}  // namespace

void fuzz(Input input) {
  const auto verify = [](const dex::ClassDefinition& holder) {
    for (uint32_t i = 0; i < holder.methods().size(); ++i) {
      if (!holder.methods()[i].has_code()) continue;
      if (const Checked<dex::Code> code = holder.code(i); code.ok()) {
        verify_method(holder, holder.methods()[i], code.value());
      }
    }
  };
  for_each_dex_class(input, verify);
  for_class_file(input, verify);
}

}  // namespace hexart::fuzzing
