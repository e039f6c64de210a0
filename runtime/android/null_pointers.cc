#include "runtime/android/null_pointers.h"

#include <fmt/core.h>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"

namespace hexart {
namespace {

using dex::Opcode;

std::string describe_field_access(std::string_view verb, const dex::Pool& pool, uint32_t index) {
  const dex::FieldRef field = pool.field(index);
  return fmt::format("Attempt to {} field '{} {}.{}' on a null object reference", verb,
                     dex::pretty_descriptor(field.descriptor), dex::dotted_name(pool.type(field.owner).name),
                     field.name);
}

std::string describe_call(std::string_view kind, const dex::Pool& pool, uint32_t index) {
  const dex::MethodRef method = pool.method(index);
  if (method.name == "<init>") return {};
  return fmt::format("Attempt to invoke {} method '{}' on a null object reference", kind,
                     describe_as_source(pool.type(method.owner).name, method.name, method.descriptor));
}

}  // namespace

std::string describe_null_pointer_in_dex(const JavaFrame& frame) {
  if (frame.method->has(flag::kNative)) return {};
  const dex::ClassDefinition& definition = definition_of(frame.method->holder);
  const Checked<dex::Code> code = definition.code(frame.method->index());
  if (!code.ok()) return {};
  const dex::Instruction instruction = code.value().at(frame.pc);
  const dex::Pool& pool = definition.pool();
  const auto is_in = [&](Opcode first, Opcode last) { return dex::is_between(instruction.opcode, first, last); };
  if (is_in(Opcode::Aget, Opcode::AgetShort)) return "Attempt to read from null array";
  if (is_in(Opcode::Aput, Opcode::AputShort)) return "Attempt to write to null array";
  if (is_in(Opcode::Iget, Opcode::IgetShort)) return describe_field_access("read from", pool, instruction.index);
  if (is_in(Opcode::Iput, Opcode::IputShort)) return describe_field_access("write to", pool, instruction.index);
  switch (instruction.opcode) {
    case Opcode::ArrayLength: return "Attempt to get length of null array";
    case Opcode::FillArrayData: return "Attempt to write to null array";
    case Opcode::Throw: return "throw with null exception";
    case Opcode::MonitorEnter: return "Attempt to do a synchronize operation on a null object";
    case Opcode::InvokeVirtual: return describe_call("virtual", pool, instruction.index);
    case Opcode::InvokeSuper: return describe_call("super", pool, instruction.index);
    case Opcode::InvokeDirect: return describe_call("direct", pool, instruction.index);
    case Opcode::InvokeInterface: return describe_call("interface", pool, instruction.index);
    default: return {};
  }
}

}  // namespace hexart
