#include "runtime/jdk/constant_initializer.h"

#include <algorithm>
#include <vector>

#include "libdexfile/class_definition.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"

namespace hexart {
namespace {

constexpr std::pair<std::string_view, std::string_view> kPureMethods[] = {
    {"java/lang/Class", "desiredAssertionStatus"},
    {"java/lang/Enum", "<init>"},
    {"java/lang/Object", "<init>"},
    {"jdk/internal/misc/Unsafe", "arrayBaseOffset"},
    {"jdk/internal/misc/Unsafe", "arrayIndexScale"},
    {"jdk/internal/misc/Unsafe", "getUnsafe"},
    {"jdk/internal/misc/Unsafe", "objectFieldOffset"},
};

class InitializerScan {
 public:
  explicit InitializerScan(const Class* klass) : klass_(klass), definition_(definition_of(klass)) {}

  bool stays_in_class(const Method* method) {
    if (method == nullptr || method->has(flag::kNative | flag::kAbstract)) return false;
    if (std::find(seen_.begin(), seen_.end(), method) != seen_.end()) return true;
    seen_.push_back(method);
    const Checked<dex::Code> code = definition_.code(method->index());
    if (!code.ok()) return false;
    for (const dex::Instruction& instruction : code.value().instructions()) {
      if (!stays_in_class(instruction)) return false;
    }
    return true;
  }

 private:
  bool is_own(uint32_t type) const { return definition_.pool().type(type).name == klass_->name->view(); }

  bool stays_in_class(const dex::Instruction& instruction) {
    const dex::Pool& pool = definition_.pool();
    switch (instruction.info().index_kind) {
      case dex::IndexKind::none:
      case dex::IndexKind::string: return true;
      case dex::IndexKind::type:
        return instruction.opcode != dex::Opcode::NewInstance || is_own(instruction.index) ||
               pool.type(instruction.index).name == "java/lang/Object";
      case dex::IndexKind::field: {
        const dex::FieldRef field = pool.field(instruction.index);
        return is_own(field.owner) && klass_->declared_field(field.name) != nullptr;
      }
      case dex::IndexKind::method: {
        const dex::MethodRef method = pool.method(instruction.index);
        if (is_own(method.owner)) return stays_in_class(klass_->declared_method(method.name, method.descriptor));
        const std::pair callee{pool.type(method.owner).name, method.name};
        return std::find(std::begin(kPureMethods), std::end(kPureMethods), callee) != std::end(kPureMethods);
      }
      default: return false;
    }
  }

  const Class* klass_;
  const dex::ClassDefinition& definition_;
  std::vector<const Method*> seen_;
};

}  // namespace

bool has_constant_initializer(const Class* klass) {
  const auto is_variable = [](const Field& field) { return field.is_static() && !field.has(flag::kFinal); };
  const Method* initializer = class_initializer_of(klass);
  return initializer != nullptr && std::none_of(klass->fields.begin(), klass->fields.end(), is_variable) &&
         InitializerScan(klass).stays_in_class(initializer);
}

}  // namespace hexart
