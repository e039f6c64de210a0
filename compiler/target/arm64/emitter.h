// Encodes machine instructions for ARM64, in the forms that forms.cc offers.
#pragma once

#include <array>
#include <bit>

#include "compiler/target/arm64/abi.h"
#include "compiler/target/arm64/arm64.h"
#include "compiler/target/function_emitter.h"
#include "compiler/target/veneers.h"

namespace hexart::compiler::arm64 {

inline Size size_of(Type type) { return static_cast<Size>(std::countr_zero(byte_size(type))); }
inline Size size_of(MemoryType memory) { return static_cast<Size>(log2_size(memory)); }

class Arm64Emitter final : public FunctionEmitter<int64_t> {
 public:
  Arm64Emitter(const EmitterContext& context, Features features);

  void enter_frame() override;
  void begin_block(CodeLabel loop_end) override;
  void move(const Move& move) override;
  void instruction(const Inst& inst, CodeLabel access) override;
  void branch(const Inst& inst, bool when, CodeLabel target, CodeLabel access) override;
  void jump(CodeLabel target) override { a_.b(target); }
  void branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) override;
  void jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) override;
  void call_stub(uint32_t address) override;
  void finish() override;

 private:
  // An immediate that stands where a register must is zero.
  static Gpr gpr(const Operand& operand) {
    return operand.policy == Policy::immediate ? zr : static_cast<Gpr>(operand.location.reg());
  }
  static Vr vr(const Operand& operand) { return Vr{hardware_number(operand.location.reg())}; }
  Size size() const { return size_of(inst_->type); }

  // Moves, calls and control (emitter.cc).
  void forget_machine_state();
  void transfer(Location to, Location from, Type type);
  void load_constant(Reg to, const VirtualRegister& value);
  void load_float_constant(Size size, Vr to, int64_t bits);
  void copy_register(Reg to, Reg from, Size size);
  void emit_call();
  void emit_return();
  void add_constant(Alu op, Gpr to, Gpr from, int32_t value);
  void set_flags();
  Cc compare();
  bool try_branch_without_flags(bool when, CodeLabel target);
  void emit_select();
  void emit_float_select(Cc cc);
  void emit_three_way();

  // Memory (memory.cc).
  Gpr take_address_scratch(ElementAddress content);
  Gpr address_scratch_other_than(Gpr kept);
  Mem reach(Gpr base, int32_t offset, Size size);
  Mem slot(Location location, Size size);
  Gpr base() const { return inst_->address.from_thread ? kThread : gpr(inst_->base()); }
  Gpr element_address();
  Mem address(Size size);
  Gpr address_in_register();
  void mark_access();
  Datum stored_datum(Size size) const;
  Size access_size() const { return is_vector(inst_->type) ? Size::q : size_of(inst_->memory); }
  void emit_load();
  void emit_store();
  void emit_volatile_load();
  void emit_volatile_store();
  void emit_fence();
  void emit_atomic();
  void compare_with_expected();
  void emit_exclusive_loop(Gpr address);

  // Arithmetic (arithmetic.cc).
  void emit_integer();
  void emit_float();
  void emit_alu(Alu op);
  void emit_multiply();
  void emit_multiply_high(bool is_signed);
  void emit_remainder(Binary division);
  void emit_shift();
  void emit_pop_count();
  void extend(MemoryType memory, Gpr to, Gpr from);

  // Vectors (vectors.cc).
  void emit_vector();
  void emit_lane_index();
  void emit_select_lanes();
  void emit_reduce();

  // What the prologue takes from the stack: less than the frame's size if the return address stays in its register.
  const int32_t claimed_size_;
  const Features features_;
  Assembler a_;

  CodeLabel access_;
  const Inst* flags_ = nullptr;                                   // The comparison that the flags still hold.
  std::array<ElementAddress, kAddressScratch.size()> addresses_;  // What the address registers still hold.
  size_t oldest_address_ = 0;
  Veneers veneers_;
};

}  // namespace hexart::compiler::arm64
