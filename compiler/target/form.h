// What a target needs of one instruction's operands.
#pragma once

#include <array>

#include "compiler/codegen/machine_ir.h"

namespace hexart::compiler {

// The default suits a three-address machine: all in registers, and the result may replace any input.
struct Form {
  static constexpr size_t kMaxInputs = 4;
  static constexpr uint8_t kNoInput = UINT8_MAX;

  std::array<Policy, kMaxInputs> inputs = {};
  std::array<Reg, kMaxInputs> fixed_inputs = {};
  // The input that a load may be folded into. A narrow load must also be compared with an immediate for equality.
  uint8_t memory_input = kNoInput;
  // An I32 input, or part of an `Address`, may be the low half of an I64 that was never cut.
  bool ignores_upper_halves = false;
  Reg fixed_result = kNoReg;
  Overlap overlap = kOverlapAll;
  uint8_t temps = 0;
  Type temp_type = Type::I32;  // Decides only their class.
  RegSet clobbers = 0;

  void fix(uint8_t input, Reg reg) {
    inputs[input] = Policy::fixed;
    fixed_inputs[input] = reg;
  }

  // The input may be in a register, a frame slot, a literal or the heap.
  void allow_memory(uint8_t input) {
    inputs[input] = Policy::any;
    memory_input = input;
  }
};

}  // namespace hexart::compiler
