// Encodes machine instructions for x86 and x86-64, in the forms that forms.cc offers.
#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/target/function_emitter.h"
#include "compiler/target/x86/abi.h"
#include "compiler/target/x86/features.h"

namespace hexart::compiler::x86 {

class X86Emitter final : public FunctionEmitter<int32_t> {
 public:
  X86Emitter(const EmitterContext& context, Features features)
      : FunctionEmitter(context),
        features_(features),
        abi_(abi_of(features.mode)),
        a_(code_, features.mode, features.avx) {}

  void enter_frame() override;
  void begin_block(CodeLabel loop_end) override;
  void move(const Move& move) override;
  void instruction(const Inst& inst, CodeLabel access) override;
  void branch(const Inst& inst, bool when, CodeLabel target, CodeLabel access) override;
  void jump(CodeLabel target) override { a_.jmp(target); }
  void branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) override;
  void jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) override;
  void call_stub(uint32_t address) override;
  void finish() override;

 private:
  // After `ucomis`, equality also depends on the parity flag, which marks a NaN.
  struct FlagTest {
    Cc cc;
    bool minds_nan = false;

    FlagTest negated() const { return {negate(cc), minds_nan}; }
  };

  struct Literal {
    int64_t bits;
    CodeLabel label;
  };

  struct JumpTable {
    CodeLabel label;
    std::vector<CodeLabel> targets;
  };

  // Operands (emitter.cc).
  static Size size_of(Type type) { return static_cast<Size>(byte_size(type)); }
  static Size size_of(MemoryType memory) { return static_cast<Size>(byte_size(memory)); }
  static Gpr gpr(const Operand& operand) { return static_cast<Gpr>(operand.location.reg()); }
  static Xmm xmm(const Operand& operand) { return Xmm{hardware_number(operand.location.reg())}; }
  Size size() const { return size_of(inst_->type); }
  Mem address() const;
  Rm rm(Location location);
  Rm rm(const Operand& operand) { return operand.policy == Policy::memory ? Rm(address()) : rm(operand.location); }
  // In 32-bit mode this emits code, and the operand lasts only until the next literal.
  Mem literal(int64_t bits, Size size = Size::qword);
  bool has_byte_form(const Rm& operand) const {
    return operand.is_memory() || contains(abi_.byte_registers, operand.number());
  }
  bool takes_pairs() const {
    return abi_.is_32_bit() && (inst_->type == Type::I64 || (inst_->op == MachineOp::Bitcast && inst_->def_count == 2));
  }

  // Moves, memory, calls and control (emitter.cc).
  void transfer(Location to, Location from, Type type, bool may_change_flags);
  void load_constant(Location to, int64_t bits, Type type, bool may_change_flags);
  void copy_to_result(const Operand& source) { transfer(result().location, source.location, type_of(result()), false); }
  void extend(MemoryType memory, Gpr to, const Rm& from);
  void emit_copy();
  void emit_load();
  void emit_store(const Mem& to);
  void emit_atomic();
  void emit_full_fence();
  void emit_call();
  void emit_leaf_call();
  void adjust_stack(Alu op);
  FlagTest compare();
  void compare_integers();
  void jump_if(FlagTest test, CodeLabel target);
  void emit_compare();
  void emit_select();
  void emit_three_way();
  CodeLabel defer(Cc cc);

  // Arithmetic (arithmetic.cc).
  void emit_integer();
  void emit_float();
  const Operand& begin_two_address();
  void emit_alu(Op op);
  void emit_modify();
  void emit_multiply();
  void emit_multiply_high();
  void emit_divide();
  void emit_shift(Shift shift);
  void emit_count_zeros();
  void emit_float_binary(FloatOpcode op);
  void emit_float_unary(Opcode op);
  void emit_sign_mask(Opcode op, bool keeps_sign_bit);
  void emit_float_min_max();
  void emit_float_to_int();
  void emit_slow_path(const SlowPath& path);

  // Longs in 32-bit mode (pairs.cc).
  void join_halves(Xmm to);
  void split_into_halves(Xmm from);
  void apply_half(Alu op, const Rm& to, size_t index);
  void compare_pairs();
  void emit_pair();

  // Vectors (vectors.cc).
  void move_vector(Type type, const Rm& to, const Rm& from);
  void broadcast(Type type, Xmm to, const Rm& from);
  void emit_vector();
  void emit_lane_index();
  void emit_resize_lanes();
  void emit_select_lanes();
  void emit_float_lanes_min_max();
  void emit_reduce();
  void leave_wide_vectors();

  const Features features_;
  const Abi& abi_;
  Assembler a_;

  CodeLabel access_;
  const Inst* flags_ = nullptr;  // The instruction whose comparison the flags still hold.

  std::vector<SlowPath> slow_paths_;
  std::vector<Literal> stub_jumps_;  // In 32-bit mode.
  std::vector<Literal> literals_;
  std::unordered_map<int64_t, CodeLabel> literal_labels_;
  std::vector<JumpTable> jump_tables_;
};

}  // namespace hexart::compiler::x86
