// Translates the ops that are functions of their inputs, scalar or vector.
#pragma once

#include <span>

#include "compiler/ir/node.h"
#include "compiler/portable/ir_text.h"
#include "compiler/portable/machine.h"
#include "libdexfile/base/result.h"

namespace hexart::compiler::portable {

Checked<Term> translate_arithmetic(IrText& ir, const Machine& machine, const Node* node, std::span<Term> inputs);

}  // namespace hexart::compiler::portable
