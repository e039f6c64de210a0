#include "libdexfile/pool.h"

#include "libdexfile/bytecode/instruction.h"

namespace hexart::dex {

std::string_view call_descriptor(const Pool& pool, const Instruction& invoke) {
  if (invoke.info().has_proto()) return pool.proto(invoke.proto);
  if (invoke.opcode == Opcode::InvokeCustom) return pool.call_site(invoke.index).descriptor;
  return pool.method(invoke.index).descriptor;
}

}  // namespace hexart::dex
