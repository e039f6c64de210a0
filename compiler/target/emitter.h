// Encodes one function's allocated instructions for one machine. The shared back end drives it, and keeps the order of
// blocks, the exits and the stack maps to itself.
#pragma once

#include <span>

#include "compiler/codegen/code_buffer.h"
#include "compiler/regalloc/parallel_move.h"
#include "runtime/code/abi.h"

namespace hexart::compiler {

struct EmitterContext {
  CodeBuffer& code;
  const MachineFunction& function;
  uint32_t frame_size;
};

class Emitter {
 public:
  virtual ~Emitter() = default;

  virtual void enter_frame() = 0;
  // Other code may jump here, so nothing is known of the machine's state. `loop_end` is valid if a hot loop starts
  // here.
  virtual void begin_block(CodeLabel loop_end) = 0;
  virtual void move(const Move& move) = 0;

  // Any instruction that neither branches nor calls a stub. A call must end at its return address. If `access` is
  // valid, it is to be bound to the machine instruction that touches the address, and nothing may be written before
  // that.
  virtual void instruction(const Inst& inst, CodeLabel access) = 0;
  // Jumps to `target` if the condition of a Branch or Guard comes out as `when`, or if a Poll or StackCheck is due.
  virtual void branch(const Inst& inst, bool when, CodeLabel target, CodeLabel access) = 0;
  virtual void jump(CodeLabel target) = 0;

  // The parts of a Switch. A table falls through for the keys that lie outside it.
  virtual void branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) = 0;
  virtual void jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) = 0;

  // Changes no register, and ends at the return address.
  virtual void call_stub(uint32_t address) = 0;
  // Appends the literals and tables.
  virtual void finish() = 0;
};

}  // namespace hexart::compiler
