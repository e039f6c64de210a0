// The parts of the ARM32 target.
#pragma once

#include "compiler/target/form.h"
#include "compiler/target/target.h"

namespace hexart::compiler::arm {

// What code may use beyond ARMv7-A with VFPv3-D16.
struct Features {
  bool divide = false;  // `sdiv` and `udiv`.
  bool fma = false;     // VFPv4.
};

std::unique_ptr<Target> new_target(Features features);
// What the processor that runs this process offers. Defined only on ARM32.
Features host_features();

Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants, Features features);
std::unique_ptr<Emitter> new_emitter(const EmitterContext& context, Features features);
GeneratedStubs generate_stubs(const Target& target);

}  // namespace hexart::compiler::arm
