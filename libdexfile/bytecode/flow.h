// Control flow, liveness and register kinds of one verified (or trusted) method.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "libdexfile/bytecode/code.h"

namespace hexart::dex {

struct LocalVariable;

enum class RegisterKind : uint8_t {
  dead,       // Never read again; may hold anything, a stale reference included.
  zero,       // The constant 0 on every path: int, float or null, as its uses decide.
  narrow,     // An int or a float.
  reference,  // Possibly null or not yet constructed.
  wide_low,   // A long or a double, whose other half is the next register.
  wide_high,
};

// Immutable once built, so threads may share it. It borrows the storage behind `code`.
class MethodFlow {
 public:
  static constexpr uint32_t kNoBlock = UINT32_MAX;

  // An instruction that can throw and has handlers ends its block, so only a block's last instruction has exception
  // edges. They carry the state before that instruction. A block may thus start with the move-result of the call that
  // ends its only predecessor.
  struct Block {
    uint32_t start_pc, last_pc, end_pc;
    // Block numbers. The fall-through comes first, then the branch target or one for each switch case, so a block may
    // appear more than once.
    std::span<const uint32_t> successors;
    // Block numbers, parallel to `code.handlers_at(last_pc)`; empty unless the last instruction can throw.
    std::span<const uint32_t> handlers;
    bool is_handler = false;      // An exception edge leads here. Normal ones may too, unless it has a move-exception.
    bool is_loop_header = false;  // An edge that goes backwards in `reverse_postorder` leads here.
  };

  // Given `locals`, it serves a debugger: see `kept_at`.
  MethodFlow(const Code& code, std::string_view descriptor, bool is_static,
             const std::vector<LocalVariable>* locals = nullptr);
  MethodFlow(MethodFlow&&) = default;
  MethodFlow& operator=(MethodFlow&&) = default;

  const Code& code() const { return code_; }
  // The reachable blocks in pc order. Block 0 is the entry, and may be a branch target too.
  std::span<const Block> blocks() const { return blocks_; }
  std::span<const uint32_t> reverse_postorder() const { return order_; }
  // The block that contains `pc`, or kNoBlock if it cannot be reached.
  uint32_t block_at(uint32_t pc) const;

  // A bit for each register, 64 to the word.
  std::span<const uint64_t> live_in(uint32_t block) const {
    return {live_in_.data() + size_t{block} * words_per_set_, words_per_set_};
  }
  bool is_live_in(uint32_t block, uint32_t reg) const { return (live_in(block)[reg / 64] >> reg % 64 & 1) != 0; }
  // One kind for each register, just before the reachable instruction at `pc`. Its own operands count as live, and so
  // does whatever its handlers read. Takes time in proportion to the block's length.
  std::vector<RegisterKind> kinds_at(uint32_t pc) const;
  // The same, but for the time while the instruction at `pc` is under way, as in a caller's frame: live is only what is
  // read after it completes or throws, less the register that it defines.
  std::vector<RegisterKind> kinds_across(uint32_t pc) const;

  // The registers that count as live both before and across the instruction at `pc`, whatever the code goes on to read:
  // the variables in scope, the arguments that are never assigned, and the operands of a call, which a debugger may
  // have made again. A variable is left out where its register is not certain to hold its kind of value.
  std::span<const uint16_t> kept_at(uint32_t pc) const {
    return kept_.empty() ? std::span<const uint16_t>() : kept_[pc].registers;
  }

 private:
  class Builder;

  struct Kept {
    std::vector<uint16_t> registers;
    bool defines_null = false;  // The instruction gives a zero to a reference variable, which a debugger may change.
  };

  void apply(const Instruction& instruction, RegisterKind* kinds) const;
  std::vector<RegisterKind> live_kinds(uint32_t pc, bool with_operands) const;

  Code code_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> edges_;
  std::vector<uint32_t> order_;
  uint32_t words_per_set_ = 0;
  std::vector<uint64_t> live_in_;
  std::vector<RegisterKind> kinds_in_;
  std::vector<Kept> kept_;  // By pc, or empty.
};

}  // namespace hexart::dex
