// What the vectorizer may ask about the machine.
#pragma once

#include "compiler/ir/op.h"
#include "compiler/ir/types.h"

namespace hexart::compiler {

class VectorUnit {
 public:
  // Whether the op is available, and faster than scalar code, for vectors of that type and lane. If Load is, so are
  // Store, Phi and Broadcast.
  virtual bool supports_vector(Op op, Type type, MemoryType lane) const = 0;

 protected:
  ~VectorUnit() = default;
};

}  // namespace hexart::compiler
