// Translates a lowered graph into one function of LLVM's.
#pragma once

#include <string>

#include "compiler/portable/holes.h"

namespace hexart::compiler::portable {

struct Translation {
  std::string module;
  Surroundings surroundings;
};

// On a 32-bit machine the longs have been split. Adds the slots for arguments to `plan`.
Checked<Translation> translate(Graph& graph, const Machine& machine, const HoleFiller& filler, FramePlan& plan);

}  // namespace hexart::compiler::portable
