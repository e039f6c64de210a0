// The JVM's operand stack at translation time. It emits a move only when a value can no longer stay where it is.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libdexfile/bytecode/assembler.h"
#include "libdexfile/descriptor.h"

namespace hexart::dex {

enum class ValueKind : uint8_t { narrow, wide, ref, return_address };

constexpr ValueKind kind_of(char type) {
  return is_wide_type(type) ? ValueKind::wide : is_reference_type(type) ? ValueKind::ref : ValueKind::narrow;
}

// Each entry has a home: the register whose number is the entry's depth. It need not be there. It may still be a
// constant, or be in the local that it was loaded from, or in the home of a lower entry that is itself at home.
struct StackValue {
  ValueKind kind = ValueKind::narrow;
  // What else is known: the descriptor letter of a narrow value's type, or of an array's elements. Zero for nothing.
  char detail = 0;
  bool is_constant = false;
  uint32_t home = 0;
  uint32_t reg = 0;
  int64_t bits = 0;

  uint32_t width() const { return kind == ValueKind::wide ? 2 : 1; }
  bool is_in(uint32_t other) const { return !is_constant && reg == other; }
};

// Misuse sets `error()` and yields harmless values, so that the translator need only look once per instruction.
class OperandStack {
 public:
  // The homes are the registers below `capacity`.
  OperandStack(CodeAssembler& assembler, uint32_t capacity) : assembler_(assembler), capacity_(capacity) {}

  const char* error() const { return error_; }
  void fail(const char* cause) {
    if (error_ == nullptr) error_ = cause;
  }
  std::span<const StackValue> values() const { return values_; }

  // Starts a block with entries of these kinds, all at home.
  void reset(std::span<const ValueKind> kinds);
  // Brings every entry home, as the end of a block requires. Values that were just popped stay intact.
  void settle();

  void push_constant(ValueKind kind, int64_t bits);
  void push_register(ValueKind kind, uint32_t reg, char detail);
  // Returns the register that the next instruction must define.
  uint32_t push_result(ValueKind kind, char detail = 0);

  StackValue pop(ValueKind kind);
  // Gives a popped value a register.
  uint32_t load(const StackValue& value);
  uint32_t pop_register(ValueKind kind) { return load(pop(kind)); }
  void pop_into_local(ValueKind kind, uint32_t local);
  // Moves the top entry home and returns that register, which no other entry shares.
  uint32_t settle_top();
  // Saves the entries that are still in these registers of a local, which is about to change.
  void release(uint32_t local, uint32_t width);

  // The rest count in slots, of which a wide value takes two.
  void drop(uint32_t slots);
  // Copies the top `slots` to beneath the `skipped` slots under them.
  void duplicate(uint32_t slots, uint32_t skipped);

 private:
  static constexpr uint32_t kNoResult = UINT32_MAX;

  uint32_t depth() const { return values_.empty() ? 0 : values_.back().home + values_.back().width(); }
  void push(StackValue value);
  void copy_to(uint32_t reg, const StackValue& value);
  void move_to(uint32_t reg, StackValue& value);
  // The position of the entry that starts `slots` below the top.
  size_t position_below(uint32_t slots);

  CodeAssembler& assembler_;
  const uint32_t capacity_;
  std::vector<StackValue> values_;
  const char* error_ = nullptr;
  // The latest result's register, and how many instructions there are once it is defined. Until there are more, the
  // defining instruction can be told to write elsewhere.
  uint32_t result_ = kNoResult;
  uint32_t count_at_result_ = 0;
};

}  // namespace hexart::dex
