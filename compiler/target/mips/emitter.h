// Encodes machine instructions for MIPS32 and MIPS64, in the forms that forms.cc offers.
#pragma once

#include <vector>

#include "compiler/target/function_emitter.h"
#include "compiler/target/mips/abi.h"
#include "compiler/target/veneers.h"

namespace hexart::compiler::mips {

class MipsEmitter final : public FunctionEmitter<int64_t> {
 public:
  MipsEmitter(const EmitterContext& context, const Abi& abi);

  void enter_frame() override;
  void begin_block(CodeLabel loop_end) override;
  void move(const Move& move) override;
  void instruction(const Inst& inst, CodeLabel access) override;
  void branch(const Inst& inst, bool when, CodeLabel target, CodeLabel access) override;
  void jump(CodeLabel target) override { a_.jump(target); }
  void branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) override;
  void jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) override;
  void call_stub(uint32_t address) override;
  void finish() override;

 private:
  // `base + (index << shift)`.
  struct IndexedAddress {
    Reg base;
    Reg index;
    uint8_t shift;

    bool operator==(const IndexedAddress&) const = default;
  };

  // The right side of a comparison: a constant if `reg` is `kNoReg`.
  struct Comparand {
    Reg reg;
    int64_t constant = 0;
  };

  // Operands (emitter.cc). An immediate that is asked for as a register is zero.
  static Format format_of(Type type) { return type == Type::F32 ? Format::s : Format::d; }
  static Reg reg(const Operand& operand) { return operand.location.is_reg() ? operand.location.reg() : Reg{zero}; }
  Reg input(size_t index) const { return reg(inst_->input(index)); }
  Reg result() const { return reg(inst_->def()); }
  Reg high_result() const { return reg(inst_->defs()[1]); }
  Type result_type() const { return type_of(inst_->def()); }
  Format format() const { return format_of(inst_->type); }
  // The form of an opcode for the instruction's type.
  template <typename Opcode>
  Opcode sized(Opcode word, Opcode doubleword) const {
    return inst_->type == Type::I64 ? doubleword : word;
  }

  // Moves, frames and calls (emitter.cc).
  Mem slot(Location location) const;
  void transfer(Location to, Location from, Type type);
  void copy(Reg to, Reg from, Type type);
  void load_constant(Reg to, int64_t bits, Type type);
  void zero_extend(Reg to, Reg from);
  void emit_copy();
  void emit_return();
  void emit_leaf_call();
  CodeLabel defer(Test test);

  // Conditions (conditions.cc).
  Test compare(bool for_branch);
  Test compare_floats(Cond cond, Reg left, Reg right);
  Test compare_integers(Cond cond, Reg left, Comparand right, Reg flag, bool for_branch);
  void select(Test test, Reg if_true, Reg if_false);
  void emit_compare();
  void emit_select();
  void emit_three_way();

  // Memory (memory.cc).
  Read load_of(MemoryType memory) const;
  static Write store_of(MemoryType memory);
  Mem displace(Reg base, int32_t offset);
  Mem address();
  void emit_access(CodeLabel access);
  void access_aligned(Mem place);
  void access_misaligned(Mem place);
  void access_misaligned_word(Reg value, Mem place, bool is_doubleword);
  void emit_atomic();
  void emit_fence();

  // Arithmetic (arithmetic.cc).
  void emit_integer();
  void emit_logic(Binary by_register, Immediate by_constant);
  void mask(Reg to, Reg from, int64_t bits);
  void emit_shift(Shift by_constant, ShiftBy by_register);
  void emit_hi_lo(HiLo operation, Fetch part);
  void emit_trailing_zeros();
  void emit_bitcast();
  void emit_float();
  void emit_float_to_int();
  void correct_float_to_int();
  void emit_float_min_max();
  void correct_float_min_max();

  const Abi& abi_;
  const int32_t claimed_size_;  // By how much the prologue lowers the stack pointer.
  Assembler a_;

  std::optional<IndexedAddress> held_address_;  // What `at` held when the assembler was last asked what it wrote.
  std::vector<SlowPath> slow_paths_;
  Veneers veneers_;
};

}  // namespace hexart::compiler::mips
