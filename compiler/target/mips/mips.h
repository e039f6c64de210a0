// The parts of the MIPS32 and MIPS64 targets.
#pragma once

#include "compiler/target/form.h"
#include "compiler/target/target.h"

namespace hexart::compiler::mips {

struct Abi;

// `word_type` chooses between the two.
const Target& target(Type word_type);

Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants);
std::unique_ptr<Emitter> new_emitter(const EmitterContext& context, const Abi& abi);
GeneratedStubs generate_stubs(const Target& target, const Abi& abi);

}  // namespace hexart::compiler::mips
