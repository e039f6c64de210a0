// Encodes machine instructions for ARM32, in the forms that forms.cc offers.
//
// `ip` holds a value within one machine-IR instruction. Every frame saves `lr`, which then holds the addresses that an
// access cannot form by itself, so that the accesses after it can use them too.
#pragma once

#include <bit>

#include "compiler/target/arm/abi.h"
#include "compiler/target/arm/arm.h"
#include "compiler/target/function_emitter.h"
#include "compiler/target/veneers.h"

namespace hexart::compiler::arm {

inline bool is_low_mask(int32_t value) { return value > 0 && std::has_single_bit(static_cast<uint32_t>(value) + 1); }
Extend extend_of(MemoryType narrow);

class ArmEmitter final : public FunctionEmitter<int32_t> {
 public:
  ArmEmitter(const EmitterContext& context, Features features);

  void enter_frame() override;
  void begin_block(CodeLabel /*loop_end*/) override { forget_machine_state(); }
  void move(const Move& move) override;
  void instruction(const Inst& inst, CodeLabel access) override;
  void branch(const Inst& inst, bool when, CodeLabel target, CodeLabel access) override;
  void jump(CodeLabel target) override { a_.b(target); }
  void branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) override;
  void jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) override;
  void call_stub(uint32_t address) override;
  void finish() override;

 private:
  static Gpr gpr(const Operand& operand) { return static_cast<Gpr>(operand.location.reg()); }
  Fpr fpr(const Operand& operand) const { return fpr_of(operand.location.reg(), type_of(operand)); }

  // `lr`, for a use that is not an element's address.
  Gpr take_link() {
    linked_address_ = {};
    return lr;
  }

  // Moves, calls and control (emitter.cc).
  void forget_machine_state();
  void transfer(Location to, Location from, Type type);
  void copy_register(Reg to, Reg from, Type type);
  void load_constant(Reg to, const VirtualRegister& value);
  void load_float_constant(Fpr to, int64_t bits);
  void emit_call();
  void pack_float_arguments();
  void compare_with_constant(Gpr value, int32_t constant);

  // Conditions (conditions.cc).
  void set_flags();
  Cc compare();
  void emit_boolean(Cc cc);
  void choose(Cc cc, size_t if_true, size_t if_false);
  void emit_three_way();
  void emit_float_min_max();

  // Memory (memory.cc).
  Mem reach(Gpr base, int32_t offset, RegClass kind);
  void access_slot(Direction direction, Reg reg, Type type, int32_t offset);
  Gpr base() const { return inst_->address.from_thread ? kThread : gpr(inst_->base()); }
  Gpr element_address();
  Mem address(RegClass kind);
  Gpr address_in_register();
  void mark_access();
  void emit_access();
  void access_core(Direction direction, Gpr value);
  void access_float(Direction direction, Fpr value);
  void access_whole_long();
  void emit_atomic();
  void emit_exclusive_loop(Gpr address, Gpr old, Gpr old_high);

  // Arithmetic (arithmetic.cc).
  void emit_integer();
  void emit_long();
  void emit_float();
  void alu(Alu op, Gpr to, size_t left, size_t right, SetFlags flags = SetFlags::any);
  void emit_and();
  void emit_multiply();
  void emit_division(bool is_signed, bool wants_remainder);
  void divide_as_doubles(bool is_signed, Gpr to);
  void emit_shift();

  const Features features_;
  Assembler a_;
  Veneers veneers_;

  CodeLabel access_;
  const Inst* flags_ = nullptr;    // The comparison that the flags hold, unless the assembler has changed them.
  ElementAddress linked_address_;  // What `lr` still holds.
};

}  // namespace hexart::compiler::arm
