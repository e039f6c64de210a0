// Rewrites translated code so that it uses only what dex has: no added operations, narrow operands, explicit locking.
#pragma once

#include <cstdint>
#include <vector>

#include "libdexfile/base/result.h"
#include "libdexfile/bytecode/assembler.h"

namespace hexart::dex {

class ClassImporter;

// Holds ids, not indices. It is encoded last, since an instruction's length depends on the index of its string.
struct StandardCode {
  struct Local {
    uint32_t start, end;  // Numbers of instructions.
    uint32_t reg;
    uint32_t name, type, signature;  // The last may be kNoIndex.
  };

  CodeAssembler instructions;
  uint32_t out_count = 0;
  std::vector<uint32_t> parameter_names = {};  // Each may be kNoIndex.
  std::vector<Local> locals = {};
};

// For a method of the importer's class that `has_code`.
Checked<StandardCode> standardize(ClassImporter& importer, uint32_t method);

}  // namespace hexart::dex
