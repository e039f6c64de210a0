#include "libdexfile/pool.h"

#include <algorithm>

#include "libdexfile/bytecode/instruction.h"

namespace hexart::dex {

std::string_view call_descriptor(const Pool& pool, const Instruction& invoke) {
  if (invoke.info().has_proto()) return pool.proto(invoke.proto);
  if (invoke.opcode == Opcode::InvokeCustom) return pool.call_site(invoke.index).descriptor;
  return pool.method(invoke.index).descriptor;
}

bool is_signature_polymorphic(std::string_view owner, std::string_view name) {
  if (owner == "java/lang/invoke/MethodHandle") {
    return name == "invoke" || name == "invokeExact" || name == "invokeBasic" || name.starts_with("linkTo");
  }
  if (owner != "java/lang/invoke/VarHandle") return false;
  constexpr std::string_view kAccessModes[] = {"getAcquire", "getAnd",     "getOpaque",     "getVolatile",
                                               "set",        "compareAnd", "weakCompareAnd"};
  return name == "get" || std::any_of(std::begin(kAccessModes), std::end(kAccessModes),
                                      [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace hexart::dex
