// The parts of the targets for x86 and x86-64.
#pragma once

#include "compiler/target/form.h"
#include "compiler/target/target.h"
#include "compiler/target/x86/features.h"

namespace hexart::compiler::x86 {

std::unique_ptr<Target> new_target(Features features);
// What the processor and the kernel that run this process offer. Nothing on another ISA.
Features host_features();

// `ucomis` gives the same flags for "below" and for a NaN. These conditions need one test only if its operands are
// exchanged.
constexpr bool exchanges_float_operands(Cond cond) {
  return cond == Cond::lt || cond == Cond::le || cond == Cond::ugt || cond == Cond::uge;
}

bool supports_vector(Op op, Type type, MemoryType lane, Features features);
Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants, Features features);
std::unique_ptr<Emitter> new_emitter(const EmitterContext& context, Features features);
GeneratedStubs generate_stubs(const Target& target, Mode mode);

// For 32-bit mode.
bool keeps_pairs(Op op);
Form pair_form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants);

}  // namespace hexart::compiler::x86
