// How agents name the places and the variables of a method.
//
// A location is a dex pc, of an instruction that `has_point`. A slot is a register, but renumbered so that the
// arguments come first, as debuggers expect. Their registers come again at the end, for variables that reuse them.
#pragma once

#include "libdexfile/debug_info.h"
#include "runtime/jvmti/env.h"

namespace hexart::jvmti {

// Verifies nothing, and so runs no Java code.
Outcome<dex::Code> code_of(const Method* method);
dex::DebugInfo debug_info_of(const Method* method);

// The first one at or after the instruction at `pc`.
uint32_t location_from(const dex::Code& code, uint32_t pc);

inline jint slot_count(const dex::Code& code) { return code.register_count + code.in_count; }
inline jint slot_of_variable(const dex::Code& code, const dex::LocalVariable& variable) {
  const bool is_argument = variable.reg >= code.first_in() && variable.start == 0;
  return static_cast<jint>(is_argument ? variable.reg - code.first_in() : variable.reg + code.in_count);
}
inline Outcome<uint32_t> register_of_slot(const dex::Code& code, jint slot) {
  if (slot < 0 || slot >= slot_count(code)) return JVMTI_ERROR_INVALID_SLOT;
  return (slot + code.first_in()) % code.register_count;
}

}  // namespace hexart::jvmti
