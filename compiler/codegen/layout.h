// The order of blocks in the code: the most frequent edges fall through, and cold blocks go last.
#pragma once

#include <vector>

#include "compiler/regalloc/allocation.h"

namespace hexart::compiler {

struct Layout {
  std::vector<uint32_t> order;  // Without the blocks that would only jump.
  // For each block: where a jump to it should go, and, if a hot loop starts with it, that loop's last block.
  std::vector<uint32_t> destination;
  std::vector<uint32_t> loop_end;
};

Layout lay_out_blocks(const MachineFunction& function, const Allocation& allocation);

}  // namespace hexart::compiler
