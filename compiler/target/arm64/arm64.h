// The parts of the ARM64 target.
#pragma once

#include "compiler/target/form.h"
#include "compiler/target/target.h"

namespace hexart::compiler::arm64 {

// What code may use beyond ARMv8.0.
struct Features {
  bool lse = false;  // The atomic instructions of ARMv8.1.
};

std::unique_ptr<Target> new_target(Features features);
// What the processor that runs this process offers. Defined only on ARM64.
Features host_features();

bool supports_vector(Op op, Type type, MemoryType lane);
Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants, Features features);
std::unique_ptr<Emitter> new_emitter(const EmitterContext& context, Features features);
GeneratedStubs generate_stubs(const Target& target);

}  // namespace hexart::compiler::arm64
