// JVM bytecode: its instructions and its basic blocks.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libdexfile/base/function_ref.h"
#include "libdexfile/base/result.h"
#include "libdexfile/classfile/jvm_opcode.h"

namespace hexart::dex {

// A Code attribute.
struct JvmCode {
  static constexpr uint32_t kExceptionEntrySize = 8;

  uint32_t max_stack, max_locals;
  std::span<const uint8_t> bytecode;
  std::span<const uint8_t> exception_table;
  std::span<const uint8_t> attributes;
};

// Short and wide forms are folded into one: iload_1 is iload, every small int is sipush, goto_w is goto, ldc_w is ldc.
struct JvmInstruction {
  jvm::Opcode opcode = jvm::kNop;
  uint32_t pc = 0;
  uint32_t length = 0;  // Zero if the instruction is illegal or runs past the end.
  uint32_t index = 0;   // A local, a pool index, an array code, or the pc of the target (a switch's default).
  int32_t value = 0;    // A constant, an increment, a count of dimensions or arguments, or the number of cases.

  uint32_t next_pc() const { return pc + length; }
  bool is_store() const { return opcode >= jvm::kIstore && opcode <= jvm::kAstore; }
  bool is_load() const { return opcode >= jvm::kIload && opcode <= jvm::kAload; }
  bool is_switch() const { return opcode == jvm::kTableswitch || opcode == jvm::kLookupswitch; }
  bool has_target() const {
    return (opcode >= jvm::kIfeq && opcode <= jvm::kLookupswitch && opcode != jvm::kRet) || opcode == jvm::kIfnull ||
           opcode == jvm::kIfnonnull;
  }
  // A jsr does not: its ret jumps there.
  bool falls_through() const { return (opcode < jvm::kGoto || opcode > jvm::kReturn) && opcode != jvm::kAthrow; }
  // The descriptor letter of what a load or store moves.
  char local_type() const { return "IJFDL"[opcode - (is_load() ? jvm::kIload : jvm::kIstore)]; }
};

JvmInstruction decode_jvm(std::span<const uint8_t> bytecode, uint32_t pc);
void for_each_case(std::span<const uint8_t> bytecode, const JvmInstruction& instruction,
                   FunctionRef<void(int32_t key, uint32_t target)> visit);

// What one pass over the bytecode finds. Every target and every local in the instructions is in bounds.
struct JvmMethodShape {
  struct Block {
    uint32_t first, end;  // Positions in `instructions`.
    bool is_handler = false;
    bool has_normal_entry = false;
  };
  // Covers the blocks in [first, end).
  struct Catch {
    uint32_t first, end, handler;
    uint32_t type;  // A pool index, or 0 for all.
  };

  static Checked<JvmMethodShape> scan(const JvmCode& code, uint32_t in_count);

  std::vector<JvmInstruction> instructions;
  std::vector<Block> blocks;
  std::vector<uint16_t> block_at;  // By pc; meaningful where a block starts.
  std::vector<Catch> catches;
  std::vector<uint8_t> definition_counts;  // By local, up to 2. An argument counts as one.
  bool has_swap = false;
  // A long or double is kept in the last argument's local and the one after it.
  bool straddles_arguments = false;
};

}  // namespace hexart::dex
