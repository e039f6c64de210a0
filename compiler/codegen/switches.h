// Dispatches a Switch with tables where its keys are dense, and with a binary search between those.
#pragma once

#include <span>

#include "compiler/target/emitter.h"

namespace hexart::compiler {

struct SwitchTarget {
  CodeLabel label;
  float frequency;
};

// `targets` are the block's successors, the default first. Falls through for some of the keys that have no case.
void emit_switch(CodeBuffer& code, Emitter& emitter, const Inst& inst, std::span<const SwitchCase> cases,
                 std::span<const SwitchTarget> targets);

}  // namespace hexart::compiler
