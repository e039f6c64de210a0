// The promise that verified code makes to flow analysis, for the tests and the fuzzers.
#pragma once

#include "libdexfile/bytecode/flow.h"

namespace hexart::dex {

inline bool holds(Operand operand, const std::vector<RegisterKind>& kinds, uint32_t reg) {
  if (operand == Operand::none) return true;
  if (is_wide(operand)) return kinds[reg] == RegisterKind::wide_low && kinds[reg + 1] == RegisterKind::wide_high;
  if (kinds[reg] == RegisterKind::reference) return operand == Operand::ref || operand == Operand::int_or_ref;
  return kinds[reg] == RegisterKind::zero || (kinds[reg] == RegisterKind::narrow && operand != Operand::ref);
}

// Whether the registers that the instruction at `pc` reads hold values of the right kinds.
inline bool finds_its_operands(const MethodFlow& flow, uint32_t pc) {
  const Instruction instruction = flow.code().at(pc);
  const OpcodeInfo& info = instruction.info();
  const std::vector<RegisterKind> kinds = flow.kinds_at(pc);
  bool ok = (info.defines_a() || holds(info.a, kinds, instruction.a)) && holds(info.b, kinds, instruction.b) &&
            holds(info.c, kinds, instruction.c);
  for (const uint16_t reg : instruction.arguments) ok &= kinds[reg] != RegisterKind::dead;
  return ok;
}

}  // namespace hexart::dex
