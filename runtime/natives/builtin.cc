#include "runtime/natives/builtin.h"

#include "runtime/classes/loader.h"

namespace hexart {
namespace {

constinit const BuiltinTable* first_table = nullptr;

}  // namespace

BuiltinTable::BuiltinTable(std::string_view class_name, std::span<const Builtin> builtins) noexcept
    : class_name(class_name), builtins(builtins), next(first_table) {
  first_table = this;
}

BuiltinFunction find_builtin(const Method* method) {
  if (!method->holder->loader->is_privileged) return nullptr;
  for (const BuiltinTable* table = first_table; table != nullptr; table = table->next) {
    if (table->class_name != method->holder->name->view()) continue;
    for (const Builtin& builtin : table->builtins) {
      if (builtin.name == method->name->view() &&
          (builtin.descriptor.empty() || builtin.descriptor == method->descriptor->view())) {
        return builtin.function;
      }
    }
  }
  return nullptr;
}

}  // namespace hexart
