#include "compiler/target/arm/emitter.h"

#include <bit>
#include <cstddef>

namespace hexart::compiler::arm {
namespace {

Reg scratch_for(Type type) { return is_float(type) ? kFloatScratch : Reg{ip}; }

}  // namespace

std::unique_ptr<Emitter> new_emitter(const EmitterContext& context, Features features) {
  return std::make_unique<ArmEmitter>(context, features);
}

ArmEmitter::ArmEmitter(const EmitterContext& context, Features features)
    : FunctionEmitter(context), features_(features), a_(code_) {}

void ArmEmitter::forget_machine_state() {
  flags_ = nullptr;
  linked_address_ = {};
}

// --- Moves ---

void ArmEmitter::move(const Move& move) {
  if (!move.swaps) return transfer(move.to, move.from, move.type);
  copy_register(scratch_for(move.type), move.to.reg(), Type::F64);
  copy_register(move.to.reg(), move.from.reg(), Type::F64);
  copy_register(move.from.reg(), scratch_for(move.type), Type::F64);
}

void ArmEmitter::transfer(Location to, Location from, Type type) {
  if (to == from) return;
  if (to.is_reg()) {
    if (from.is_reg()) return copy_register(to.reg(), from.reg(), type);
    if (from.is_constant()) return load_constant(to.reg(), function_.vregs[from.index]);
    return access_slot(Direction::load, to.reg(), type, static_cast<int32_t>(from.index));
  }
  const Reg source = from.is_reg() ? from.reg() : scratch_for(type);
  transfer(Location::of_reg(source), from, type);
  access_slot(Direction::store, source, type, static_cast<int32_t>(to.index));
}

void ArmEmitter::copy_register(Reg to, Reg from, Type type) {
  if (to == from) return;
  class_of(to) == RegClass::core ? a_.mov(static_cast<Gpr>(to), static_cast<Gpr>(from))
                                 : a_.float_unary(FloatUnary::vmov, fpr_of(to, type), fpr_of(from, type));
}

void ArmEmitter::load_constant(Reg to, const VirtualRegister& value) {
  if (class_of(to) == RegClass::floats) return load_float_constant(fpr_of(to, value.type), value.payload);
  const auto reg = static_cast<Gpr>(to);
  a_.mov_imm(reg, static_cast<int32_t>(value.payload));
  if (value.origin == VirtualRegister::Origin::root) a_.access(Direction::load, Width::word, reg, {reg});
}

// Keeps the flags. Building the bits in core registers leaves the code without literal pools.
void ArmEmitter::load_float_constant(Fpr to, int64_t bits) {
  if (encode_float_immediate(bits, to.is_double)) return a_.vmov_imm(to, bits);
  const auto low = static_cast<int32_t>(bits);
  const auto high = static_cast<int32_t>(bits >> 32);
  a_.mov_imm(ip, low);
  if (!to.is_double) return a_.vmov(to, ip);
  if (high != low) a_.mov_imm(take_link(), high);
  a_.vmov(to, ip, high != low ? lr : ip);
}

// --- Instructions ---

void ArmEmitter::instruction(const Inst& inst, CodeLabel access) {
  using enum MachineOp;
  inst_ = &inst;
  access_ = access;
  if (is_atomic(inst.op)) return emit_atomic();
  switch (inst.op) {
    case Thread: return a_.mov(gpr(result()), kThread);
    case Compare: return emit_boolean(compare());
    case CompareThreeWay: return emit_three_way();
    case Select: return choose(compare(), 2, 3);
    case Load:
    case Store: return emit_access();
    case StoreArgument: return access_slot(Direction::store, input(0).location.reg(), inst.type, inst.detail);
    case Fence:
      return a_.dmb(static_cast<FenceKind>(inst.detail) == FenceKind::store_store ? Barrier::ishst : Barrier::ish);
    case Call:
    case CallLeaf: return emit_call();
    case CallRuntime: return a_.mov_imm(kHidden, inst.detail);
    case Return: a_.add_offset(sp, sp, frame_size_ - kWordSize); return a_.pop(set_of(pc));
    case Unreachable: return a_.udf();
    default: return is_float(inst.type) ? emit_float() : inst.type == Type::I64 ? emit_long() : emit_integer();
  }
}

// --- Frames and calls ---

void ArmEmitter::enter_frame() {
  a_.push(set_of(lr));
  a_.add_offset(sp, sp, kWordSize - frame_size_);
}

void ArmEmitter::emit_call() {
  Mem code{kHidden};
  if (inst_->op == MachineOp::CallLeaf) {
    pack_float_arguments();
    code = {kThread, static_cast<int32_t>(offsetof(ThreadContext, leaf_functions) + sizeof(uint64_t) * inst_->detail)};
  }
  a_.access(Direction::load, Width::word, ip, code);
  a_.blx(ip);
  forget_machine_state();
}

// C puts a float in the first free single, and a double in the first free pair. No argument moves up, so none is lost.
void ArmEmitter::pack_float_arguments() {
  constexpr uint32_t kEvenBits = 0x5555'5555;
  uint32_t free = UINT32_MAX;
  for (const Operand& argument : inst_->inputs()) {
    if (class_of(argument.location.reg()) == RegClass::core) continue;
    const Fpr from = fpr_of(argument.location.reg(), type_of(argument));
    const Fpr to{static_cast<uint8_t>(std::countr_zero(from.is_double ? free & free >> 1 & kEvenBits : free)),
                 from.is_double};
    free &= ~((from.is_double ? 3U : 1U) << to.first_single);
    if (to != from) a_.float_unary(FloatUnary::vmov, to, from);
  }
}

void ArmEmitter::call_stub(uint32_t address) {
  a_.bl(veneers_.label_of(address, code_));
  forget_machine_state();
}

void ArmEmitter::finish() {
  for (const auto& [stub, label] : veneers_) {
    code_.bind(label);
    a_.mov_imm(ip, static_cast<int32_t>(stub));
    a_.bx(ip);
  }
}

// --- Branches ---

void ArmEmitter::branch(const Inst& inst, bool when, CodeLabel target, CodeLabel /*access*/) {
  inst_ = &inst;
  if (has_condition(inst.op)) {
    const bool tests_equality = inst.cond == Cond::eq || inst.cond == Cond::ne;
    if (tests_equality && !is_float(inst.type) && !inst.tests_bits && is_immediate(1) && immediate(1) == 0) {
      return a_.branch_on_zero(when == (inst.cond == Cond::eq), gpr(input(0)), target);
    }
    const Cc cc = compare();
    return a_.b(when ? cc : negate(cc), target);
  }
  if (inst.op == MachineOp::Poll) {
    a_.access(Direction::load, Width::word, ip, {kThread, offsetof(ThreadContext, poll)});
    a_.branch_on_zero(false, ip, target);
  } else {
    a_.access(Direction::load, Width::word, ip, {kThread, offsetof(ThreadContext, stack_limit)});
    a_.cmp(sp, ip);
    a_.b(Cc::lo, target);
  }
  // The stub comes back here.
  forget_machine_state();
}

void ArmEmitter::compare_with_constant(Gpr value, int32_t constant) {
  if (is_alu_immediate(Alu::sub, constant, SetFlags::yes)) return a_.cmp_imm(value, constant);
  a_.mov_imm(take_link(), constant);
  a_.cmp(value, lr);
}

void ArmEmitter::branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) {
  compare_with_constant(gpr(inst.input(0)), key);
  a_.b(cc_of(cond, Type::I32), target);
}

// `pc` reads as four bytes past an instruction's start, which for the jump is where the table starts.
void ArmEmitter::jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) {
  constexpr int32_t kTableDistance = 8;
  const Gpr index = first_key == 0 ? gpr(inst.input(0)) : ip;
  const CodeLabel outside = code_.new_label();
  a_.add_offset(index, gpr(inst.input(0)), static_cast<int32_t>(0 - static_cast<uint32_t>(first_key)));
  compare_with_constant(index, static_cast<int32_t>(targets.size()));
  a_.b(Cc::hs, outside);

  code_.align(kWordSize);
  a_.adr(take_link(), kTableDistance);
  a_.access(Direction::load, Width::word, ip, {lr, 0, index, 2});
  a_.add_to_pc(ip);
  a_.nop();
  const CodeLabel start = code_.here();
  for (const CodeLabel target : targets) code_.emit_difference(target, start);
  code_.bind(outside);
}

}  // namespace hexart::compiler::arm
