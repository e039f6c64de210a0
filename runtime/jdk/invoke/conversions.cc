#include "runtime/jdk/invoke/conversions.h"

#include <fmt/core.h>

#include "libdexfile/descriptor.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/reflect/boxing.h"

namespace hexart {
namespace {

using dex::Opcode;

bool is_number(BasicType type) { return type != BasicType::boolean && type != BasicType::char16; }

Variable widen(MethodWriter& writer, Variable value, BasicType to) {
  if (value.type == to || !can_widen(value.type, to)) return value;
  const bool from_long = value.type == BasicType::long64;
  switch (to) {
    case BasicType::long64: return writer.unary(Opcode::IntToLong, to, value);
    case BasicType::float32: return writer.unary(from_long ? Opcode::LongToFloat : Opcode::IntToFloat, to, value);
    case BasicType::double64:
      if (value.type == BasicType::float32) return writer.unary(Opcode::FloatToDouble, to, value);
      return writer.unary(from_long ? Opcode::LongToDouble : Opcode::IntToDouble, to, value);
    default: return {value.first_register, to};
  }
}

void cast(MethodWriter& writer, Variable value, const Class* from, Class* to) {
  if (from == to || to == kObjectClass.peek()) return;
  writer.code().emit_indexed(Opcode::CheckCast, writer.holder().type_index(to), value.first_register);
}

// Calls intValue or its like.
Variable take_value(MethodWriter& writer, Variable object, std::string_view owner, BasicType type) {
  const char letter = static_cast<char>(type);
  return writer.call(Opcode::InvokeVirtual, owner, dex::pretty_descriptor({&letter, 1}) + "Value",
                     fmt::format("(){}", letter), {object});
}

Variable unbox(MethodWriter& writer, Variable object, const Class* from, BasicType to) {
  if (const BasicType boxed = boxed_type(from); boxed != BasicType::reference) {
    return widen(writer, take_value(writer, object, box_class_name(boxed), boxed), to);
  }
  const std::string_view owner = is_number(to) ? "java/lang/Number" : box_class_name(to);
  writer.code().emit_indexed(Opcode::CheckCast, writer.holder().definition().type_index(owner), object.first_register);
  return take_value(writer, object, owner, to);
}

}  // namespace

Result<bool> is_adaptable(Thread& self, Class* from, Class* to, bool strict) {
  if (from->is_primitive()) {
    if (to->is_primitive()) return can_widen(from->basic_type, to->basic_type);
    return HEXART_TRY(box_class(from->basic_type).load(self))->is_subtype_of(to);
  }
  if (!to->is_primitive()) return !strict || from->is_subtype_of(to);
  const BasicType boxed = boxed_type(from);
  return boxed == BasicType::reference ? !strict : can_widen(boxed, to->basic_type);
}

Variable convert(MethodWriter& writer, Variable value, Class* from, Class* claimed, Class* to) {
  if (from->is_primitive()) {
    if (to->is_primitive()) return widen(writer, value, to->basic_type);
    return box(writer, widen(writer, value, boxed_type(to)));
  }
  if (claimed->is_primitive()) claimed = from;
  cast(writer, value, from, claimed);
  if (to->is_primitive()) return unbox(writer, value, claimed, to->basic_type);
  if (!claimed->is_subtype_of(to)) cast(writer, value, claimed, to);
  return value;
}

Variable box(MethodWriter& writer, Variable value) {
  if (value.type == BasicType::reference) return value;
  const std::string_view owner = box_class_name(value.type);
  return writer.call(Opcode::InvokeStatic, owner, "valueOf",
                     fmt::format("({})L{};", static_cast<char>(value.type), owner), {value});
}

}  // namespace hexart
