// Finds the integer operations that ARM-like machines do in one instruction together with an operand's own.
#pragma once

#include <boost/container/static_vector.hpp>
#include <optional>

#include "compiler/codegen/machine_ir.h"

namespace hexart::compiler {

class Patterns;
class Target;

struct Fusion {
  Inst inst;  // With no operands yet.
  boost::container::static_vector<Node*, 3> inputs;
};

// A multiply-add, a bit field, or an op with a shifted or extended operand, if `Target::can_fuse` agrees.
std::optional<Fusion> fuse(const Node* node, const Patterns& patterns, const Target& target);

}  // namespace hexart::compiler
