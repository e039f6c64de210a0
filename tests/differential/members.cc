// What random code may use beside its own class. No method here shows the bits of a NaN, which Java leaves open.
#include "tests/differential/program.h"

namespace hexart::differential {
namespace {

using dex::Opcode;

struct Group {
  Opcode opcode;
  std::string_view owner, descriptor;
  std::vector<std::string_view> names;
};

std::vector<Member> flatten(std::initializer_list<Group> groups) {
  std::vector<Member> members;
  for (const Group& group : groups) {
    for (const std::string_view name : group.names) {
      members.push_back({group.opcode, group.owner, name, group.descriptor});
    }
  }
  return members;
}

constexpr std::string_view kProgram = "RandomProgram";
constexpr std::string_view kMath = "java/lang/Math";

}  // namespace

std::vector<Member> common_fields() {
  static const std::vector<Member> fields = flatten({
      {Opcode::Iget, kProgram, "[I", {"ints", "others"}},
      {Opcode::Iget, kProgram, "[J", {"longs"}},
      {Opcode::Iget, kProgram, "[F", {"floats"}},
      {Opcode::Iget, kProgram, "[D", {"doubles"}},
      {Opcode::Iget, kProgram, "[Z", {"flags"}},
      {Opcode::Iget, kProgram, "[B", {"bytes"}},
      {Opcode::Iget, kProgram, "[C", {"chars"}},
      {Opcode::Iget, kProgram, "[S", {"shorts"}},
      {Opcode::Iget, kProgram, "[LBox;", {"boxes"}},
      {Opcode::Iget, kProgram, kBox, {"shared"}},
      {Opcode::Iget, kProgram, kObject, {"thing"}},
      {Opcode::Iget, kProgram, kInteger, {"boxed"}},
      {Opcode::Iget, kProgram, kInt, {"count"}},
      {Opcode::Iget, "Box", kInt, {"a", "a", "b", "b", "flag"}},
      {Opcode::Iget, "Box", kLong, {"wide", "wide", "stamp"}},
      {Opcode::Iget, "Box", kFloat, {"ratio"}},
      {Opcode::Iget, "Box", kDouble, {"mass"}},
      {Opcode::Iget, "Box", "B", {"small"}},
      {Opcode::Iget, "Box", "C", {"letter"}},
      {Opcode::Iget, "Box", kBox, {"next"}},
  });
  return fields;
}

std::vector<Member> common_methods() {
  constexpr Opcode kStatic = Opcode::InvokeStatic, kVirtual = Opcode::InvokeVirtual;
  static const std::vector<Member> methods = flatten({
      {kStatic, kMath, "(I)I", {"abs"}},
      {kStatic, kMath, "(II)I", {"min", "max", "addExact", "floorMod"}},
      {kStatic, kMath, "(J)J", {"abs"}},
      {kStatic, kMath, "(JJ)J", {"min", "max", "multiplyHigh", "subtractExact"}},
      {kStatic, kMath, "(F)F", {"abs", "signum"}},
      {kStatic, kMath, "(FF)F", {"min", "max"}},
      {kStatic, kMath, "(F)I", {"round"}},
      {kStatic, kMath, "(D)D", {"abs", "sqrt", "floor", "ceil", "rint"}},
      {kStatic, kMath, "(DD)D", {"min", "max"}},
      {kStatic, kMath, "(D)J", {"round"}},
      {kStatic, "java/lang/Integer", "(I)I", {"bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros"}},
      {kStatic, "java/lang/Integer", "(I)I", {"reverse", "reverseBytes", "signum"}},
      {kStatic, "java/lang/Integer", "(II)I", {"rotateLeft", "rotateRight", "compareUnsigned", "divideUnsigned"}},
      {kStatic, "java/lang/Integer", "(I)Ljava/lang/Integer;", {"valueOf"}},
      {kVirtual, "java/lang/Integer", "()I", {"intValue", "intValue", "intValue", "intValue"}},
      {kStatic, "java/lang/Long", "(J)I", {"bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros"}},
      {kStatic, "java/lang/Long", "(J)J", {"reverse", "reverseBytes"}},
      {kStatic, "java/lang/Long", "(JI)J", {"rotateLeft", "rotateRight"}},
      {kStatic, "java/lang/Long", "(JJ)J", {"remainderUnsigned"}},
      {kStatic, "java/lang/Short", "(S)S", {"reverseBytes"}},
      {kStatic, "java/lang/Float", "(F)I", {"floatToIntBits"}},
      {kStatic, "java/lang/Float", "(I)F", {"intBitsToFloat"}},
      {kStatic, "java/lang/Double", "(D)J", {"doubleToLongBits"}},
      {kStatic, "java/lang/Double", "(J)D", {"longBitsToDouble"}},
      {kVirtual, "Box", "()I", {"weight", "weight", "weight"}},
      {kVirtual, "Box", "(I)Z", {"holds", "holds"}},
      {kVirtual, "Box", "(I)LBox;", {"find"}},
      {kVirtual, "Box", "(J)V", {"add"}},
      {Opcode::InvokeInterface, "Weighable", "()I", {"weight", "twice"}},
      {Opcode::InvokeSuper, kProgram, "(I)I", {"tally"}},
      {Opcode::InvokeSuper, kProgram, "(JIJ)I", {"tally"}},
      {kStatic, kProgram, "(Ljava/lang/Object;)I", {"describe", "describe"}},
      {kVirtual, kProgram, "(I)S", {"rawShort"}},
      {kVirtual, kProgram, "(I)I", {"rawInt", "viewInt"}},
      {kVirtual, kProgram, "(I)J", {"rawLong", "viewLong"}},
      {kVirtual, kProgram, "(I)F", {"rawFloat"}},
      {kVirtual, kProgram, "(I)D", {"rawDouble", "viewDouble"}},
      {kVirtual, kProgram, "(IS)V", {"putRaw"}},
      {kVirtual, kProgram, "(II)V", {"putRaw", "putView", "shift"}},
      {kVirtual, kProgram, "(IJ)V", {"putRaw", "putView", "putRawDouble"}},
  });
  return methods;
}

}  // namespace hexart::differential
