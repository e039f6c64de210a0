// What 32-bit x86 does with longs in pairs of registers.
#include "compiler/target/x86/emitter.h"
#include "compiler/target/x86/x86.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler::x86 {

bool keeps_pairs(Op op) { return op != Op::Exchange && op != Op::FetchAdd; }

Form pair_form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants) {
  using enum MachineOp;
  Form form;
  if (inst.op == Add || inst.op == Sub || has_condition(inst.op)) {
    for (size_t i = 0; i < constants.size(); ++i)
      form.inputs[i] = i >= 2 && constants[i] ? Policy::immediate : Policy::any;
    form.overlap = 0b01;
    form.high_overlap = 0b10;
  }
  if (has_condition(inst.op)) {
    if (!constants[2]) form.inputs[0] = Policy::reg;
    form.temps = 1;
    // Its operands may take all the registers that `setcc` can write.
    form.fixed_result = rax;
  }
  if (inst.op == Store) {
    form.temps = 1;
    form.temp_type = Type::F64;
  }
  if (is_atomic(inst.op)) {
    uint8_t operand = 0;
    for (const Gpr reg : {rbx, rcx, rax, rdx}) form.fix(operand++, reg);
    form.fixed_result = rax;
    form.fixed_high_result = rdx;
    form.clobbers = set_of(rax) | set_of(rdx);
  }
  return form;
}

void X86Emitter::join_halves(Xmm to) {
  a_.sse(op::movd_load, to, gpr(input(0)));
  a_.sse(op::movd_load, abi_.float_scratch, gpr(input(1)));
  a_.sse(op::unpcklps, to, to, abi_.float_scratch);
}

void X86Emitter::split_into_halves(Xmm from) {
  const Xmm scratch = abi_.float_scratch;
  a_.sse(op::movd_store, from, gpr(inst_->defs()[0]));
  if (from != scratch) a_.sse(op::movaps, scratch, from);
  a_.shift_lanes(Shift::shr, Size::qword, scratch, 32);
  a_.sse(op::movd_store, scratch, gpr(inst_->defs()[1]));
}

void X86Emitter::apply_half(Alu op, const Rm& to, size_t index) {
  is_immediate(index) ? a_.alu_imm(op, Size::dword, to, immediate(index))
                      : a_.alu(op, Size::dword, to, rm(input(index)));
}

// A subtraction whose result is dropped. It leaves the zero flag wrong, and so decides only "less" and its opposite.
void X86Emitter::compare_pairs() {
  const Operand& difference = inst_->temps()[0];
  transfer(difference.location, input(1).location, Type::I32, true);
  apply_half(Alu::cmp, rm(input(0)), 2);
  apply_half(Alu::sbb, gpr(difference), 3);
}

// An aligned access of 8 bytes through a floating-point register is atomic.
void X86Emitter::emit_pair() {
  using enum MachineOp;
  const std::span<const Operand> halves = inst_->defs();
  switch (inst_->op) {
    case Add:
    case Sub:
      for (const size_t half : {0, 1}) transfer(halves[half].location, input(half).location, Type::I32, true);
      apply_half(inst_->op == Add ? Alu::add : Alu::sub, gpr(halves[0]), 2);
      return apply_half(inst_->op == Add ? Alu::adc : Alu::sbb, gpr(halves[1]), 3);
    case Bitcast: return is_float(inst_->type) ? split_into_halves(xmm(input(0))) : join_halves(xmm(result()));
    case Load:
      a_.sse(op::load.of(Size::qword), abi_.float_scratch, address());
      return split_into_halves(abi_.float_scratch);
    case Store:
      join_halves(xmm(inst_->temps()[0]));
      a_.sse(op::store.of(Size::qword), xmm(inst_->temps()[0]), address());
      return inst_->detail != 0 ? emit_full_fence() : void();
    case CompareAndSwap:
    case CompareExchange:
      a_.lock();
      a_.cmpxchg8b(address());
      if (inst_->op == CompareExchange) return;
      a_.setcc(Cc::e, rax);
      return a_.movzx(Size::byte, rax, rax);
    default: HEXART_UNREACHABLE();
  }
}

}  // namespace hexart::compiler::x86
