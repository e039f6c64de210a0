// A call instruction that cannot reach a stub calls a jump to it instead, which all of a function's calls share.
#pragma once

#include <algorithm>
#include <vector>

#include "compiler/codegen/code_buffer.h"

namespace hexart::compiler {

struct Veneer {
  uint32_t stub;
  CodeLabel label;
};

// The emitter binds each label, and writes the jump there, when it finishes.
class Veneers {
 public:
  CodeLabel label_of(uint32_t stub, CodeBuffer& code) {
    const auto known = std::find_if(begin(), end(), [&](const Veneer& it) { return it.stub == stub; });
    return known != end() ? known->label : veneers_.emplace_back(Veneer{stub, code.new_label()}).label;
  }

  std::vector<Veneer>::const_iterator begin() const { return veneers_.begin(); }
  std::vector<Veneer>::const_iterator end() const { return veneers_.end(); }

 private:
  std::vector<Veneer> veneers_;
};

}  // namespace hexart::compiler
