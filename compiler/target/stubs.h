// What the stubs of all targets have in common.
#pragma once

#include "compiler/codegen/code_buffer.h"
#include "compiler/target/target.h"

namespace hexart::compiler {

// Where a MachineState keeps a register.
int32_t state_offset(Reg reg);

// A target writes the two shapes of stub that runtime/code/abi.h describes.
class StubWriter {
 public:
  virtual ~StubWriter() = default;

  GeneratedStubs run();

 protected:
  explicit StubWriter(const Target& target) : target_(target), code_(target.branch_format()) {}

  // Each returns the stub's entry.
  virtual CodeLabel write_invoke(CodeLabel return_address) = 0;
  virtual CodeLabel write_exit(ExitStub stub, RegSet registers) = 0;

  // With `hidden`.
  RegSet argument_registers() const;
  RegSet result_registers() const;

  const Target& target_;
  CodeBuffer code_;
};

}  // namespace hexart::compiler
