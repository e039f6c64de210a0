// What a target needs of one instruction's operands.
#pragma once

#include <array>
#include <boost/container/small_vector.hpp>

#include "compiler/codegen/machine_ir.h"
#include "runtime/code/abi.h"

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
  // For the second half of a result in a pair of registers.
  Reg fixed_high_result = kNoReg;
  Overlap high_overlap = kOverlapAll;
  // Some operands may be confined to these core registers: the inputs with their bit set, and the result and
  // temporaries.
  uint32_t restriction = 0;
  uint8_t restricted_inputs = 0;
  bool restricts_result = false;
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

// A slot is a byte offset from the caller's stack pointer. On a 32-bit machine a long has two places.
struct ArgumentLayout {
  boost::container::small_vector<Location, 12> places;
  uint32_t stack_size = 0;
};

// Fills the registers of each class in order, and gives each further argument 8 bytes of the stack.
ArgumentLayout place_arguments(const CallingConvention& convention, Type word_type, std::span<const Type> types);

}  // namespace hexart::compiler
