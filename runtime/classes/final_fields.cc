#include "runtime/classes/final_fields.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include "libdexfile/classfile/translator.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/unloading.h"

namespace hexart {
namespace {

constexpr uint32_t kStrictFinalsVersion = 53;

using Visitor = FunctionRef<void(uint32_t field_index)>;

// Translating every method of the class would cost far more than this.
void for_each_store(const dex::JvmCode& code, Visitor visit) {
  dex::JvmInstruction instruction;
  for (uint32_t pc = 0; pc < code.bytecode.size(); pc = instruction.next_pc()) {
    instruction = dex::decode_jvm(code.bytecode, pc);
    if (instruction.length == 0) return;
    if (instruction.opcode == dex::jvm::kPutstatic || instruction.opcode == dex::jvm::kPutfield)
      visit(instruction.index);
  }
}

void for_each_store(const dex::ClassDefinition& definition, uint32_t method, Visitor visit) {
  if (definition.format() == dex::ClassFormat::class_file) {
    return for_each_store(dex::jvm_method_of(definition, method).code, visit);
  }
  const Checked<dex::Code> code = definition.code(method);
  if (!code.ok()) return;
  for (const dex::Instruction& instruction : code.value().instructions()) {
    if (instruction.info().index_kind == dex::IndexKind::field && !instruction.info().defines_a()) {
      visit(instruction.index);
    }
  }
}

// A store may name the field through a subclass, so its owner is not compared.
std::vector<const Field*> find_late_fields(const Class* klass) {
  std::vector<const Field*> fields;
  const dex::ClassDefinition& definition = definition_of(klass);
  for (const Method& method : klass->methods) {
    if (method.has(flag::kNative | flag::kAbstract)) continue;
    for_each_store(definition, method.index(), [&](uint32_t index) {
      if (!definition.pool().has(dex::IndexKind::field, index)) return;
      const dex::FieldRef named = definition.pool().field(index);
      const Field* field = klass->declared_field(find_symbol(named.name), find_symbol(named.descriptor));
      if (field == nullptr || !field->has(flag::kFinal)) return;
      if (!method.has(field->is_static() ? flag::kClassInitializer : flag::kConstructor)) fields.push_back(field);
    });
  }
  return fields;
}

constinit std::mutex late_mutex;

auto& late_fields() {
  static auto* const by_class = new std::map<const Class*, std::vector<const Field*>>;
  return *by_class;
}

}  // namespace

bool has_strict_finals(const Class* klass) {
  const dex::ClassDefinition& definition = definition_of(klass);
  return definition.format() == dex::ClassFormat::class_file && definition.version() >= kStrictFinalsVersion;
}

bool is_assigned_late(const Field& final_field) {
  const Class* holder = final_field.holder;
  if (holder->has(flag::kTrusted) || has_strict_finals(holder)) return false;
  const std::lock_guard lock(late_mutex);
  const auto [entry, is_new] = late_fields().try_emplace(holder);
  if (is_new) entry->second = find_late_fields(holder);
  return std::find(entry->second.begin(), entry->second.end(), &final_field) != entry->second.end();
}

void forget_dying_final_fields() {
  const std::lock_guard lock(late_mutex);
  std::erase_if(late_fields(), [](const auto& entry) { return is_dying(entry.first); });
}

}  // namespace hexart
